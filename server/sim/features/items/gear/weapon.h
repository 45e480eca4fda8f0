/* Attacking with what is in hand: a swing, or a shot from a bow. */
#pragma once

#include "server/sim/features/items/rules.h"

enum { WEAPON_COOLDOWN_FRAMES = 30 };

/* The handler of `attack`. */
Refusal weapon_attack(Player *player, const ItemRequest *request, Held unused);
