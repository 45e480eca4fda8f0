#include "client-sample/lib/link/itinerary.h"

#include <string.h>

enum { MAX_HOPS = 4, SECONDS_BETWEEN_LOOKUPS = 5 };

void itinerary_start(Itinerary *itinerary, const char *name, const char *session)
{
    *itinerary = (Itinerary){.name = name, .lookup = lookup_start(name)};
    for (; *session; session++)
        itinerary->spread = (itinerary->spread ^ (uint8_t)*session) * 2654435761U;
    itinerary->spread >>= 16;
}

static void finish(Lookup **lookup)
{
    lookup_free(*lookup);
    *lookup = NULL;
}

void itinerary_free(Itinerary *itinerary)
{
    finish(&itinerary->lookup);
    finish(&itinerary->referral);
}

static bool is_same(ENetAddress a, ENetAddress b)
{
    return a.host == b.host && a.port == b.port;
}

/* Its place among the name's addresses, or else their count. */
static size_t find(const Itinerary *itinerary, ENetAddress address)
{
    size_t index = 0;
    while (index < itinerary->named.count && !is_same(itinerary->named.items[index], address))
        index++;
    return index;
}

static LookupResult poll_name(Itinerary *itinerary, Error *error)
{
    bool first = itinerary->named.count == 0;
    LookupResult result = lookup_poll(itinerary->lookup, &itinerary->named, error);
    if (result != LOOKUP_PENDING)
        finish(&itinerary->lookup);
    if (first && result == LOOKUP_FOUND)
        itinerary_arrive(itinerary,
                         itinerary->named.items[itinerary->spread % itinerary->named.count]);
    return first ? result : LOOKUP_PENDING;
}

/* An address that cannot be found is like one that does not answer. */
static LookupResult poll_referral(Itinerary *itinerary)
{
    Addresses found;
    LookupResult result = lookup_poll(itinerary->referral, &found, &(Error){0});
    if (result != LOOKUP_PENDING)
        finish(&itinerary->referral);
    if (result != LOOKUP_FOUND)
        return LOOKUP_PENDING;
    itinerary->current = found.items[0];
    return LOOKUP_FOUND;
}

LookupResult itinerary_poll(Itinerary *itinerary, Error *error)
{
    LookupResult result = itinerary->lookup ? poll_name(itinerary, error) : LOOKUP_PENDING;
    return itinerary->referral ? poll_referral(itinerary) : result;
}

void itinerary_refresh(Itinerary *itinerary, double now)
{
    if (itinerary->lookup || now < itinerary->next_lookup)
        return;
    itinerary->lookup = lookup_start(itinerary->name);
    itinerary->next_lookup = now + SECONDS_BETWEEN_LOOKUPS;
}

bool itinerary_follow(Itinerary *itinerary, const char *address)
{
    if (!address || itinerary->hops == MAX_HOPS)
        return false;
    itinerary->hops++;
    finish(&itinerary->referral);
    itinerary->referral = lookup_start(address);
    return true;
}

size_t itinerary_count(const Itinerary *itinerary)
{
    bool unnamed =
        itinerary->played.port != 0 && find(itinerary, itinerary->played) == itinerary->named.count;
    return itinerary->named.count + unnamed;
}

ENetAddress itinerary_next(Itinerary *itinerary)
{
    size_t index = itinerary->turn++ % itinerary_count(itinerary);
    return index < itinerary->named.count ? itinerary->named.items[index] : itinerary->played;
}

void itinerary_arrive(Itinerary *itinerary, ENetAddress address)
{
    finish(&itinerary->referral);
    itinerary->hops = 0;
    itinerary->current = address;
    itinerary->turn = find(itinerary, address) + 1;
}

void itinerary_note_playing(Itinerary *itinerary)
{
    itinerary->played = itinerary->current;
    itinerary_arrive(itinerary, itinerary->current);
}

bool itinerary_strike(Itinerary *itinerary)
{
    Addresses *named = &itinerary->named;
    size_t index = find(itinerary, itinerary->current);
    if (is_same(itinerary->played, itinerary->current))
        itinerary->played = (ENetAddress){0};
    if (index == named->count)
        return true;
    if (named->count == 1)
        return false;
    named->count--;
    memmove(&named->items[index], &named->items[index + 1],
            (named->count - index) * sizeof *named->items);
    itinerary->turn = index;
    return true;
}
