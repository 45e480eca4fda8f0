#include "base/path.h"

#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

const char *path_folder(const char *path, Arena *arena)
{
    return dirname(arena_text(arena, path));
}

const char *path_name(const char *path, Arena *arena)
{
    return basename(arena_text(arena, path));
}

static const char *join(const char *folder, const char *path, Arena *arena)
{
    if (path[0] == '/')
        return arena_text(arena, path);
    return arena_format(arena, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, path);
}

const char *path_absolute(const char *path, Arena *arena)
{
    char folder[PATH_MAX];
    return getcwd(folder, sizeof folder) ? join(folder, path, arena) : arena_text(arena, path);
}

static const char *resolve(const char *path, int *links, Arena *arena)
{
    char *found = ARENA_ARRAY(arena, char, PATH_MAX);
    if (realpath(path, found))
        return found;
    const char *folder = path_folder(path, arena);
    if (strcmp(folder, path) == 0 || strlen(path) >= PATH_MAX)
        return arena_text(arena, path);
    folder = resolve(folder, links, arena);
    ssize_t length = readlink(path, found, PATH_MAX - 1);
    if (length < 0 || ++*links > MAX_LINKS)
        return join(folder, path_name(path, arena), arena);
    found[length] = '\0';
    return resolve(join(folder, found, arena), links, arena);
}

const char *path_resolve(const char *path, Arena *arena)
{
    return resolve(path, &(int){0}, arena);
}

bool path_sync_folder(const char *path, Arena *arena)
{
    int folder = open(path_folder(path, arena), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool synced = folder >= 0 && fsync(folder) == 0;
    if (folder >= 0)
        close(folder);
    return synced;
}
