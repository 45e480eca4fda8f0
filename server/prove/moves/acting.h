/* The moves that do something to an entity. */
#pragma once

#include "server/prove/moves/turn.h"

/* Goes within the target's reach and presses interact. Returns whether the turn goes on. */
bool act_reach_and_interact(Turn *turn);

void act_interact(Turn *turn);
void act_throw(Turn *turn);
void act_strike(Turn *turn);
void act_push(Turn *turn);

/* Keeps after the target with a strike or attack, from within `range`, until it is gone. */
void act_fight(Turn *turn, Request blow, int32_t range);
