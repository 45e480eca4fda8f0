/* Names of files that need not exist. */
#pragma once

#include "base/arena.h"

/* The path from the root, with links left as they are. */
const char *path_absolute(const char *path, Arena *arena);

/* The same with every link followed, as far as there is anything to follow. */
const char *path_resolve(const char *path, Arena *arena);

const char *path_folder(const char *path, Arena *arena);
const char *path_name(const char *path, Arena *arena);

/* Makes the file's name survive a power cut, by syncing its folder. A failure sets errno. */
bool path_sync_folder(const char *path, Arena *arena);
