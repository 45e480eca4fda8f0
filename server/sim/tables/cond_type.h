/* The numbered conditions of actors and observers. */
#pragma once

#include "server/sim/things/entity.h"

/* A condition about "the player" holds if it does for any player on the map. */
bool cond_type_holds(const Stage *stage, const RowCondition *condition);

/* Whether it holds, or could come to merely by players moving or time passing. */
bool cond_type_may_hold(const Stage *stage, const RowCondition *condition);
