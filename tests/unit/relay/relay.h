/* A UDP relay on loopback that delays, loses, repeats and reorders datagrams as its seed decides.
 */
#pragma once

#include <enet/enet.h>
#include <stdbool.h>

#include "base/memory.h"

/* Each applies in both directions. */
typedef struct Weather {
    int delay_ms, jitter_ms; /* the delay varies by up to the jitter either way, which reorders */
    int loss_percent, duplicate_percent;
    size_t largest; /* longer datagrams are dropped; 0 is no limit */
    bool blackout;
} Weather;

typedef struct Relay {
    Weather weather;
    uint64_t dice;
    ENetSocket front;
    ENetAddress address, server;
    ARRAY(struct Route) routes;
    ARRAY(struct Parcel) parcels;
    int passed, lost, duplicated, oversized;
} Relay;

/* A seeded number from 0 up to `limit`. */
int dice_roll(uint64_t *dice, int limit);

/* A socket that does not block, on a free port of loopback. */
ENetSocket loopback_socket(ENetAddress *bound);

Relay relay_open(uint16_t server_port, uint64_t seed);
void relay_close(Relay *relay);

/* Takes in what has arrived, and sends on what is due. */
void relay_run(Relay *relay, uint64_t now_ms);
