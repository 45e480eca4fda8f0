#include "client-sample/lib/art/cache.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *art_cache_usual_folder(Arena *arena)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    if (cache && *cache == '/')
        return arena_format(arena, "%s/springberry/art", cache);
    const char *home = getenv("HOME");
    return home && *home ? arena_format(arena, "%s/.cache/springberry/art", home) : NULL;
}

bool art_cache_read(const char *folder, const char *hash, size_t size, Arena *arena,
                    FileBytes *file)
{
    return file_read(arena_format(arena, "%s/%s", folder, hash), size, arena, file, &(Error){0});
}

static void make_folders_of(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

/* Another client may be reading the folder, so the file gets its name only once it is whole. */
void art_cache_write(const char *folder, const char *hash, FileBytes file)
{
    Arena arena = {0};
    char *draft = arena_format(&arena, "%s/.%s.XXXXXX", folder, hash);
    make_folders_of(draft);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor >= 0) {
        bool whole = write(descriptor, file.bytes, file.size) == (ssize_t)file.size;
        if (close(descriptor) != 0 || !whole ||
            rename(draft, arena_format(&arena, "%s/%s", folder, hash)) != 0)
            unlink(draft);
    }
    arena_free(&arena);
}
