#include "server/sim/items/access.h"

#include "server/sim/player.h"

Container *bag_of(const Player *player)
{
    return inventory_home(&player->session->inventory, player->name, ITEM_STANDARD);
}

Container *worn_by(const Player *player, Worn worn)
{
    return inventory_container(&player->session->inventory, player->name, WORN_NAMES[worn]);
}

Refusal access_container(Player *player, const char *name, Container **container)
{
    *container = text_equal(name, "bag") ? bag_of(player) : NULL;
    for (Worn worn = WORN_WEAPON; worn < WORN_COUNT; worn++)
        if (text_equal(name, WORN_NAMES[worn]))
            *container = worn_by(player, worn);
    return *container ? ACCEPTED : (Refusal){"not_open", "You do not have that open."};
}
