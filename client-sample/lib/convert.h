/* Between the protocol's fixed-point values and the public header's. */
#pragma once

#include "protocol/motion/angle.h"
#include "springberry.h"

static inline SbVec to_units(Vec3 v)
{
    return (SbVec){(float)((double)v.x / UNIT), (float)((double)v.y / UNIT),
                   (float)((double)v.z / UNIT)};
}

static inline float to_turns(int32_t facing)
{
    return (float)facing / FACINGS;
}

static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}
