/* Platforms: moving solids whose place follows from the time alone, and what they do to whatever
 * is on them or in their way. They yield to nothing and crush nothing: one that cannot move a thing
 * passes through it. */
#pragma once

#include "protocol/motion/slide.h"

enum {
    TIME_MASK = (1 << 30) - 1, /* a time is a frame of the session within this */
    RUNS_ON = TIME_MASK,       /* the `frames` of a run that has no end yet */
    MAX_LEGS = 128,
    LONGEST_ROUTE = 60 * 60 * FRAMES_PER_SECOND,
    MOST_DRIFT = 20,      /* how far a body's time may get from its session's */
    AIR_REACH = 3 * UNIT, /* a platform takes along what is in the air this far above it */
};

static inline int32_t time_of(int64_t frame)
{
    return (int32_t)(frame & TIME_MASK);
}

/* Negative if `since` is yet to come. */
int32_t time_since(int32_t since, int64_t now);

/* Of one round. The route must not be empty. */
int32_t legs_frames(Legs route);

/* Where the platform stands at a time. It must have a route. */
Vec3 platform_position(const Collider *platform, int64_t time);

/* One frame of a platform's journey. `space` has it where it has got to. */
typedef struct Passage {
    const Space *space;
    const Collider *platform;
    Box before;
} Passage;

/* Moves a hull along, if it stood on the platform or was at most `reach` above it with nothing in
 * between. Returns whether it was. */
bool passage_carry(Passage passage, Hull hull, int32_t reach, Vec3 *feet);

/* Gets a hull out of the platform's way, as far as other solids let it. */
void passage_push(Passage passage, Hull hull, Vec3 *feet);
