#include "server/sim/features/items/requests.h"

#include "server/sim/core/player.h"
#include "server/sim/features/items/access.h"
#include "server/sim/features/items/fixtures/chest.h"
#include "server/sim/features/items/fixtures/desk.h"
#include "server/sim/features/items/gear/weapon.h"
#include "server/sim/features/items/stacks.h"

typedef struct RequestRoute {
    ItemHandler handle;
    bool names_a_stack;
} RequestRoute;

static Refusal use(Player *player, const ItemRequest *request, Held held)
{
    (void)request;
    if (!held.item || !rules_of(held.item)->use)
        return (Refusal){"not_usable", "That cannot be used."};
    return rules_of(held.item)->use(player, held);
}

static const RequestRoute ROUTES[] = {
    [REQUEST_MOVE] = {stacks_request_move, true},   [REQUEST_SPLIT] = {stacks_request_split, true},
    [REQUEST_MERGE] = {stacks_request_merge, true}, [REQUEST_DROP] = {stacks_request_drop, true},
    [REQUEST_LOCK] = {chest_request_lock, false},   [REQUEST_USE] = {use, true},
    [REQUEST_ATTACK] = {weapon_attack, false},      [REQUEST_CLOSE] = {opened_request_close, false},
    [REQUEST_CRAFT] = {desk_craft, false},          [REQUEST_ADD_FUEL] = {desk_add_fuel, true},
};

static Refusal find_stack(Player *player, const ItemRequest *request, Held *held)
{
    Refusal refusal = access_container(player, request->from, &held->container);
    if (refusal.reason)
        return refusal;
    held->index = (size_t)request->index;
    const ItemStack *stack = held->index < held->container->stacks.count
                                 ? &held->container->stacks.items[held->index]
                                 : NULL;
    if (!stack || !text_equal(stack->item, request->item) ||
        (request->held && request->held != stack->count))
        return (Refusal){"stale", "That is no longer there."};
    if (request->count < 0 || request->count > stack->count)
        return (Refusal){"bad_count", "There are not that many."};
    held->item = world_item(player->session->world, stack->item);
    return ACCEPTED;
}

static Refusal carry_out(Player *player, const Request *request, RequestRoute route)
{
    if (request->item.serial != 0) {
        if (request->item.serial <= player->last_serial)
            return (Refusal){"repeated", "That was already asked."};
        player->last_serial = request->item.serial;
    }
    /* A menu is where most of these come from, so a pause does not count. */
    if (request->type != REQUEST_CLOSE && (player_locks(player) & ~LOCK_PAUSE))
        return (Refusal){"busy", "You are in the middle of something."};
    Held held = {0};
    Refusal refusal = route.names_a_stack ? find_stack(player, &request->item, &held) : ACCEPTED;
    return refusal.reason ? refusal : route.handle(player, &request->item, held);
}

void item_request(Player *player, const Request *request)
{
    if (request->type >= COUNT_OF(ROUTES) || !ROUTES[request->type].handle)
        return;
    Refusal refusal = carry_out(player, request, ROUTES[request->type]);
    if (refusal.reason)
        player_decline(player, request->type, refusal.reason, refusal.text);
}
