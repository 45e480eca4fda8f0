/* What every fuzz target defines, and a little help. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input as file_read would give it, with a NUL after it. */
static inline FileBytes fuzz_file(const uint8_t *data, size_t size, Arena *arena)
{
    return (FileBytes){arena_slice(arena, (const char *)data, size), size};
}

/* Unlike assert, this stays in an optimised build. */
static inline void fuzz_require(bool holds)
{
    if (!holds)
        abort();
}

/* A file in memory, for parsers that take a path. Close the descriptor when done. */
typedef struct FuzzPath {
    int descriptor;
    char text[32];
} FuzzPath;

static inline FuzzPath fuzz_path(const uint8_t *data, size_t size)
{
    FuzzPath path = {.descriptor = memfd_create("input", 0)};
    fuzz_require(path.descriptor >= 0 && write(path.descriptor, data, size) == (ssize_t)size);
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", path.descriptor);
    return path;
}
