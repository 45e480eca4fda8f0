#include "server/sim/core/carried.h"

/* NULL if nobody carries it. */
static const char *carrier_of(const Session *session, Container *container)
{
    return container->player ? container->player
                             : inventory_outermost(&session->inventory, container)->player;
}

bool carried_by_absentee(const Session *session, Container *container)
{
    const char *carrier = carrier_of(session, container);
    if (!carrier || !is_corrected(session, CORRECTION_ABSENT_CARRIERS))
        return false;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (session->seats[seat] && text_equal(session->seats[seat]->name, carrier))
            return false;
    return true;
}

static bool counts_for(const Session *session, Container *container, const char *player)
{
    const char *carrier = carrier_of(session, container);
    if (!carrier)
        return text_equal(container->name, "key") || text_equal(container->name, "medal");
    return !player || text_equal(carrier, player) || carried_by_absentee(session, container);
}

int64_t carried_count(const Session *session, const char *player, const char *item)
{
    int64_t total = 0;
    ARRAY_EACH (Container *const, container, session->inventory.containers) {
        int64_t count = 0;
        ARRAY_EACH (const ItemStack, stack, (*container)->stacks)
            count += text_equal_loosely(stack->item, item) ? stack->count : 0;
        total += count && counts_for(session, *container, player) ? count : 0;
    }
    return total;
}

Container *carried_find(const Player *player, const char *item)
{
    const Session *session = player->session;
    Container *borrowed = NULL;
    ARRAY_EACH (Container *const, container, session->inventory.containers) {
        if (container_find(*container, item) < 0)
            continue;
        if (text_equal(carrier_of(session, *container), player->name))
            return *container;
        if (!borrowed && carried_by_absentee(session, *container))
            borrowed = *container;
    }
    return borrowed;
}
