#include "server/sim/features/items/stacks.h"

#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/features/items/access.h"
#include "server/sim/features/items/bag.h"
#include "server/sim/features/items/essentials.h"
#include "server/sim/features/pickups/pickup.h"

#define NO_ROOM ((Refusal){"full", "There is no room for that."})
#define UNKNOWN_ITEM ((Refusal){"unknown_item", "This world no longer knows what that is."})

static Inventory *inventory_of(const Player *player)
{
    return &player->session->inventory;
}

static int32_t count_asked(const ItemRequest *request, Held held)
{
    return request->count ? request->count : held_stack(held)->count;
}

static ItemStack part_of(Held held, int32_t count)
{
    ItemStack part = *held_stack(held);
    part.count = count;
    return part;
}

static ItemStack take(Player *player, Held held, int32_t count, const char *reason)
{
    return inventory_take(inventory_of(player), held.container, held.index, count,
                          player_cause(player, reason));
}

static Refusal wear(Player *player, Held held, Container *slot)
{
    Inventory *inventory = inventory_of(player);
    if (!held.item || held.item->info.worn != where_worn(slot))
        return (Refusal){"wrong_slot", "That is not worn there."};
    Held old = {slot, 0, NULL};
    bool swaps = slot->stacks.count > 0;
    if (swaps && where_worn(held.container))
        return NO_ROOM;
    if (swaps && held_stack(held)->count > 1 &&
        !inventory_has_room(inventory, held.container, *held_stack(old)))
        return NO_ROOM;

    Cause cause = player_cause(player, "equip");
    ItemStack fresh = take(player, held, 1, cause.reason);
    if (swaps) {
        ItemStack removed = take(player, old, held_stack(old)->count, "unequip");
        inventory_add(inventory, held.container, removed, player_cause(player, "unequip"));
    }
    inventory_add(inventory, slot, fresh, cause);
    return ACCEPTED;
}

/* Money, key items and medals may lie in a chest, but belong to the party once they are taken. */
static bool is_for_the_party(const ItemDef *item)
{
    return item && (item->info.type == ITEM_KEY || item->info.type == ITEM_MEDAL ||
                    grant_is_money(item, item->info.type));
}

static Refusal hand_to_party(Player *player, Held held, int32_t count)
{
    Grant what = {held.item, held.item->info.type, NO_SLOT, .reason = "move",
                  .instance = part_of(held, count)};
    if (!grant(player, what))
        return NO_ROOM;
    take(player, held, count, what.reason);
    return ACCEPTED;
}

Refusal stacks_move(Player *player, Held held, int32_t count, Container *to)
{
    if (where_worn(to))
        return wear(player, held, to);
    if (to == bag_of(player) && is_for_the_party(held.item))
        return hand_to_party(player, held, count);
    Inventory *inventory = inventory_of(player);
    Refusal refusal = bag_may_go_into(inventory, held_stack(held), to);
    if (refusal.reason)
        return refusal;
    if (!inventory_has_room(inventory, to, part_of(held, count)))
        return NO_ROOM;
    Cause cause = player_cause(player, where_worn(held.container) ? "unequip" : "move");
    inventory_add(inventory, to, take(player, held, count, cause.reason), cause);
    return ACCEPTED;
}

static bool has_index(const Container *container, int32_t index)
{
    return index >= 0 && (size_t)index < container->stacks.count;
}

static Refusal reorder(Player *player, const ItemRequest *request, Held held)
{
    int32_t count = held_stack(held)->count;
    if (count_asked(request, held) != count)
        return (Refusal){"bad_count", "Split the stack to move a part of it."};
    if (!has_index(held.container, request->onto))
        return (Refusal){"bad_place", "There is no such place."};
    if ((size_t)request->onto == held.index)
        return (Refusal){"bad_place", "It is already there."};
    inventory_insert(inventory_of(player), held.container, (size_t)request->onto,
                     take(player, held, count, "move"), player_cause(player, "move"));
    return ACCEPTED;
}

static Refusal find_destination(Player *player, const ItemRequest *request, Container **to)
{
    return access_container(player, request->to ? request->to : request->from, to);
}

Refusal stacks_request_move(Player *player, const ItemRequest *request, Held held)
{
    Container *to;
    Refusal refusal = find_destination(player, request, &to);
    if (refusal.reason)
        return refusal;
    return to == held.container ? reorder(player, request, held)
                                : stacks_move(player, held, count_asked(request, held), to);
}

Refusal stacks_request_split(Player *player, const ItemRequest *request, Held held)
{
    if (count_asked(request, held) == held_stack(held)->count)
        return (Refusal){"bad_count", "A split must leave some behind."};
    if (inventory_is_full(held.container))
        return NO_ROOM;
    inventory_insert(inventory_of(player), held.container, held.index + 1,
                     take(player, held, request->count, "split"), player_cause(player, "split"));
    return ACCEPTED;
}

Refusal stacks_request_merge(Player *player, const ItemRequest *request, Held held)
{
    Held target = {.index = (size_t)request->onto};
    Refusal refusal = find_destination(player, request, &target.container);
    if (refusal.reason)
        return refusal;
    if (!held.item)
        return UNKNOWN_ITEM;
    if (!has_index(target.container, request->onto) || held_stack(target) == held_stack(held))
        return (Refusal){"bad_place", "There is no other stack there."};
    if (!stacks_are_alike(held_stack(held), held_stack(target)))
        return (Refusal){"not_alike", "Those do not go together."};
    Inventory *inventory = inventory_of(player);
    int32_t limit = where_worn(target.container) ? 1 : stack_limit(inventory, held_stack(held));
    int32_t count = clamp_int(limit - held_stack(target)->count, 0, held_stack(held)->count);
    if (count == 0)
        return (Refusal){"full", "That stack is full."};
    /* In this order, because taking all of a stack moves those behind it. */
    inventory_top_up(inventory, target.container, target.index, count,
                     player_cause(player, "merge"));
    take(player, held, count, "merge");
    return ACCEPTED;
}

Refusal stacks_request_drop(Player *player, const ItemRequest *request, Held held)
{
    if (!held.item)
        return UNKNOWN_ITEM;
    if (held.item->essential)
        return ESSENTIAL;
    if (inventory_holds_within(inventory_of(player), held_stack(held)))
        return (Refusal){"not_empty", "Empty the bag first."};
    int32_t count = count_asked(request, held);
    PickupDef what =
        pickup_def(held.item, is_for_the_party(held.item) ? held.item->info.type : ITEM_STANDARD);
    what.instance = part_of(held, count);
    if (!pickup_throw(player, what, player->body.facing, "drop"))
        return CROWDED;
    take(player, held, count, "drop");
    return ACCEPTED;
}
