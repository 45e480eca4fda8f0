/* A desk's fire. Its units lie in the container "MAP/ID/fuel" and burn from the front, and its
 * record has the frame at which the last is gone. So it is saved once a unit, and it burns on while
 * its map is not loaded. */
#pragma once

#include "server/sim/items/rules.h"

enum { MAX_FUEL_UNITS = 999 };

/* Takes up the saved fire of a desk that has just been placed. */
void fuel_load(Entity *desk);

/* Uses up the units whose time has come. */
void fuel_burn(Entity *desk);

/* A `count` of 0 is the whole stack. */
Refusal fuel_add(Entity *desk, Player *player, Held held, int32_t count);

Fire fuel_left(const Entity *desk);

/* Never true of a desk that needs no fuel. */
static inline bool fuel_is_out(const Entity *desk)
{
    return desk->marks & MARK_INERT;
}
