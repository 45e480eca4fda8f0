/* Giving guests items, and asking about them by their ids.
 *
 *     give(ana, "apple", 3);
 *     assert_string_equal(attempt(ana, about(ana, REQUEST_USE, "bag", "apple")), "ok"); */
#pragma once

#include "tests/rules/game.h"

/* Puts new items in the guest's bag, whatever its capacity. Takes a frame. */
void give(Guest *guest, const char *item, int count);
void give_made_of(Guest *guest, const char *item, int count, const char *material);

/* The live container of that name: the guest's own bag or slot, or else the party's. */
Container *container_named(const Guest *guest, const char *name);

/* The first stack of an item in it. Fails if there is none. */
ItemStack *stack_in(const Guest *guest, const char *container, const char *item);

/* A request that names that stack. Takes no time. */
Request about(const Guest *guest, RequestType type, const char *from, const char *item);

/* Asks, and returns the reason that it was declined for, or "ok". A refusal must save nothing. */
const char *attempt(Guest *guest, Request request);

/* Attempts to move `count` of the item, or all of its first stack for 0. */
const char *move_item(Guest *guest, const char *from, const char *item, int count, const char *to);

/* Presses and releases interact. Returns as `attempt` does. */
const char *attempt_interact(Guest *guest);
