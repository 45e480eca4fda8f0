/* Evaluates game state queries against a session. */
#pragma once

#include "server/content/query.h"
#include "server/sim/stage.h"

/* Whether every term holds on this stage, tested from left to right. RANDOM draws from the
 * session's generator. Without a `player`, an item counts in anyone's bag. */
bool query_holds(const Query *query, const Stage *stage, const Player *player);
