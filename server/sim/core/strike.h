/* Hitting whatever is in a box, with a blow or a missile. */
#pragma once

#include "server/sim/core/state.h"

/* Calls Behaviour.strike once for each entity in the box that can be met from `inside`: first those
 * with a collider, then those in the grid. Returns whether any of them turns a missile back
 * or, for a swing, was affected by it. */
bool strike_box(Map *map, Box box, int32_t inside, Strike strike);

/* The same, but it ends with the first that turns a missile back. */
bool strike_first(Map *map, Box box, int32_t inside, Strike strike);

/* The box in front of the player that a blow covers. */
Box strike_reach(const Player *player);
