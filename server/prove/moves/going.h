/* The moves that are only about getting somewhere, and the walk with which the others begin. */
#pragma once

#include "server/prove/moves/turn.h"

/* Each returns whether the player got within `near` and the turn goes on. */
bool go_to_point(Turn *turn, Vec3 point, int32_t near);
bool go_to_target(Turn *turn, int32_t near);

void go_wander(Turn *turn);
void go_roam(Turn *turn);
void go_climb(Turn *turn);
void go_touch(Turn *turn);
void go_ride(Turn *turn);
void go_together(Turn *turn); /* MOVE_MEET and MOVE_SPREAD */
