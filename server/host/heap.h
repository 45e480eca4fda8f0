/* Keeps the tick thread's heap in huge pages, where the system offers them on request.
 *
 * A tick touches a little of every session's memory, and with ordinary pages much of its time goes
 * on translating addresses. */
#pragma once

/* All zeroes is a heap that has not been advised yet. */
typedef struct Heap {
    char *advised_end;
} Heap;

/* Covers whatever the heap has grown by. It costs nothing when it has not grown. */
void heap_advise(Heap *heap);
