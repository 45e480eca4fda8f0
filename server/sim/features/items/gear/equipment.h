/* What players wear: putting it on, what it adds, and wearing it out. */
#pragma once

#include "server/sim/features/items/rules.h"

/* What is worn there. `item` is NULL for nothing, and for what the world no longer has worn there.
 */
Held equipment_worn(const Player *player, Worn worn);

/* ItemRules.use: wears it in place of what was there or, if it is worn, takes it off. */
Refusal equipment_use(Player *player, Held held);

/* The weapon or tool in the player's hand, or NULL. */
const ItemDef *equipment_in_hand(const Player *player);

/* Whether the item, which may be NULL, is that type of tool. */
bool equipment_is_tool(const ItemDef *item, const char *tool);

/* Whether something worn or in the bag is that type of tool. True if `tool` is NULL. */
bool equipment_has_tool(const Player *player, const char *tool);

/* The material of a stack, or NULL if it has none that the world defines. */
const ItemDef *equipment_material(const Player *player, Held held);

/* The damage of a weapon or arrow with its material's bonus. */
int64_t equipment_damage(const Player *player, Held held);

/* Takes 1 from the durability of what is worn there, if it has any. At 0 it breaks and is gone. */
void equipment_wear_down(Player *player, Worn worn);

/* Returns how much of a blow gets through the player's armour, which it wears down. */
int32_t equipment_absorb(Player *player, int32_t damage);

/* Takes up what a joining player was saved wearing. */
void equipment_load(Player *player, const PlayerRecord *saved);

/* Describes again the players whose looks this step has changed, by whatever means. */
void equipment_show_changes(Session *session);

/* Lists what the player wears, in memory that lasts the step. */
void equipment_describe(const Player *player, EntityInfo *info);
