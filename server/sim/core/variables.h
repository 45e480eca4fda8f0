/* Flagvars and flagstrings as one player's scripts see them. Slots 0 and 1 are scratch: each
 * player has their own, which are not saved. The party shares the rest. */
#pragma once

#include "server/sim/core/state.h"

int32_t variable_number(const Player *player, int32_t slot);
void variable_set_number(Player *player, int32_t slot, int32_t value);

/* Stores an item's number in a scratch slot, which remembers the item even if it has no number. */
void variable_set_item(Player *player, int32_t slot, const ItemDef *item);

/* The item of `type` that a flagvar stands for, or NULL. */
const ItemDef *variable_item(const Player *player, int32_t slot, ItemType type);

const char *variable_text(const Player *player, int32_t slot); /* never NULL */
void variable_set_text(Player *player, int32_t slot, const char *text);
