/* What a spring does besides moving a body, which the movement step sees to. */
#pragma once

#include "server/sim/core/state.h"

/* The spring that acts on an entity of that size where it is, or NULL. */
const Collider *spring_touched(const Entity *entity, Vec3 size, bool grounded, int32_t rise);

/* Tells the map that something other than a player has come upon a spring. Only a player can fly to
 * a target, so a JumpTo spring just wobbles. */
void spring_announce_touch(const Entity *entity, const Collider *spring);

static inline int32_t spring_speed(const Spring *spring)
{
    return spring->speed ? spring->speed : JUMP_SPEED;
}
