/* The one way that a player comes to own something: money, an item, a medal or a crystal berry. */
#pragma once

#include "server/content/entities/item.h"
#include "server/sim/core/state.h"

typedef struct Grant {
    const ItemDef *item;
    ItemType type;
    int32_t berry_slot;
    int32_t entity; /* the pickup, or 0 for a gift */
    const char *reason;
    ItemStack instance; /* its count, material and durability; with a count of 0, one new one */
} Grant;

static inline bool grant_is_money(const ItemDef *item, ItemType type)
{
    return item->info.money > 0 && (type == ITEM_STANDARD || type == ITEM_KEY);
}

/* Hands it over and tells the party. False, changing nothing, if there is no room for it or the
 * berry has been found before. Money beyond the limit is lost. */
bool grant(Player *player, Grant what);

/* The same, into a given container whatever its capacity. NULL is the usual place. */
bool grant_into(Player *player, Grant what, Container *container);

/* The same, to the usual place even if that is full. Only past MAX_STACKS is it lost, and logged.
 */
void grant_anyway(Player *player, Grant what);

/* Hands over, even to a full bag, a pickup that the map had no room for. */
void grant_unplaced(Player *player, PickupDef what);

/* Adds or takes money within its limits, and shows the player the total. */
void grant_money(Player *player, int32_t amount, const char *reason);

/* Tells the map of something that an item did, with one of its assets for `role`, such as
 * "hit_sounds", in the cue's text. Says nothing if it has none. */
void item_cue_asset(Map *map, int32_t entity, const ItemDef *item, const char *role);
