#include "server/sim/grant.h"

#include "server/sim/player.h"

bool grant(Player *player, Grant what)
{
    Session *session = player->session;
    const ItemInfo *info = &what.item->info;
    Cause cause = player_cause(player, what.reason);
    Event event = {EVENT_COLLECTED, .collected = {player->name, info->id, info->name, what.type,
                                                  .slot = NO_SLOT, .entity = what.entity}};

    if (grant_is_money(what.item, what.type)) {
        event.collected.money =
            progress_add_money(&session->progress, info->money, info->id, cause);
    } else if (what.type == ITEM_BERRY) {
        event.collected.slot = what.berry_slot;
        if (!progress_find_berry(&session->progress, what.berry_slot, cause))
            return false;
    } else {
        Container *home = inventory_home(&session->inventory, player->name, what.type);
        if (inventory_is_full(&session->inventory, home))
            return false;
        inventory_add(&session->inventory, home, what.item, cause);
    }
    player->unsaved = true;
    outbox_announce(&session->outbox, session->seated, &event);
    return true;
}
