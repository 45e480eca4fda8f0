/* What a trade must know first. content/script/shop.c lowers the rest of a shop to script. */
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/script/commands.h"

/* Ids in queries ignore case, but are mostly spelt exactly. */
static const ItemDef *item_named(const World *world, const char *id)
{
    const ItemDef *exact = world_item(world, id);
    if (exact)
        return exact;
    ARRAY_EACH (const ItemDef, item, world->items)
        if (text_equal_loosely(item->info.id, id))
            return item;
    return NULL;
}

/* Where the player keeps such an item. NULL if nowhere, or if there is no player. */
static Container *home_of(const Run *run, const ItemDef *item)
{
    return run->player && item && item->info.type != ITEM_BERRY
               ? inventory_home(&run->session->inventory, run->player->name, item->info.type)
               : NULL;
}

static bool has_room(const Run *run, const Term *term)
{
    const ItemDef *item = item_named(run->session->world, term->arguments[0].text);
    const Container *home = home_of(run, item);
    int32_t count = term->argument_count > 1 ? number_at(run, term, 1) : 1;
    return home && inventory_has_room(&run->session->inventory, home, stack_of(item, count, NULL));
}

static bool has_at_hand(const Run *run, const Term *term)
{
    const ItemDef *item = item_named(run->session->world, term->arguments[0].text);
    const Container *home = home_of(run, item);
    return home && container_find(home, item->info.id) >= 0;
}

static const TermForm TERMS[] = {
    {"HAS_ROOM", "id [count]", "<item_id>,<amount>?", has_room, .reads = FACT_ITEM},
    {"AT_HAND", "id", "<item_id>", has_at_hand, .reads = FACT_ITEM, .means = MEANS_WITHIN},
    {0},
};

Feature SHOPS_FEATURE = {.terms = TERMS};
