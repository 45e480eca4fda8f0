/* How a hostile actor picks a player, goes after them and hurts them. */
#pragma once

#include "server/sim/core/state.h"

/* The seat of the nearest exposed player in its sight and room, or NO_QUARRY. */
int chase_pick_quarry(const Entity *entity);

/* Launches it if it is on a straight spring. What flies, stands still or is no creature is not. */
void chase_ride_springs(Entity *entity);

/* Moves it for a frame, towards its quarry if it has one, and hurts whomever it touches. */
void chase_step(Entity *entity);
