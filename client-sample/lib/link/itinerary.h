/* Where to call: each address of the invite's name in turn, or the server that a redirect names. */
#pragma once

#include "client-sample/lib/link/lookup.h"

typedef struct Itinerary {
    const char *name; /* HOST or HOST:PORT */
    uint32_t spread;  /* picks the address to start with */
    Lookup *lookup;   /* of the name, while that lasts */
    double next_lookup;
    Addresses named;
    ENetAddress played; /* where the player last did, if its port is not 0 */
    size_t turn;

    Lookup *referral;    /* of a redirect's address, while that lasts */
    int hops;            /* redirects since the last call to a candidate */
    ENetAddress current; /* of the link */
} Itinerary;

/* Those who name the same session start with the same server, which will often have it. */
void itinerary_start(Itinerary *itinerary, const char *name, const char *session);
void itinerary_free(Itinerary *itinerary);

/* Takes in what has been looked up. FOUND comes once, when `current` is to be called: at the start,
 * and after a redirect. FAILED means that the name has never had an address. */
LookupResult itinerary_poll(Itinerary *itinerary, Error *error);

/* Looks the name up again now and then, since servers come and go. */
void itinerary_refresh(Itinerary *itinerary, double now);

/* Starts to look up a redirect's address. False if it is NULL, or one hop too many. */
bool itinerary_follow(Itinerary *itinerary, const char *address);

/* The candidates are the name's addresses, and where the player last played. */
size_t itinerary_count(const Itinerary *itinerary);
ENetAddress itinerary_next(Itinerary *itinerary);

/* A candidate has answered, and is the last to be called again. */
void itinerary_arrive(Itinerary *itinerary, ENetAddress address);
void itinerary_note_playing(Itinerary *itinerary);

/* Gives up on `current` until the name is looked up again. False if that leaves it no address. */
bool itinerary_strike(Itinerary *itinerary);
