#include "server/sim/items/fuel.h"

#include "server/sim/items/object.h"
#include "server/sim/player.h"

/* What a fire holds, leaving aside anything that the world no longer has as a fuel. */
typedef struct Stock {
    int64_t units, frames;
    const ItemDef *burning; /* NULL if there are no units */
    size_t index;           /* of that stack */
} Stock;

static Stock take_stock(const Entity *desk)
{
    const Container *fuel = desk->desk.fuel;
    Stock stock = {0};
    for (size_t i = 0; fuel && i < fuel->stacks.count; i++) {
        const ItemStack *stack = &fuel->stacks.items[i];
        const ItemDef *item = world_item(desk->stage->session->world, stack->item);
        if (!item || item->data != DATA_FUEL)
            continue;
        if (!stock.burning)
            stock = (Stock){.burning = item, .index = i};
        stock.units += stack->count;
        stock.frames += (int64_t)stack->count * item->material.burn_frames;
    }
    return stock;
}

static int64_t now(const Entity *desk)
{
    return desk->stage->session->outbox.frame;
}

Fire fuel_left(const Entity *desk)
{
    int64_t units = take_stock(desk).units;
    return (Fire){clamp_int(units, 0, INT32_MAX),
                  units ? clamp_int(object_record(desk).until - now(desk), 0, INT32_MAX) : 0};
}

static void announce(const Entity *desk, FuelChange change, const char *item, int32_t count)
{
    stage_announce(desk->stage,
                   &(Event){EVENT_FUEL, .fuel = {desk->id, change, item, count, fuel_left(desk)}});
}

/* Makes the entity agree with its container and with the frame at which the fire goes out. */
static Stock take_up(Entity *desk, int64_t until)
{
    Stock stock = take_stock(desk);
    if (stock.burning) {
        desk->desk.unit_ends_at = until - stock.frames + stock.burning->material.burn_frames;
        desk->marks &= ~MARK_INERT;
        entity_wake(desk);
    } else {
        desk->marks |= MARK_INERT;
    }
    return stock;
}

static void save(Entity *desk, int64_t until)
{
    ObjectRecord record = object_record(desk);
    record.remaining = clamp_int(take_up(desk, until).units, 0, INT32_MAX);
    record.until = record.remaining ? until : 0;
    object_save(desk, record);
}

void fuel_burn(Entity *desk)
{
    while (desk->desk.fuel && !fuel_is_out(desk) && now(desk) >= desk->desk.unit_ends_at) {
        Stock stock = take_stock(desk);
        if (!stock.burning)
            return;
        int64_t due =
            1 + (now(desk) - desk->desk.unit_ends_at) / stock.burning->material.burn_frames;
        int32_t count = clamp_int(due, 1, desk->desk.fuel->stacks.items[stock.index].count);
        inventory_take(&desk->stage->session->inventory, desk->desk.fuel, stock.index, count,
                       (Cause){.reason = "burnt"});
        save(desk, object_record(desk).until);
        announce(desk, FUEL_CONSUMED, stock.burning->info.id, count);
        if (fuel_is_out(desk))
            announce(desk, FUEL_DEPLETED, NULL, 0);
    }
}

void fuel_load(Entity *desk)
{
    Session *session = desk->stage->session;
    if (!desk->def->object.item->desk.needs_fuel)
        return;
    const char *name = arena_format(&session->outbox.arena, "%s/%s/fuel", desk->stage->map->id,
                                    desk->def->object.id);
    desk->desk.fuel = inventory_container(&session->inventory, NULL, name);
    take_up(desk, object_record(desk).until);
    fuel_burn(desk);
}

Refusal fuel_add(Entity *desk, Player *player, Held held, int32_t count)
{
    Inventory *inventory = &player->session->inventory;
    const ItemDef *wanted = desk->def->object.item->desk.fuel;
    if (!desk->desk.fuel)
        return (Refusal){"needs_no_fuel", "This needs no fuel."};
    if (!held.item || held.item->data != DATA_FUEL || (wanted && held.item != wanted))
        return (Refusal){"wrong_fuel", "That does not burn here."};
    ItemStack added = held.container->stacks.items[held.index];
    added.count = count ? count : added.count;
    Cause cause = player_cause(player, "fuel");
    if (take_stock(desk).units + added.count > MAX_FUEL_UNITS ||
        !inventory_add(inventory, desk->desk.fuel, added, cause))
        return (Refusal){"full", "The fire cannot hold that much."};
    inventory_take(inventory, held.container, held.index, added.count, cause);

    bool lighting = fuel_is_out(desk);
    int64_t from = lighting ? now(desk) : object_record(desk).until;
    save(desk, from + (int64_t)added.count * held.item->material.burn_frames);
    announce(desk, FUEL_ADDED, added.item, added.count);
    object_cue(desk, "add_fuel_sound");
    if (lighting)
        object_cue(desk, "active_sound");
    return ACCEPTED;
}
