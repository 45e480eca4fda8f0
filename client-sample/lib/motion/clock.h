/* The server's frame count as a steady clock, from snapshots that come unevenly or not at all.
 * All zeroes has heard none. */
#pragma once

#include <stdint.h>

typedef struct Clock {
    double newest;   /* the frame of the last snapshot */
    double measured; /* the server's frame less the local time in frames, averaged */
    double offset;   /* follows `measured` slowly enough that time never runs backwards */
    double loss;     /* the share of recent snapshots that never came */
} Clock;

/* `withheld` snapshots before it were never sent, and so are not lost. */
void clock_hear_snapshot(Clock *clock, int64_t frame, int64_t withheld, double now);

/* Returns the frame that a snapshot arriving now would have. Call it once an update, from the
 * first snapshot on. */
double clock_advance(Clock *clock, double now, double elapsed);
