#include "server/host/access/tallies.h"

Tally *tallies_find(Tallies *tallies, Address address, uint64_t now_ms)
{
    Tally *spare = NULL;
    ARRAY_EACH (Tally, tally, *tallies) {
        if (address_shares_limits(tally->address, address))
            return tally;
        if (!tally->hashing && (!spare || tally->clear_ms < spare->clear_ms))
            spare = tally;
    }
    if (!spare || (spare->clear_ms > now_ms && tallies->count < MAX_TALLIES)) {
        ARRAY_PUSH(*tallies, (Tally){0});
        spare = &tallies->items[tallies->count - 1];
    }
    *spare = (Tally){.address = address};
    return spare;
}

bool tally_allows(const Tally *tally, Pace pace, uint64_t now_ms)
{
    return tally->clear_ms <= now_ms + (uint64_t)(pace.burst - 1) * pace.interval_ms;
}

void tally_charge(Tally *tally, Pace pace, uint64_t now_ms)
{
    if (tally->clear_ms < now_ms)
        tally->clear_ms = now_ms;
    tally->clear_ms += pace.interval_ms;
}
