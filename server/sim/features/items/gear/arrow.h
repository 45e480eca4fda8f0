/* An arrow in flight. It flies level until it hits something or its life is over. */
#pragma once

#include "server/sim/core/state.h"

/* Sends one along the player's facing. False if the map has no room for another entity. */
bool arrow_shoot(Player *player, const ItemDef *item, const ItemDef *material, int32_t damage);
