#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "server/content/folder.h"
#include "server/content/tables/table.h"
#include "server/host/recording/recorder.h"

/* The loader refuses files well below this, so a larger one is no part of the world. */
enum { LARGEST_FILE = 256 * 1024 * 1024 };

static uint64_t hash_file(uint64_t hash, const char *path)
{
    Arena arena = {0};
    FileBytes file;
    if (file_read(path, LARGEST_FILE, &arena, &file, &(Error){0}))
        hash = hash_bytes(hash, file.bytes, file.size);
    arena_free(&arena);
    return hash;
}

static uint64_t hash_files(uint64_t hash, const char *folder, const char *const *endings)
{
    Arena arena = {0};
    Diagnostics ignored = {0};
    FileSearch search = {
        .endings = endings, .recursive = true, .diagnostics = &ignored, .arena = &arena};
    file_search_add(&search, folder);
    ARRAY_EACH (const char *, path, search.paths) {
        const char *relative = *path + strlen(folder);
        hash = hash_file(hash_text(hash, relative + strspn(relative, "/")), *path);
    }
    file_search_free(&search);
    diagnostics_free(&ignored);
    arena_free(&arena);
    return hash;
}

/* The tables' endings include JSON's. A database or recordings kept alongside are left out. */
uint64_t world_digest(const char *folder)
{
    static const char *const TILED_ENDINGS[] = {".tmx", ".tmj", ".tsx",           ".tsj",
                                                ".tx",  ".tj",  ".tiled-project", NULL};
    return hash_files(hash_files(0, folder, TABLE_ENDINGS), folder, TILED_ENDINGS);
}
