/* The beemerang in flight. ability.c decides when one is thrown, and items catch on to it. */
#pragma once

#include "server/sim/core/feature.h"

typedef struct Ability {
    int32_t tap_frames; /* how long the throw button has been down, while that may yet be a tap */
    int32_t throwing;   /* frames left of a throw, which holds LOCK_ACTION */
    int32_t beemerang;  /* the id of the last one thrown: see beemerang_of */
} Ability;

extern Feature ABILITIES_FEATURE;

static inline Ability *ability_of(const Player *player)
{
    return PART(player, OF_PLAYER, ABILITIES_FEATURE);
}

/* Sends one off along the player's facing. */
void beemerang_throw(Player *player);

/* The one that the player has in the air, or NULL. */
Entity *beemerang_of(const Player *player);
