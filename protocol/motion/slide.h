/* Moving an upright box through a space without entering its solids. */
#pragma once

#include "protocol/motion/terrain.h"

typedef struct Hull {
    Vec3 size;
    int32_t step_height; /* a ledge this high is stepped onto rather than run into */
    int32_t inside;
} Hull;

typedef struct Slide {
    Vec3 position;
    bool hit_x, hit_z;
    bool hit_floor, hit_ceiling;
} Slide;

/* Moves along x, then z, then y, stopping each at the first solid however thin. A solid that the
 * hull starts within does not hold it. The result stays within MAX_COORDINATE. */
Slide slide(const Space *space, Hull hull, Vec3 feet, Vec3 motion);
