/* A player's health and stamina. They are saved, so clients hear of them in their `player` record.
 */
#pragma once

#include "server/sim/core/feature.h"

typedef struct Vitals {
    int32_t health; /* never 0: at that they respawn */
    int64_t invincible_until;
    int64_t rested_at; /* see protocol/model/stamina.h */
} Vitals;

extern Feature HEALTH_FEATURE;

static inline Vitals *vitals_of(const Player *player)
{
    return PART(player, OF_PLAYER, HEALTH_FEATURE);
}

/* False in a dialogue, pickup, pause or journey, where a player cannot get out of the way. */
bool vitals_is_exposed(const Player *player);

/* Returns whether it hurt: not if the player is not exposed, or is invincible from the last blow.
 * Armour takes its share first. At zero they respawn with full health. */
bool vitals_hurt(Player *player, int32_t damage);

/* Returns how much was restored. */
int32_t vitals_heal(Player *player, int32_t amount);

void vitals_end_invincibility(Player *player);

int32_t vitals_stamina(const Player *player);

/* False, changing nothing, if the player has less than `amount`. */
bool vitals_spend_stamina(Player *player, int32_t amount);

/* Returns how much was restored. */
int32_t vitals_restore_stamina(Player *player, int32_t amount);
