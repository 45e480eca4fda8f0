/* Collecting an item from the world, from the touch to the end of its dialogue. */
#pragma once

#include "server/sim/pickup/mystery.h"
#include "server/sim/things/entity.h"

typedef struct Pickup {
    Entity *entity; /* claimed by this player; NULL if no pickup is under way */
    int32_t frames_in_air;
    const ItemDef *drawn; /* the mystery medal on show, which is still in the queue */
} Pickup;

/* Takes the items that the player touches, and moves a pickup that is under way along. */
void pickup_step(Player *player);

/* Starts the dialogue of a pickup that is still waiting for its player to land. */
void pickup_hurry(Player *player);

/* Shows an item off: puts it and its name and article in the scratch slots, and cues its backing
 * colour, description and sound. */
void pickup_present(Player *player, const ItemDef *item, ItemType type);

/* `additemtoss`: gives the item that the dialogue is about. */
void pickup_add_or_toss(Player *player, const ItemDef *item, ItemType type);

/* Called when the player's dialogue has closed. */
void pickup_finish(Player *player);
