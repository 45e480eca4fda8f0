/* A seeded generator (SplitMix64) that gives the same numbers everywhere. Not for secrets. */
#pragma once

#include <stdint.h>

typedef struct Random {
    uint64_t state; /* any value is a good seed */
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

/* From 0 up to but excluding `bound`. */
static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

/* From 0 up to but excluding 1. */
static inline double random_fraction(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}
