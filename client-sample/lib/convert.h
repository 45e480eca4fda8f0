/* Between the protocol's fixed-point values and the public header's. */
#pragma once

#include <math.h>

#include "protocol/motion/angle.h"
#include "springberry.h"

static inline SbVec to_units(Vec3 v)
{
    return (SbVec){(float)((double)v.x / UNIT), (float)((double)v.y / UNIT),
                   (float)((double)v.z / UNIT)};
}

static inline SbVec add_scaled(SbVec a, SbVec b, float factor)
{
    return (SbVec){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline float length_of(SbVec v)
{
    return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline float to_turns(int32_t facing)
{
    return (float)facing / FACINGS;
}

static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}
