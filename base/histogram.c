#include "base/histogram.h"

/* 16.7 ms is one tick. */
const uint64_t HISTOGRAM_BOUND_NS[HISTOGRAM_BOUNDS] = {
    50000,    100000,   250000,   500000,   1000000,   2000000,   4000000,    6000000,    8000000,
    12000000, 16700000, 25000000, 50000000, 100000000, 250000000, 1000000000, 5000000000,
};

void histogram_add(Histogram *histogram, uint64_t nanoseconds)
{
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && nanoseconds > HISTOGRAM_BOUND_NS[bucket])
        bucket++;
    histogram->buckets[bucket]++;
    histogram->count++;
    histogram->sum_ns += nanoseconds;
}
