/* Asking for memory ahead of its use, so that cache misses overlap. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

/* Any address will do, even NULL. */
static inline void prefetch_bytes(const void *start, size_t size)
{
    uintptr_t end = (uintptr_t)start + size;
    for (uintptr_t at = (uintptr_t)start & -(uintptr_t)CACHE_LINE; start && at < end;
         at += CACHE_LINE)
        __builtin_prefetch((const void *)at); /* NOLINT(performance-no-int-to-ptr) */
    /* gcc takes a function that only prefetches to have no effect, and deletes the calls to it. */
    __asm__ volatile("");
}
