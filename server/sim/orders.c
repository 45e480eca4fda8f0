#include "server/sim/orders.h"

#include "server/sim/core/grant.h"
#include "server/sim/core/party.h"
#include "server/sim/core/teleport.h"

#define REASON "admin"
#define F(...) FIELD(Order, __VA_ARGS__)

/* clang-format off */
static const ShapeCase CASES[] = {
    [ORDER_UNKNOWN] = {"unknown", NULL},
    [ORDER_SET_FLAG] = {"set_flag", FIELDS(
        F(flag.slot, "slot", FIELD_INT),
        F(flag.on, "on", FIELD_BOOL),
        F(flag.name, "name", FIELD_TEXT))},
    [ORDER_SET_VARIABLE] = {"set_variable", FIELDS(
        F(flag.slot, "slot", FIELD_INT),
        F(flag.value, "value", FIELD_INT),
        F(flag.name, "name", FIELD_TEXT))},
    [ORDER_GIVE_ITEM] = {"give_item", FIELDS(
        F(item.id, "item", FIELD_TEXT),
        F(item.count, "count", FIELD_INT))},
    [ORDER_GIVE_MONEY] = {"give_money", FIELDS(
        F(money, "amount", FIELD_INT))},
    [ORDER_TELEPORT] = {"teleport", FIELDS(
        F(teleport.map, "map", FIELD_TEXT),
        F(teleport.has_position, "has_position", FIELD_BOOL),
        F(teleport.position, "position", FIELD_VEC))},
    [ORDER_ADJOURN] = {"adjourn", NULL},
    [ORDER_RESUME] = {"resume", FIELDS(
        F(resume.seat, "seat", FIELD_INT),
        F(resume.visit, "visit", FIELD_INT),
        F(resume.paused, "paused", FIELD_BOOL))},
};

const Shape ORDER_SHAPE = {
    .size = sizeof(Order),
    .fields = FIELDS(F(player, "player", FIELD_TEXT)),
    .cases = CASES,
    .case_count = sizeof CASES / sizeof *CASES,
};
/* clang-format on */

#define REFUSE(session, ...) arena_format(&(session)->outbox.arena, __VA_ARGS__)

static Player *find_seated(const Session *session, const char *name)
{
    for (SeatSet left = session->seated; left;) {
        Player *player = take_player(session, &left);
        if (text_equal(player->name, name))
            return player;
    }
    return NULL;
}

/* Finds the slot that an order names, or returns why not. */
static const char *find_slot(Session *session, const Order *order, SlotKind kind, int32_t *slot)
{
    const SlotNames *names = &session->world->names;
    int32_t size = world_numbered_slots(session->world, kind);
    Error error;
    *slot = order->flag.slot;
    if (!order->flag.name && (*slot < 0 || *slot >= size))
        return REFUSE(session, "there is no %s %d: this world's are 0 to %d", SLOT_NOUNS[kind],
                      *slot, size - 1);
    if (!order->flag.name || slot_find_saved(names, kind, order->flag.name, slot))
        return NULL;
    slot_unknown(names, kind, order->flag.name, &error);
    return REFUSE(session, "%s", error.message);
}

static const char *set_slot(Session *session, const Order *order, SlotKind kind)
{
    int32_t slot = NO_SLOT;
    const char *refusal = find_slot(session, order, kind, &slot);
    if (refusal)
        return refusal;
    if (kind == SLOT_VARIABLE && slot < SCRATCH_SLOTS)
        return "variables 0 and 1 are each player's own, and are not saved";
    Arena *arena = &session->outbox.arena;
    LedgerEntry entry = {.kind = SLOT_KIND_NAMES[kind], .reason = REASON};
    entry.item = slot < FIRST_UNNUMBERED_SLOT ? arena_format(arena, "%d", slot)
                                              : slot_name(&session->world->names, kind, slot);
    if (kind == SLOT_FLAG) {
        progress_set_flag(&session->progress, slot, order->flag.on);
        entry.container = order->flag.on ? "on" : "off";
    } else {
        progress_set_flagvar(&session->progress, slot, order->flag.value);
        entry.container = arena_format(arena, "%d", order->flag.value);
    }
    outbox_account(&session->outbox, entry);
    return NULL;
}

