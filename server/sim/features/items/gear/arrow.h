/* An arrow in flight. It flies level until it hits something or its life is over. */
#pragma once

#include "server/sim/core/state.h"

typedef struct Arrow {
    const ItemDef *item;
    const ItemDef *material; /* or NULL */
    const char *archer;      /* their name, since a seat can change hands */
    int seat;
    int32_t damage;
    int32_t frames_left;
} Arrow;

/* Sends one along the player's facing. False if the map has no room for another entity. */
bool arrow_shoot(Player *player, const ItemDef *item, const ItemDef *material, int32_t damage);
