/* A player who joins, encrypted and signed, and takes in all that they are sent, but builds no
 * scene from it. Whole clients on one core would take longer over that than the server does. */
#pragma once

#include "client-sample/lib/link/link.h"

typedef struct Joiner {
    Link link;
    long session, seat;
    int32_t entity;
    bool described, shown; /* they have had their own entity, which follows the map; a snapshot */
} Joiner;

/* Calls a port of loopback, or ends the program. */
void joiner_start(Joiner *joiner, int64_t port, long session, long seat);

/* Whether they could play now. */
bool joiner_update(Joiner *joiner);
