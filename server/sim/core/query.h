/* Evaluates game state queries against a session. */
#pragma once

#include "server/content/query.h"
#include "server/sim/core/state.h"

/* Whether every term holds on this map, tested from left to right. RANDOM draws from the
 * session's generator. Without a `player`, an item counts in anyone's bag. */
bool query_holds(const Query *query, const Map *map, const Player *player);
