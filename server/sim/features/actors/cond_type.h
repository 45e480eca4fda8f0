/* The numbered conditions of actors and observers. */
#pragma once

#include "server/sim/core/state.h"

/* A condition about "the player" holds if it does for any player on the map. */
bool cond_type_holds(const Map *map, const RowCondition *condition);

/* Whether it holds, or could come to merely by players moving or time passing. */
bool cond_type_may_hold(const Map *map, const RowCondition *condition);
