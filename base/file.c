#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_open(int descriptor, size_t limit, Arena *arena, FileBytes *file, Error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return error_set(error, "cannot read it: %s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(error, "it is %s", S_ISDIR(status.st_mode) ? "a folder" : "not a file");
    size_t size = (size_t)status.st_size;
    if (size > limit)
        return error_set(error, "it has %zu bytes, and the limit is %zu", size, limit);

    *file = (FileBytes){.bytes = arena_alloc(arena, size + 1, 1)};
    while (file->size < size) {
        ssize_t got = read(descriptor, file->bytes + file->size, size - file->size);
        if (got < 0 && errno != EINTR)
            return error_set(error, "cannot read it: %s", strerror(errno));
        if (got == 0)
            break;
        file->size += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool file_read(const char *path, size_t limit, Arena *arena, FileBytes *file, Error *error)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return error_set(error, "cannot open it: %s", strerror(errno));
    bool ok = read_open(descriptor, limit, arena, file, error);
    close(descriptor);
    return ok;
}
