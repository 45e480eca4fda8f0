/* Bags: containers that are carried. What one holds is a container of the party's, which its stack
 * names from when it is first opened. */
#pragma once

#include "server/sim/features/items/rules.h"

/* Refuses what would put a bag inside itself, or deeper than MAX_BAG_DEPTH. */
Refusal bag_may_go_into(Inventory *inventory, const ItemStack *stack, const Container *to);
