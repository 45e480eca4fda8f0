/* The moves that handle items. */
#pragma once

#include "server/prove/moves/turn.h"

/* Whether the bag has all of a recipe's ingredients. */
bool goods_suffice(Stacks bag, const Recipe *recipe);

void goods_attack(Turn *turn);
void goods_gather(Turn *turn);
void goods_take(Turn *turn);
void goods_store(Turn *turn);
void goods_craft(Turn *turn);
void goods_use(Turn *turn);
void goods_drop(Turn *turn);
void goods_give(Turn *turn);
void goods_pack(Turn *turn);
