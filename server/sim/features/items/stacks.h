/* Moving, splitting, merging and dropping stacks. */
#pragma once

#include "server/sim/features/items/rules.h"

static inline ItemStack *held_stack(Held held)
{
    return &held.container->stacks.items[held.index];
}

/* Moves `count` to another container. Where it is worn, one goes, and swaps with what is there. */
Refusal stacks_move(Player *player, Held held, int32_t count, Container *to);

Refusal stacks_request_move(Player *player, const ItemRequest *request, Held held);
Refusal stacks_request_split(Player *player, const ItemRequest *request, Held held);
Refusal stacks_request_merge(Player *player, const ItemRequest *request, Held held);
Refusal stacks_request_drop(Player *player, const ItemRequest *request, Held held);
