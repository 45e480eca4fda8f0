/* Looking before leaping: what would become of a player, by the movement step alone. */
#pragma once

#include "protocol/motion/slide.h"
#include "server/sim/sight.h"

/* The way from one point to another, seen from above. */
static inline Vec3 flat_way(Vec3 from, Vec3 to)
{
    return (Vec3){to.x - from.x, 0, to.z - from.z};
}

int32_t flat_distance(Vec3 from, Vec3 to);

/* The stick that walks towards a point, and eases off so as to stop on it. */
Command stick_towards(const Sight *sight, Vec3 from, Vec3 to);

/* Moves a player's hull from `feet`, stepping onto what is low. */
Slide footing_slide(const Sight *sight, Vec3 feet, Vec3 motion);

int32_t footing_jump_height(const Sight *sight);

/* How far apart the two ends of a level jump can be. */
int32_t footing_jump_length(const Sight *sight);

/* Lowers `feet` by at most `depth`. False if that finds no floor, or passes through harm. */
bool footing_below(const Sight *sight, Vec3 *feet, int32_t depth);

/* Where the player would come down, having steered for `aim` after a jump or a step off the edge.
 * False if they would come to harm first. */
bool footing_try_leap(const Sight *sight, Vec3 aim, bool jump, Vec3 *landing);
