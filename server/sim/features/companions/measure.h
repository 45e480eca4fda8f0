/* From the pixels and milliseconds of a companion's definition to the rules' own measures. */
#pragma once

#include "base/vec.h"
#include "server/content/companions/companion_def.h"

static inline int32_t from_pixels(double pixels)
{
    double length = pixels * UNIT / PIXELS_PER_UNIT;
    return clamp_int((int64_t)(length < 0 ? length - 0.5 : length + 0.5), -MAX_COORDINATE,
                     MAX_COORDINATE);
}

/* Down the screen is -z. */
static inline Vec3 on_ground(Pixels offset)
{
    return (Vec3){from_pixels(offset.x), 0, -from_pixels(offset.y)};
}

static inline double exact_ticks(double milliseconds)
{
    return milliseconds * FRAMES_PER_SECOND / 1000;
}

/* The ticks until a timer is strictly above `milliseconds`. */
static inline int32_t ticks_beyond(double milliseconds)
{
    return (int32_t)exact_ticks(milliseconds) + 1;
}

/* The ticks until a timer reaches `milliseconds`. */
static inline int32_t ticks_until(double milliseconds)
{
    double exact = exact_ticks(milliseconds);
    int32_t whole = clamp_int((int64_t)exact, 0, INT32_MAX - 1);
    return whole + (whole < exact);
}
