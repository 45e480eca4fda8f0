/* What the system lets the heap do. */
#pragma once

#include <stdint.h>

/* All zeroes is a heap that has not been advised yet. */
typedef struct Heap {
    char *advised_end;
} Heap;

/* Makes one huge page of what the heap has grown by, once that fills one. A tick touches a little
 * of every session's memory, and with ordinary pages much of its time goes on translating
 * addresses. */
void heap_advise(Heap *heap);

/* Under a limit on address space, has all threads share one heap, since each of its own would take
 * 64 MiB of that space. Call it before any thread starts. */
void heap_share_if_limited(void);

/* How much more the process can take before it meets the tightest of its resource limits, its
 * control group's limit and the machine's memory. */
uint64_t heap_bytes_left(void);
