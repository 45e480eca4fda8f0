/* Chests: containers that stand in a map, and may have a lock. */
#pragma once

#include "server/sim/items/rules.h"

Refusal chest_request_lock(Player *player, const ItemRequest *request, Held held);
