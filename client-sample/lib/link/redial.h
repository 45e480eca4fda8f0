/* Calling a server again and again on a spare link, until it answers.
 *
 * A silent server may be dead or only out of reach. So the old link stays open meanwhile, and with
 * it the player's seat and the events on their way. */
#pragma once

#include "client-sample/lib/link/link.h"

typedef struct Redial {
    Link link;
    bool active, answered;
    double answered_at;
    double next_call;
    int calls;     /* since the player last played */
    uint32_t dice; /* spreads the calls of those who lost the same server */
} Redial;

/* Mixes a text that tells this client from others into the jitter. */
void redial_seed(Redial *redial, const char *text);

/* Makes the calls that are due. Returns how many seconds ago one was answered, or else -1. */
double redial_update(Redial *redial, ENetAddress server, double now);

/* Hands over the link that was answered, and stops. */
Link redial_take(Redial *redial);

void redial_stop(Redial *redial);
