/* A player's companion: a loose entity that follows them from map to map. docs/companions.md has
 * the rules. */
#pragma once

#include "server/content/companions/companion_def.h"
#include "server/sim/state/state.h"

typedef struct Companion Companion;

/* Gives the player this companion in place of any other. NULL is none. */
void companion_choose(Player *player, const CompanionDef *def);

/* Brings the companion to where its owner has just been put, or takes it off their map. */
void companion_enter(Player *player);
void companion_leave(Player *player);

/* Runs once a frame, after its owner has moved, for a player who has one. */
void companion_step(Player *player);

/* Tells the player's companion, if they have one, of something that its abilities may wait for.
 * `damage` counts only for the three procs about damage. */
void companion_notice(Player *player, ProcKind kind, int32_t damage);

void companion_free(Companion *companion);
