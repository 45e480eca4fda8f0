/* Crafting desks. A recipe under way holds nothing and is never saved: its ingredients and stamina
 * go in the step that grants the product, so no interruption can cost anything. */
#pragma once

#include "server/sim/items/rules.h"

/* The handlers of `craft` and `add_fuel`. */
Refusal desk_craft(Player *player, const ItemRequest *request, Held held);
Refusal desk_add_fuel(Player *player, const ItemRequest *request, Held held);
