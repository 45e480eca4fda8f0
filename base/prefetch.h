/* Asking for memory ahead of its use, so that cache misses overlap. */
#pragma once

#include <stddef.h>

/* Any address will do, even NULL. */
static inline void prefetch_bytes(const void *start, size_t size)
{
    enum { CACHE_LINE = 64 };
    for (size_t at = 0; start && at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
    if (start && size)
        __builtin_prefetch((const char *)start + size - 1);
    /* gcc takes a function that only prefetches to have no effect, and deletes the calls to it. */
    __asm__ volatile("");
}
