/* The one thing that a player has open: a chest, a desk or a bag. It closes by itself when they
 * walk out of reach, change map or inside or leave, and when it goes. */
#pragma once

#include "server/sim/features/items/rules.h"

/* The chest or desk that the player has open and can still reach, or NULL. */
Entity *opened_entity(const Player *player);

/* The container of the chest that the player has open, or NULL. */
Container *opened_chest(const Player *player);

/* Those who have the entity open. */
SeatSet opened_by(const Entity *entity);

/* Closes whatever else is open, and tells the player. */
void opened_begin(Player *player, Entity *entity);

/* The same for a bag. The chest that it lies in stays open beneath it. */
void opened_begin_bag(Player *player, const ItemDef *item, Container *contents);

/* Runs the entity's `closed` and tells the player. Does nothing if nothing is open. */
void opened_close(Player *player);

/* Closes what the player can no longer reach. */
void opened_check(Player *player);

Refusal opened_request_close(Player *player, const ItemRequest *request, Held held);
