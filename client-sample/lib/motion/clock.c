#include "client-sample/lib/motion/clock.h"

#include <math.h>

#include "protocol/wire/snapshot.h"

enum { LOST_STEP_FRAMES = 15 }; /* this far out is a pause or a stall, and not jitter */

static const double OFFSET_WEIGHT = 1.0 / 16;
static const double LOSS_WEIGHT = 1.0 / 100;
static const double FASTEST_SLEW = 0.05;

/* Those that were lost are taken to have had as many withheld before them as the one that came. */
static void count_loss(Clock *clock, double frames_passed, int64_t withheld)
{
    double missed = ceil(floor(frames_passed / FRAMES_PER_SNAPSHOT) / (double)(withheld + 1)) - 1;
    if (missed > 0)
        clock->loss = 1 - (1 - clock->loss) * pow(1 - LOSS_WEIGHT, missed);
    clock->loss *= 1 - LOSS_WEIGHT;
}

void clock_hear_snapshot(Clock *clock, int64_t frame, int64_t withheld, double now)
{
    double sample = (double)frame - now * FRAMES_PER_SECOND;
    if (clock->newest == 0)
        clock->measured = clock->offset = sample;
    else
        count_loss(clock, (double)frame - clock->newest, withheld);
    double error = sample - clock->measured;
    clock->measured += fabs(error) > LOST_STEP_FRAMES ? error : error * OFFSET_WEIGHT;
    clock->newest = (double)frame;
}

double clock_advance(Clock *clock, double now, double elapsed)
{
    double error = clock->measured - clock->offset;
    double most = elapsed * FRAMES_PER_SECOND * FASTEST_SLEW;
    clock->offset += fabs(error) > LOST_STEP_FRAMES ? error : fmax(-most, fmin(error, most));
    return now * FRAMES_PER_SECOND + clock->offset;
}
