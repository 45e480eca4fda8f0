/* A player's health. It is saved, so clients hear of it through their `player` record. */
#pragma once

#include "server/sim/state/state.h"

typedef struct Vitals {
    int32_t health; /* never 0: at that they respawn */
    int64_t invincible_until;
} Vitals;

/* Takes up a saved player's vitals, or fills those of one who has yet to play. */
void vitals_load(Player *player, const PlayerRecord *record);
void vitals_save(const Player *player, PlayerRecord *record);

int32_t vitals_max_health(const Player *player);

/* False in a dialogue, pickup, pause or journey, where a player cannot get out of the way. */
bool vitals_is_exposed(const Player *player);

/* Returns whether it hurt: not if the player is not exposed, or is invincible from the last blow.
 * At zero they respawn with full health. */
bool vitals_hurt(Player *player, int32_t damage);

/* Returns how much was restored. */
int32_t vitals_heal(Player *player, int32_t amount);

void vitals_end_invincibility(Player *player);
