/* Calling an itinerary's servers again and again on spare links, until one answers.
 *
 * A silent server may be dead or only out of reach. So the old link stays open meanwhile, and with
 * it the player's seat and the events on their way. */
#pragma once

#include "client-sample/lib/link/itinerary.h"
#include "client-sample/lib/link/link.h"

typedef struct Redial {
    ARRAY(Link) links; /* one for each candidate, so that a slow one can still answer */
    size_t latest;     /* the link of the last call, or of the one that was answered */
    bool active, answered;
    double answered_at;
    double next_call;
    size_t calls;  /* since the player last played */
    int rounds;    /* of calls to every candidate, likewise */
    uint32_t dice; /* spreads the calls of those who lost the same server */
} Redial;

/* Mixes a text that tells this client from others into the jitter. */
void redial_seed(Redial *redial, const char *text);

/* Makes the calls that are due. Returns how many seconds ago one was answered, or else -1. */
double redial_update(Redial *redial, Itinerary *itinerary, double now);

/* Hands over the link that was answered, and stops. */
Link redial_take(Redial *redial, Itinerary *itinerary);

/* A fleet has answered that the session is on the move, so there is no need to call less often. */
void redial_keep_pace(Redial *redial);

/* The player plays: the next loss starts afresh. */
void redial_reset(Redial *redial);

/* That of the latest call, or NULL. */
const ENetHost *redial_host(const Redial *redial);

void redial_stop(Redial *redial);
