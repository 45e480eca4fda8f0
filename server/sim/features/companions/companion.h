/* A player's companion: a loose entity that follows them from map to map. docs/make/companions.md
 * has the rules. */
#pragma once

#include "server/content/companions/companion_def.h"
#include "server/sim/core/state.h"

typedef struct Companion Companion;

/* Gives the player the companion with this id, which must outlast them, in place of any other.
 * NULL is none. An id that the world lacks is kept, and reported. */
void companion_choose(Player *player, const char *id);

/* Takes the player's companion, if any, off their map. Its next step brings it to them. */
void companion_leave(Player *player);

/* Runs once a frame, after its owner has moved. */
void companion_step(Companion *companion);

/* Tells the player's companion, if they have one, of something that its abilities may wait for.
 * `damage` counts only for the three procs about damage. */
void companion_notice(Player *player, Proc proc, int32_t damage);

ClipState companion_clip(const Companion *companion);

/* Accepts NULL. */
void companion_free(Companion *companion);
