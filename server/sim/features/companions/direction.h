/* Direction indices: which set of frames a companion uses. A negative one is mirrored. */
#pragma once

#include "base/vec.h"
#include "server/content/companions/companion_def.h"

enum { FIRST_DIRECTION = 1 };

/* As seen on the screen, where up is +z. */
typedef enum Side { SIDE_DOWN, SIDE_RIGHT, SIDE_UP, SIDE_LEFT } Side;

/* A diagonal counts as sideways. */
Side side_of_facing(int32_t facing);
int32_t side_facing(Side side);

/* The side that a companion turns to when it has `way` to go. */
Side side_of_way(DirectionMode mode, Vec3 way);

int32_t direction_for(DirectionMode mode, Side side, int32_t previous);
int32_t direction_sets(DirectionMode mode);
