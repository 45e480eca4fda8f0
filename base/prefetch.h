/* Loading memory ahead of its use.
 *
 * A server sleeps between ticks, and on a shared machine it wakes with empty caches. Following a
 * pointer then takes ten times as long as loading an address that is known beforehand. */
#pragma once

#include <stdint.h>

#include "base/memory.h"

typedef struct MemorySpan {
    uintptr_t start, end;
} MemorySpan;

/* What some work read when the list was made. It may go out of date, which costs only speed. */
typedef ARRAY(MemorySpan) WorkingSet;

static inline MemorySpan memory_span(const void *start, size_t size)
{
    return (MemorySpan){(uintptr_t)start, (uintptr_t)start + (start ? size : 0)};
}

static inline void prefetch_span(MemorySpan span)
{
    enum { CACHE_LINE = 64 };
    for (uintptr_t at = span.start - span.start % CACHE_LINE; at < span.end; at += CACHE_LINE)
        __builtin_prefetch((const void *)at); /* NOLINT(performance-no-int-to-ptr) */
}

/* Any address will do, even NULL. */
static inline void prefetch(const void *start, size_t size)
{
    prefetch_span(memory_span(start, size));
}

static inline void working_set_add(WorkingSet *set, const void *start, size_t size)
{
    ARRAY_PUSH(*set, memory_span(start, size));
}

static inline void working_set_prefetch(const WorkingSet *set)
{
    ARRAY_EACH (const MemorySpan, span, *set)
        prefetch_span(*span);
}
