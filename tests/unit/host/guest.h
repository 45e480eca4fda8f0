/* A bare ENet client that remembers all it hears. */
#pragma once

#include <enet/enet.h>

#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "protocol/wire/message.h"

typedef struct Guest {
    ENetHost *enet;
    ENetPeer *peer;
    JoinRequest join;
    bool asked; /* has sent `join` */
    bool gone;
    Command stick; /* sent on every poll, once joined */
    int32_t commands_sent;
    ARRAY(Event) events;
    size_t snapshots;
    Arena arena;
} Guest;

/* Starts connecting to `address`, which is 127.0.0.1:PORT. `token` may be NULL. */
Guest *guest_open(const char *address, const char *session, const char *player, const char *token);
void guest_free(Guest *guest);

/* Sends what is due and takes in what has arrived, without waiting. */
void guest_poll(Guest *guest);

void guest_sync(Guest *guest, int32_t value);
void guest_leave(Guest *guest);

/* The first event of a type, or NULL. It moves when the guest is next polled. */
const Event *guest_heard(const Guest *guest, EventType type);
size_t guest_count(const Guest *guest, EventType type);
bool guest_was_notified(const Guest *guest, const char *code);

/* Why the guest was refused or sent away, or REASON_UNKNOWN if it was not. */
Reason guest_parting(const Guest *guest);
