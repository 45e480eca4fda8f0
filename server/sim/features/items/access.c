#include "server/sim/features/items/access.h"

#include "server/sim/core/carried.h"
#include "server/sim/core/player.h"
#include "server/sim/features/items/opened.h"

Container *worn_by(const Player *player, Worn worn)
{
    return inventory_container(&player->session->inventory, player->name, WORN_NAMES[worn]);
}

Container *access_open_bag(const Player *player)
{
    Container *bag = opened_of(player)->bag;
    if (!bag)
        return NULL;
    const Container *outermost = inventory_outermost(&player->session->inventory, bag);
    return outermost == bag_of(player) || outermost == opened_chest(player) ? bag : NULL;
}

static Container *find_reachable(const Player *player, const char *name)
{
    if (text_equal(name, "bag"))
        return bag_of(player);
    for (Worn worn = WORN_WEAPON; worn < WORN_COUNT; worn++)
        if (text_equal(name, WORN_NAMES[worn]))
            return worn_by(player, worn);
    Container *chest = opened_chest(player);
    if (chest && text_equal(name, chest->name))
        return chest;
    /* The bags around an open one are open too. */
    Container *bag = access_open_bag(player);
    while (bag && !text_equal(name, bag->name))
        bag = inventory_holder(&player->session->inventory, bag);
    return bag;
}

Refusal access_container(Player *player, const char *name, Container **container)
{
    *container = find_reachable(player, name);
    return *container ? ACCEPTED : (Refusal){"not_open", "You do not have that open."};
}

Worn where_worn(const Container *container)
{
    for (Worn worn = WORN_WEAPON; container->player && worn < WORN_COUNT; worn++)
        if (text_equal(container->name, WORN_NAMES[worn]))
            return worn;
    return WORN_NOWHERE;
}

bool access_has_key(const Player *player, const ItemDef *key)
{
    if (key && is_corrected(player->session, CORRECTION_ABSENT_CARRIERS))
        return carried_count(player->session, player->name, key->info.id) > 0;
    const Container *keys = inventory_home(&player->session->inventory, player->name, ITEM_KEY);
    return key && (container_count(bag_of(player), key->info.id) > 0 ||
                   container_count(keys, key->info.id) > 0);
}
