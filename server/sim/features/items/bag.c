#include "server/sim/features/items/bag.h"

#include <string.h>

#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/features/items/access.h"
#include "server/sim/features/items/opened.h"
#include "server/sim/features/items/stacks.h"

#define NAME_PREFIX "bag:"
#define TOO_DEEP ((Refusal){"too_deep", "That is too many bags within each other."})

static Container *contents_of(Inventory *inventory, const ItemStack *stack)
{
    return stack->contents ? inventory_container(inventory, NULL, stack->contents) : NULL;
}

/* Whether the stack, with the bags in it, takes no more than this many levels. */
static bool fits_levels(Inventory *inventory, const ItemStack *stack, int levels)
{
    const Container *contents = contents_of(inventory, stack);
    if (!contents)
        return true;
    if (levels <= 0)
        return false;
    ARRAY_EACH (const ItemStack, inner, contents->stacks)
        if (!fits_levels(inventory, inner, levels - 1))
            return false;
    return true;
}

/* How many bags a stack in this container lies within. */
static int depth_of(const Inventory *inventory, const Container *container)
{
    int depth = 0;
    while (depth < MAX_BAG_DEPTH && (container = inventory_holder(inventory, container)))
        depth++;
    return depth;
}

Refusal bag_may_go_into(Inventory *inventory, const ItemStack *stack, const Container *to)
{
    const Container *contents = contents_of(inventory, stack);
    if (!contents)
        return ACCEPTED;
    int depth = depth_of(inventory, to);
    for (int level = 0; level < depth; level++, to = inventory_holder(inventory, to))
        if (to == contents)
            return (Refusal){"inside_itself", "A bag cannot go inside itself."};
    return fits_levels(inventory, stack, MAX_BAG_DEPTH - depth) ? ACCEPTED : TOO_DEEP;
}

static void note_taken(const char *name, bool *taken, size_t count)
{
    const size_t prefix = strlen(NAME_PREFIX);
    int64_t number;
    if (name && strncmp(name, NAME_PREFIX, prefix) == 0 &&
        text_to_integer(name + prefix, 1, (int64_t)count, &number))
        taken[number - 1] = true;
}

/* The names of bags that are gone are used again, so that containers do not pile up. */
static Container *unused_container(Inventory *inventory)
{
    Arena *scratch = &inventory->outbox->arena;
    size_t count = 1;
    ARRAY_EACH (Container *, container, inventory->containers)
        count += 1 + (*container)->stacks.count;
    bool *taken = ARENA_ARRAY(scratch, bool, count);
    ARRAY_EACH (Container *, container, inventory->containers) {
        if ((*container)->stacks.count)
            note_taken((*container)->name, taken, count);
        ARRAY_EACH (const ItemStack, stack, (*container)->stacks)
            note_taken(stack->contents, taken, count);
    }
    size_t first = 0;
    while (taken[first])
        first++;
    return inventory_container(inventory, NULL,
                               arena_format(scratch, NAME_PREFIX "%zu", first + 1));
}

/* One bag of a stack becomes a stack of its own, ahead of the rest. */
static Refusal give_contents(Player *player, Held held)
{
    Inventory *inventory = &player->session->inventory;
    if (depth_of(inventory, held.container) == MAX_BAG_DEPTH)
        return TOO_DEEP;
    if (held_stack(held)->count > 1) {
        if (inventory_is_full(held.container))
            return (Refusal){"full", "There is no room to take one off the stack."};
        Cause cause = player_cause(player, "split");
        inventory_insert(inventory, held.container, held.index,
                         inventory_take(inventory, held.container, held.index, 1, cause), cause);
    }
    held_stack(held)->contents = unused_container(inventory)->name;
    inventory_touch(inventory, held.container);
    return ACCEPTED;
}

static Refusal open_bag(Player *player, Held held)
{
    if (held.item->container.locked && !access_has_key(player, held.item->container.key))
        return LOCKED;
    Refusal refusal = held_stack(held)->contents ? ACCEPTED : give_contents(player, held);
    if (refusal.reason)
        return refusal;
    Container *contents = contents_of(&player->session->inventory, held_stack(held));
    contents->capacity = held.item->container.max_slots;
    opened_begin_bag(player, held.item, contents);
    item_cue_asset(player->map, seat_entity(player->seat), held.item, "open_sound");
    return ACCEPTED;
}

const ItemRules BAG_RULES = {.use = open_bag};
