/* Who has what, for every script, query and lock. A player has what is in their bag, worn or in a
 * bag that they carry; the party's key items and medals; and whatever the absent players carry, so
 * that nobody's absence stops the rest. */
#pragma once

#include "server/sim/core/state.h"

/* Whether the container is on a player who is not in the session now. */
bool carried_by_absentee(const Session *session, Container *container);

/* How many of an item, whose id is matched loosely, `player` has. NULL is anyone. */
int64_t carried_count(const Session *session, const char *player, const char *item);

/* A container on the player that holds the item, or else one on an absent player; or NULL. */
Container *carried_find(const Player *player, const char *item);
