/* Reading whole files of bounded size. */
#pragma once

#include <stddef.h>

#include "base/arena.h"
#include "base/error.h"

typedef struct FileBytes {
    char *bytes; /* followed by a NUL that `size` does not count */
    size_t size;
} FileBytes;

/* Reads a regular file of at most `limit` bytes. The error gives the cause but not the path. */
bool file_read(const char *path, size_t limit, Arena *arena, FileBytes *file, Error *error);
