#include "tests/rules/goods.h"

#include "server/sim/core/inventory.h"

void give_made_of(Guest *guest, const char *item, int count, const char *material)
{
    Game *game = guest->game;
    const ItemDef *def = world_item(game->world, item);
    const ItemDef *made_of = material ? world_item(game->world, material) : NULL;
    assert_true(def && (made_of || !material));
    outbox_begin(&game->session->outbox);
    assert_true(inventory_add(&game->session->inventory, container_named(guest, "bag"),
                              stack_of(def, count, made_of), (Cause){guest->name, "test"}));
    game->session->outbox.frame--; /* the step below begins the same frame */
    run(game, 1);
}

void give(Guest *guest, const char *item, int count)
{
    give_made_of(guest, item, count, NULL);
}

Container *container_named(const Guest *guest, const char *name)
{
    bool own = text_equal(name, "bag");
    for (Worn worn = WORN_WEAPON; worn < WORN_COUNT; worn++)
        own |= text_equal(name, WORN_NAMES[worn]);
    return inventory_container(&guest->game->session->inventory, own ? guest->name : NULL, name);
}

static int index_in(const Guest *guest, const char *container, const char *item)
{
    int index = container_find(container_named(guest, container), item);
    if (index < 0)
        fail_msg("%s holds no %s", container, item);
    return index;
}

ItemStack *stack_in(const Guest *guest, const char *container, const char *item)
{
    return &container_named(guest, container)->stacks.items[index_in(guest, container, item)];
}

Request about(const Guest *guest, RequestType type, const char *from, const char *item)
{
    return (Request){type,
                     .item = {.from = from, .index = index_in(guest, from, item), .item = item}};
}

static const char *verdict(const Guest *guest, int declined_before)
{
    if (count_events(guest, EVENT_DECLINED) == declined_before)
        return "ok";
    const Event *declined = last_event(guest, EVENT_DECLINED);
    assert_true(declined->declined.text && *declined->declined.text);
    return declined->declined.reason;
}

const char *attempt(Guest *guest, Request request)
{
    int declined = count_events(guest, EVENT_DECLINED);
    size_t rows = guest->game->ledger.count;
    ask(guest, request);
    const char *reason = verdict(guest, declined);
    if (!text_equal(reason, "ok"))
        assert_int_equal(guest->game->ledger.count, rows);
    return reason;
}

const char *move_item(Guest *guest, const char *from, const char *item, int count, const char *to)
{
    Request request = about(guest, REQUEST_MOVE, from, item);
    request.item.count = count;
    request.item.to = to;
    return attempt(guest, request);
}

const char *attempt_interact(Guest *guest)
{
    int declined = count_events(guest, EVENT_DECLINED);
    press(guest, BUTTON_INTERACT);
    run(guest->game, 1);
    return verdict(guest, declined);
}
