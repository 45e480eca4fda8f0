/* Counts durations by size, from a small part of a tick up to a stalled disk. */
#pragma once

#include <stdint.h>

enum { HISTOGRAM_BOUNDS = 17 };

/* The longest duration in each bucket, in nanoseconds. A last bucket takes all the rest. */
extern const uint64_t HISTOGRAM_BOUND_NS[HISTOGRAM_BOUNDS];

/* All zeroes is an empty one. */
typedef struct Histogram {
    uint64_t buckets[HISTOGRAM_BOUNDS + 1];
    uint64_t count;
    uint64_t sum_ns;
} Histogram;

void histogram_add(Histogram *histogram, uint64_t nanoseconds);
