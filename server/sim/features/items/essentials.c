#include "server/sim/features/items/essentials.h"

#include "server/sim/core/carried.h"
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"

static void empty_out(Container *container, Player *heir)
{
    Session *session = heir->session;
    for (size_t i = container->stacks.count; i-- > 0;) {
        ItemStack stack = container->stacks.items[i];
        const ItemDef *item = world_item(session->world, stack.item);
        if (!item || !item->essential || !carried_by_absentee(session, container))
            continue;
        Grant what = {item, ITEM_STANDARD, NO_SLOT, .reason = "handover", .instance = stack};
        if (grant_into(heir, what, bag_of(heir)))
            inventory_take(&session->inventory, container, i, stack.count,
                           player_cause(heir, what.reason));
    }
}

void essentials_hand_over(Session *session)
{
    SeatSet seats = session->seated;
    Player *heir = seats ? take_player(session, &seats) : NULL;
    /* By index, since the heir's bag may be new. */
    for (size_t i = 0; heir && i < session->inventory.containers.count; i++)
        empty_out(session->inventory.containers.items[i], heir);
}