static const char *give_money(Session *session, int64_t amount, const char *item, const char *to)
{
    int32_t held = session->progress.money;
    int32_t limit = session->world->sizes.money;
    if (held + amount < 0 || (amount > 0 && held + amount > limit))
        return REFUSE(session, "the party has %d money, and can have 0 to %d", held, limit);
    progress_add_money(&session->progress, (int32_t)amount, item, (Cause){to, REASON});
    return NULL;
}

static const char *give_item(Session *session, const PlayerRecord *member, const Order *order)
{
    const ItemDef *item = order->item.id ? world_item(session->world, order->item.id) : NULL;
    int32_t count = order->item.count;
    if (!item)
        return REFUSE(session, "this world has no item '%s'", order->item.id ? order->item.id : "");
    if (count < 1)
        return "the count must be at least 1";
    ItemType type = item->info.type;
    if (type == ITEM_BERRY)
        return "a crystal berry belongs to its place in the world, and cannot be given";
    if (grant_is_money(item, type))
        return give_money(session, (int64_t)item->info.money * count, item->info.id, member->name);

    Inventory *inventory = &session->inventory;
    Container *home = inventory_home(inventory, member->name, type);
    ItemStack stack = stack_of(item, count, NULL);
    Player *player = find_seated(session, member->name);
    bool given = player ? grant(player, (Grant){item, type, .reason = REASON, .instance = stack})
                        : inventory_has_room(inventory, home, stack) &&
                              inventory_add(inventory, home, stack, (Cause){member->name, REASON});
    return given ? NULL : REFUSE(session, "%s has no room for that", text_quote(member->name).text);
}

static void move_absent(Session *session, PlayerRecord *member, const MapDef *map, Vec3 position)
{
    member->map = map->id;
    member->position = member->respawn = member->entrance = position;
    member->inside = INSIDE_OUTDOORS;
    outbox_save(&session->outbox, &(SaveRecord){RECORD_PLAYER, .player = *member});
}

static const char *teleport(Session *session, PlayerRecord *member, const Order *order)
{
    const char *id = order->teleport.map ? order->teleport.map : "";
    const MapDef *map = world_map(session->world, id);
    if (!map)
        return REFUSE(session, "this world has no map '%s'", id);
    const Vec3 *position = order->teleport.has_position ? &order->teleport.position : NULL;
    if (position && position->y < map->y_limit)
        return "that is below the bottom of the map";
    Player *player = find_seated(session, member->name);
    if (player) {
        party_settle(player);
        player_teleport(player, map, position);
    } else {
        move_absent(session, member, map, position ? *position : place_entry_point(session, map));
    }
    outbox_account(&session->outbox,
                   (LedgerEntry){member->name, "teleport", map->id, .reason = REASON});
    return NULL;
}

static const char *obey_for_member(Session *session, const Order *order)
{
    PlayerRecord *member = party_member(session, order->player);
    if (!member)
        return REFUSE(session, "nobody called %s has played in this session",
                      text_quote(order->player ? order->player : "").text);
    return order->type == ORDER_TELEPORT ? teleport(session, member, order)
                                         : give_item(session, member, order);
}

static const char *adjourn(Session *session)
{
    for (SeatSet left = session->seated; left;) {
        Player *player = take_player(session, &left);
        party_settle(player);
        player->unsaved = true;
    }
    return NULL;
}

static const char *resume(Session *session, const Order *order)
{
    int32_t seat = order->resume.seat;
    if (!order->player || seat < 0 || seat >= MAX_SEATS || session->seats[seat])
        return "that seat cannot be taken";
    party_resume(session, seat, order->player, order->resume.visit);
    session->seats[seat]->paused = order->resume.paused;
    return NULL;
}

const char *order_obey(Session *session, const Order *order)
{
    switch (order->type) {
    case ORDER_SET_FLAG:
        return set_slot(session, order, SLOT_FLAG);
    case ORDER_SET_VARIABLE:
        return set_slot(session, order, SLOT_VARIABLE);
    case ORDER_GIVE_MONEY:
        return give_money(session, order->money, NULL, NULL);
    case ORDER_GIVE_ITEM:
    case ORDER_TELEPORT:
        return obey_for_member(session, order);
    case ORDER_ADJOURN:
        return adjourn(session);
    case ORDER_RESUME:
        return resume(session, order);
    case ORDER_UNKNOWN:
        break;
    }
    return "this server does not know that order";
}
