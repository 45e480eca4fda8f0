#include "server/sim/core/grant.h"

#include "server/sim/core/player.h"

enum { MONEY_HUD_FRAMES = 150 };

static void show_money(const Player *player)
{
    player_show(player, "showmoney", MONEY_HUD_FRAMES, NULL);
}

bool grant(Player *player, Grant what)
{
    return grant_into(player, what, NULL);
}

bool grant_into(Player *player, Grant what, Container *container)
{
    Session *session = player->session;
    const ItemInfo *info = &what.item->info;
    ItemStack stack = what.instance.count ? what.instance : stack_of(what.item, 1, NULL);
    Cause cause = player_cause(player, what.reason);
    Event event = {EVENT_COLLECTED, .collected = {player->name, info->id, info->name, what.type,
                                                  .slot = NO_SLOT, .entity = what.entity}};

    if (grant_is_money(what.item, what.type)) {
        int32_t worth = clamp_int((int64_t)info->money * stack.count, 0, INT32_MAX);
        event.collected.money = progress_add_money(&session->progress, worth, info->id, cause);
        show_money(player);
    } else if (what.type == ITEM_BERRY) {
        event.collected.slot = what.berry_slot < FIRST_UNNUMBERED_SLOT ? what.berry_slot : NO_SLOT;
        if (!progress_find_berry(&session->progress, what.berry_slot, cause))
            return false;
    } else {
        Inventory *inventory = &session->inventory;
        Container *home =
            container ? container : inventory_home(inventory, player->name, what.type);
        if ((!container && !inventory_has_room(inventory, home, stack)) ||
            !inventory_add(inventory, home, stack, cause))
            return false;
    }
    event.collected.count = stack.count > 1 ? stack.count : 0;
    player->unsaved = true;
    outbox_announce(&session->outbox, session->seated, &event);
    return true;
}

void grant_anyway(Player *player, Grant what)
{
    Session *session = player->session;
    if (what.type == ITEM_BERRY)
        grant(player, what);
    else if (!grant_into(player, what,
                         inventory_home(&session->inventory, player->name, what.type)))
        outbox_warn(&session->outbox, "neither %s nor the map \"%s\" has room for a \"%s\"",
                    text_quote(player->name).text, player->map->def->id, what.item->info.id);
}

void grant_unplaced(Player *player, PickupDef what)
{
    grant_anyway(player,
                 (Grant){what.item, what.type, what.berry_slot, 0, "crowded", what.instance});
}

void grant_money(Player *player, int32_t amount, const char *reason)
{
    progress_add_money(&player->session->progress, amount, NULL, player_cause(player, reason));
    show_money(player);
}

void item_cue_asset(Map *map, int32_t entity, const ItemDef *item, const char *role)
{
    const char *chosen = NULL;
    uint32_t seen = 0;
    ARRAY_EACH (const Asset, asset, item->info.assets)
        if (text_equal(asset->role, role) &&
            (++seen == 1 || random_below(&map->session->random, seen) == 0))
            chosen = asset->name;
    if (chosen)
        map_announce(map, &(Event){EVENT_CUE, .cue = {role, entity, .text = chosen}});
}
