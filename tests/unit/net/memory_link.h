/* A link without a network: the test plays each client by hand. */
#pragma once

#include "server/net/link.h"

typedef struct Caller {
    /* What the test sets. */
    Address address;
    bool may_be_plain;
    bool stalled; /* nothing reaches it until this is cleared */

    /* What it has seen. */
    int events, snapshots;
    Bytes last_event, last_snapshot;
    bool gone;
    Reason reason;

    /* The link's own. */
    Peer *peer;
    bool dismissed;
    ARRAY(Bytes) sent[CHANNEL_COUNT], unread[CHANNEL_COUNT];
} Caller;

/* Like a link over a stream, it keeps only the newest snapshot that a caller has not read. */
Link *memory_link_open(void);

/* These reach the transport in its next transport_receive. A caller lasts as long as its link. */
Caller *memory_link_call(Link *base, const char *ip);
void caller_send(Caller *caller, uint8_t channel, Slice message);
