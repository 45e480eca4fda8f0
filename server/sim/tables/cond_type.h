/* The numbered conditions of actors and observers. */
#pragma once

#include "server/sim/things/entity.h"

bool cond_type_is_always(int32_t type);

/* A condition about "the player" holds if it does for any player on the map. */
bool cond_type_holds(const Stage *stage, const RowCondition *condition);
