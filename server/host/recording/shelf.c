#include "server/host/recording/shelf.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "server/host/recording/format.h"

#define SAFE_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"

/* Names sort by age. A file that has been renamed is the operator's, not ours. */
static const char OUR_NAMES[] = "[0-9]???????T??????.???Z-*-????????.sbrec";

/* Neither follows a link nor waits on a pipe that has taken a recording's place. */
static const int CAREFULLY = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

char *shelf_name_for(const char *session)
{
    struct timespec now;
    struct tm date;
    char stamp[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%S", gmtime_r(&now.tv_sec, &date));

    TextBuffer name = {0};
    text_append_format(&name, "%s.%03ldZ-", stamp, now.tv_nsec / 1000000);
    for (size_t i = 0; i < MAX_NAME_BYTES && session[i]; i++)
        text_append_slice(&name, strchr(SAFE_CHARACTERS, session[i]) ? &session[i] : "_", 1);
    text_append_format(&name, "-%08x.sbrec", randombytes_random());
    char *copy = memory_copy_text(text_of(&name));
    ARRAY_FREE(name);
    return copy;
}

static ShelfFile *add_file(Shelf *shelf, const char *name, uint64_t size)
{
    ShelfFile *file = NEW(ShelfFile);
    *file = (ShelfFile){.name = memory_copy_text(name), .size = size};
    ARRAY_PUSH(shelf->files, file);
    shelf->size += size;
    return file;
}

static void add_if_recording(Shelf *shelf, const char *name)
{
    int descriptor = openat(shelf->folder, name, O_RDONLY | CAREFULLY);
    if (descriptor < 0)
        return;
    struct stat status;
    char magic[sizeof RECORDING_MAGIC] = {0};
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        read(descriptor, magic, sizeof magic - 1) > 0 && text_equal(magic, RECORDING_MAGIC))
        add_file(shelf, name, (uint64_t)status.st_size);
    close(descriptor);
}

static int has_our_name(const struct dirent *entry)
{
    return fnmatch(OUR_NAMES, entry->d_name, 0) == 0;
}

bool shelf_open(Shelf *shelf, const char *folder, uint64_t limit, Error *error)
{
    *shelf = (Shelf){.folder = -1, .limit = limit};
    struct dirent **entries = NULL;
    int count = -1;
    if ((mkdir(folder, S_IRWXU) == 0 || errno == EEXIST) &&
        (shelf->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) >= 0 &&
        access(folder, W_OK) == 0)
        count = scandir(folder, &entries, has_our_name, alphasort);
    if (count < 0) {
        error_set(error, "cannot record into %s: %s", folder, strerror(errno));
        shelf_close(shelf);
        return false;
    }
    for (int i = 0; i < count; i++) {
        add_if_recording(shelf, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
    return true;
}

static void forget(Shelf *shelf, size_t index)
{
    ShelfFile *file = shelf->files.items[index];
    shelf->size -= file->size;
    ARRAY_REMOVE(shelf->files, index);
    free(file->name);
    free(file);
}

void shelf_close(Shelf *shelf)
{
    while (shelf->files.count > 0)
        forget(shelf, shelf->files.count - 1);
    ARRAY_FREE(shelf->files);
    if (shelf->folder >= 0)
        close(shelf->folder);
}

static bool remove_file(Shelf *shelf, size_t index)
{
    if (unlinkat(shelf->folder, shelf->files.items[index]->name, 0) != 0 && errno != ENOENT)
        return false;
    forget(shelf, index);
    return true;
}

static bool make_space(Shelf *shelf, size_t size)
{
    for (size_t i = 0; i < shelf->files.count && shelf->size + size > shelf->limit;)
        if (shelf->files.items[i]->growing || !remove_file(shelf, i))
            i++;
    return shelf->size + size <= shelf->limit;
}

ShelfFile *shelf_create(Shelf *shelf, const char *name, Error *error)
{
    int descriptor =
        openat(shelf->folder, name, O_WRONLY | O_CREAT | O_EXCL | CAREFULLY, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        error_set(error, "%s", strerror(errno));
        return NULL;
    }
    close(descriptor);
    ShelfFile *file = add_file(shelf, name, 0);
    file->growing = true;
    return file;
}

bool shelf_append(Shelf *shelf, ShelfFile *file, Slice bytes, Error *error)
{
    if (!make_space(shelf, bytes.size))
        return error_set(error, "the recordings in progress fill --record-total");
    int descriptor = openat(shelf->folder, file->name, O_WRONLY | O_APPEND | CAREFULLY);
    if (descriptor < 0)
        return error_set(error, "%s", strerror(errno));
    size_t done = 0;
    while (done < bytes.size) {
        ssize_t written = write(descriptor, bytes.bytes + done, bytes.size - done);
        if (written > 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            error_set(error, "%s", strerror(errno));
            break;
        }
    }
    close(descriptor);
    file->size += done;
    shelf->size += done;
    return done == bytes.size;
}

void shelf_finish(Shelf *shelf, ShelfFile *file)
{
    file->growing = false;
    for (size_t i = 0; file->size == 0 && i < shelf->files.count; i++) {
        if (shelf->files.items[i] == file) {
            remove_file(shelf, i);
            return;
        }
    }
}
