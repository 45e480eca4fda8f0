/* What every fuzz target defines, and a little help. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "base/file.h"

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
