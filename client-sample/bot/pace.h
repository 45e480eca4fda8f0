/* The clock, and the pace at which a load updates its players. */
#pragma once

#include <time.h>

enum { ROUNDS_PER_SECOND = 30 }; /* a round updates every player once */

static inline double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Returns the time to give the client. That is `due` itself unless the load has fallen behind, so
 * that jitter does not change how many commands an update makes. */
static inline double wait_until(double due)
{
    const double shortest_sleep = 0.0005;
    double ahead = due - seconds_now();
    if (ahead >= shortest_sleep)
        nanosleep(&(struct timespec){.tv_nsec = (long)(ahead * 1e9)}, NULL);
    return ahead > -1.0 / ROUNDS_PER_SECOND ? due : due - ahead;
}
