#include "server/sim/features/companions/direction.h"

#include <stdlib.h>

#include "protocol/motion/angle.h"
#include "server/sim/features/companions/measure.h"

enum { KEEP = 0, TURNING_PIXELS = 8 };

static const struct {
    int32_t sets;
    int32_t by_side[4];
} MODES[] = {
    [DIRECTIONS_SINGLE] = {1, {1, 1, 1, 1}},   [DIRECTIONS_R] = {1, {KEEP, 1, KEEP, -1}},
    [DIRECTIONS_RL] = {2, {KEEP, 1, KEEP, 2}}, [DIRECTIONS_DRU] = {3, {1, 2, 3, -2}},
    [DIRECTIONS_DRUL] = {4, {1, 2, 3, 4}},
};

Side side_of_facing(int32_t facing)
{
    int32_t from_down = abs(facing - FACINGS / 2);
    if (from_down < FACINGS / 8)
        return SIDE_DOWN;
    if (from_down > 3 * FACINGS / 8)
        return SIDE_UP;
    return facing < FACINGS / 2 ? SIDE_RIGHT : SIDE_LEFT;
}

int32_t side_facing(Side side)
{
    static const int32_t BY_SIDE[] = {FACINGS / 2, FACINGS / 4, 0, 3 * FACINGS / 4};
    return BY_SIDE[side];
}

Side side_of_way(DirectionMode mode, Vec3 way)
{
    bool only_sideways = MODES[mode].by_side[SIDE_DOWN] == KEEP;
    if (abs(way.x) - (only_sideways ? 0 : abs(way.z)) > from_pixels(TURNING_PIXELS))
        return way.x > 0 ? SIDE_RIGHT : SIDE_LEFT;
    return way.z < 0 ? SIDE_DOWN : SIDE_UP;
}

int32_t direction_for(DirectionMode mode, Side side, int32_t previous)
{
    int32_t index = MODES[mode].by_side[side];
    return index == KEEP ? previous : index;
}

int32_t direction_sets(DirectionMode mode)
{
    return MODES[mode].sets;
}
