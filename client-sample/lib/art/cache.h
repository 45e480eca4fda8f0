/* Art files on disk, named by their hashes. It only saves time, so no failure is an error. */
#pragma once

#include "base/file.h"

/* The folder in the user's cache, or NULL if they have none. */
const char *art_cache_usual_folder(Arena *arena);

/* False unless the folder has a file of that name and at most `size` bytes. Check what it holds. */
bool art_cache_read(const char *folder, const char *hash, size_t size, Arena *arena,
                    FileBytes *file);

void art_cache_write(const char *folder, const char *hash, FileBytes file);
