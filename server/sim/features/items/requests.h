/* Requests about items. Each is checked in full before it changes anything, so it is either done,
 * within one step and so one transaction, or declined with a reason. */
#pragma once

#include "server/sim/features/items/rules.h"

/* Ignores a request of any other type. */
void item_request(Player *player, const Request *request);

/* A request's handler. `held` is the stack that it names, if its type names one. */
typedef Refusal (*ItemHandler)(Player *player, const ItemRequest *request, Held held);
