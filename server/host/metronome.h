/* Decides when ticks are due. Every deadline is counted from one origin, so lateness never adds
 * up. Times are nanoseconds of any monotonic clock. */
#pragma once

#include <stdint.h>

#define MILLISECOND_NS UINT64_C(1000000)
#define SECOND_NS UINT64_C(1000000000)

/* The clock that a running server goes by. */
uint64_t monotonic_ms(void);

/* The most ticks run back to back. Time lost beyond that is skipped, so that an overloaded server
 * slows down rather than falls ever further behind. */
enum { MAX_CATCH_UP = 8 };

typedef struct Metronome {
    uint64_t origin;
    uint64_t counted; /* ticks run or skipped since the origin */
} Metronome;

typedef struct DueTicks {
    unsigned run;
    uint64_t skipped;
} DueTicks;

/* The first tick is due one period after `now`. */
Metronome metronome_start(uint64_t now);

/* Takes the ticks that have come due. */
DueTicks metronome_take(Metronome *metronome, uint64_t now);

/* The time until the next tick, rounded up. Never 0, with which libuv would not poll for I/O. */
uint64_t metronome_wait_ms(const Metronome *metronome, uint64_t now);
