/* Which containers a player may reach. */
#pragma once

#include "server/sim/features/items/rules.h"

/* The container that holds what the player wears there, if anything. */
Container *worn_by(const Player *player, Worn worn);

/* The slot that a container is, or WORN_NOWHERE. */
Worn where_worn(const Container *container);

/* The bag that the player has open, if they can still reach its stack; or NULL. */
Container *access_open_bag(const Player *player);

/* Finds the container that a request names, if the player may use it now. */
Refusal access_container(Player *player, const char *name, Container **container);

#define CROWDED ((Refusal){"crowded", "There is too much lying about here."})
#define LOCKED ((Refusal){"locked", "It is locked."})

/* Whether the player has it, as carried.h counts. Nobody has a NULL key. */
bool access_has_key(const Player *player, const ItemDef *key);
