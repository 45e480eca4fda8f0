/* A server on loopback that says only what a test tells it to, and one client joined to it. */
#pragma once

#include <enet/enet.h>

#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "protocol/secure/handshake.h"
#include "protocol/wire/snapshot.h"
#include "springberry.h"

typedef struct Mock {
    SbClient *client;
    double now; /* the client's clock, which only mock_frames moves */
    ENetHost *host;
    ENetPeer *peer;
    Arena arena;
    KeyPair key;
    bool secured;
    Cipher cipher;

    Request request;         /* the last one received */
    ARRAY(Command) commands; /* every one received; number n is at index n - 1 */
    size_t repeats;          /* how many were received more than once */
    int64_t acknowledged;    /* the snapshot */
    int64_t bytes_received;

    View view; /* the last snapshot sent; mock_snapshot sends it again as the next frame */
} Mock;

/* A floor, and a straight spring that covers x = 10 to 11. */
extern const Collider MOCK_COLLIDERS[2];

/* Returns with the client playing as "Ada", entity 1, at the origin of visit 1 of "yard". */
void mock_start(Mock *mock);
void mock_stop(Mock *mock);

/* Each returns after the sb_update that received it, whose events can then be read. */
void mock_send(Mock *mock, int channel, const void *bytes, size_t size);
void mock_event(Mock *mock, Event event);
void mock_snapshot(Mock *mock);
void mock_disconnect(Mock *mock, uint32_t reason);

/* Lets the client play, and receives all that it sent. */
void mock_frames(Mock *mock, int count);
