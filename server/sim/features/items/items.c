/* The feature's table, and its requests. Each is checked in full before it changes anything, so it
 * is either done, within one step and so one transaction, or declined with a reason. */
#include "server/sim/core/layouts.h"
#include "server/sim/core/player.h"
#include "server/sim/features/items/access.h"
#include "server/sim/features/items/essentials.h"
#include "server/sim/features/items/fixtures/chest.h"
#include "server/sim/features/items/fixtures/desk.h"
#include "server/sim/features/items/fixtures/object.h"
#include "server/sim/features/items/gear/equipment.h"
#include "server/sim/features/items/gear/weapon.h"
#include "server/sim/features/items/objects.h"
#include "server/sim/features/items/opened.h"
#include "server/sim/features/items/stacks.h"

typedef struct RequestRoute {
    /* `held` is the stack that the request names, if its type names one. */
    Refusal (*handle)(Player *player, const ItemRequest *request, Held held);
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
        if (request->item.serial <= items_of(player)->last_serial)
            return (Refusal){"repeated", "That was already asked."};
        items_of(player)->last_serial = request->item.serial;
    }
    /* A menu is where most of these come from, so a pause does not count. */
    if (request->type != REQUEST_CLOSE && (player_locks(player) & ~LOCK_PAUSE))
        return (Refusal){"busy", "You are in the middle of something."};
    Held held = {0};
    Refusal refusal = route.names_a_stack ? find_stack(player, &request->item, &held) : ACCEPTED;
    return refusal.reason ? refusal : route.handle(player, &request->item, held);
}

static void item_request(Player *player, const Request *request)
{
    if (request->type >= COUNT_OF(ROUTES) || !ROUTES[request->type].handle)
        return;
    Refusal refusal = carry_out(player, request, ROUTES[request->type]);
    if (refusal.reason)
        player_decline(player, request->type, refusal.reason, refusal.text);
}

static void note_arrival(Player *player, const PlayerRecord *saved)
{
    (void)saved;
    session_items(player->session)->party_changed = true;
}

static void leave(Player *player)
{
    opened_close(player);
    session_items(player->session)->party_changed = true;
}

static void end_step(Session *session)
{
    if (session_items(session)->party_changed)
        essentials_hand_over(session);
    session_items(session)->party_changed = false;
    equipment_show_changes(session);
}

/* clang-format off */
static LAYOUT(session_items_layout, SessionItems,
    ARRAY_MEMBER(objects, UNSHOWN), MEMBER(texts), MEMBER(party_changed));

static LAYOUT(worn_layout, WornItem, MEMBER(slot), MEMBER(item), MEMBER(color));

static LAYOUT(player_items_layout, PlayerItems,
    MEMBER(opened.entity, LINK(entity_name)), MEMBER(opened.bag, LINK(container_name)),
    MEMBER(opened.bag_item, DEFINITION(item_name)), MEMBER(opened.inside),
    MEMBERS(shown, STRUCT(worn_layout)), MEMBER(last_serial));
/* clang-format on */

Feature ITEMS_FEATURE = {
    .parts = {[OF_SESSION] = session_items_layout, [OF_PLAYER] = player_items_layout},
    .behaviours = BEHAVIOURS(&OBJECT_BEHAVIOUR),
    .on = {.restore = objects_restore,
           .restored = objects_report_strays,
           .list = objects_list,
           .step_ending = end_step,
           .load_player = equipment_load,
           .joined = note_arrival,
           .leaving = leave,
           .settle = opened_close,
           .step_player = opened_check,
           .request = item_request,
           .describe = equipment_describe,
           .absorb = equipment_absorb},
};
