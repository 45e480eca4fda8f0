/* A transport on loopback with a clock that the test owns, and raw ENet clients to talk to it. */
#pragma once

#include "protocol/wire/snapshot.h"
#include "server/net/enet/internals.h"
#include "server/net/transport.h"
#include "tests/test.h"

typedef struct Client {
    ENetHost *host;
    ENetPeer *peer;
    bool frozen; /* neither sends nor reads */
    bool connected, disconnected;
    uint32_t disconnect_data;
    int events, snapshots;
    Event last_event;
    Arena arena;
    SnapshotHistory history;
    const View *view;

    /* The server's side of it. */
    Connection *connection;
    int requests;
    char lost[32];
} Client;

typedef struct Rig {
    Transport *transport;
    EnetLink *enet;
    Link *memory;
    Log log;
    uint64_t now_ms;
    int joins;
    Client *joining; /* whom the listener adopts and admits next */
    Client clients[16];
    size_t client_count;
} Rig;

Rig *rig_open(int max_players);
void rig_close(Rig *rig);

/* Services every client and the transport once. The rig's clock stands still. */
void rig_pump(Rig *rig);

/* The bound is only there to fail a test that would otherwise hang. */
#define PUMP_UNTIL(rig, condition)                          \
    for (uint32_t began = enet_time_get(); !(condition);) { \
        assert_true(enet_time_get() - began < 60 * 1000);   \
        rig_pump(rig);                                      \
    }

Client *rig_connect(Rig *rig, size_t channels);
Client *rig_join(Rig *rig, const char *player);

void client_send(Client *client, uint8_t channel, const void *bytes, size_t size);
void client_request(Client *client, Request request);
void client_input(Client *client, InputPacket input);

/* Waits until the server has handled all that a player has sent so far. */
void rig_settle(Rig *rig, Client *client);

/* Waits for the disconnection, and checks both ways in which its reason is given. */
void rig_expect_parting(Rig *rig, Client *client, EventType type, Reason reason);

/* The server's side of a client. */
ENetPeer *slot_of(const Client *client);

/* Sends it that many events, each with a text of that length. */
void send_notices(Client *client, int count, size_t length);

/* As after a long outage: the datagrams are gone, and ENet is in no hurry to resend them. */
void lose_what_was_sent(Client *client);
