/* A link carries messages to and from peers. This is all that it and the transport share. */
#pragma once

#include "protocol/model/event.h"
#include "protocol/wire/message.h"
#include "server/net/address.h"
#include "server/net/limits.h"
#include "server/net/token_bucket.h"

/* The start of a link's own state. The transport reads the totals after each flush. */
typedef struct Link {
    const struct LinkFunctions *functions;
    struct Transport *transport;
    AddressText address; /* HOST:PORT as bound */
    size_t hot_bytes;    /* from each Peer on, that a message reads; a link may prefetch them */
    uint64_t sent_bytes, received_bytes, sent_datagrams, received_datagrams;
} Link;

/* The start of a connection. Its link gives the fields up to `outlet`. */
typedef struct Peer {
    Link *link;
    void *handle;           /* the link's own */
    size_t snapshot_budget; /* the most bytes that CHANNEL_LATEST takes at once */
    Address address;
    bool may_be_plain;  /* nobody can listen in on the way, so it need not encrypt */
    const void *outlet; /* what `queue` reads besides the head of `handle`, to prefetch; or NULL */
    TokenBucket messages;
    Reason offence; /* malformed, oversized or flooding, if the link sees it; dropped this tick */
    uint64_t heard_ms;           /* a link moves it on at any sign of life that is not a message */
    size_t unacknowledged_bytes; /* of the events that the link holds */
} Peer;

typedef struct LinkFunctions {
    /* Reports what has happened, within a bound, through the peer_ functions. */
    void (*receive)(Link *link, uint64_t now_ms);
    /* Queues a message and returns its bytes, which are filled before the next call; NULL for a
     * peer that is going. One on CHANNEL_LATEST may be lost, or give way to the next. */
    uint8_t *(*queue)(Peer *peer, uint8_t channel, size_t size);
    void (*flush)(Link *link);
    /* Disconnects once its events have arrived, and then calls peer_leave. */
    void (*dismiss)(Peer *peer, Reason reason);
    /* Disconnects and forgets the peer at once, without peer_leave. */
    void (*reset)(Peer *peer, Reason reason);
    /* How many that share this address's limits are connecting or connected, and not dismissed. */
    size_t (*count)(const Link *link, Address address);
    /* Whether it has nothing to report and nobody is connecting. */
    bool (*is_idle)(const Link *link);
    void (*close)(Link *link);
} LinkFunctions;

/* Only `receive` may call these. A newcomer may be dismissed before peer_arrive returns. */
Peer *peer_arrive(Peer newcomer);
void peer_leave(Peer *peer); /* frees it, so release its events first */
void peer_refuse(Peer *peer, Reason reason, const char *text);
bool peer_is_playing(const Peer *peer);

/* Takes one message, decrypting it where it lies. The second is for a link that has taken it out of
 * `messages` already, before spending memory on it. */
void peer_receive(Peer *peer, uint8_t channel, uint8_t *bytes, size_t size);
void peer_receive_counted(Peer *peer, uint8_t channel, uint8_t *bytes, size_t size);

/* A link calls this for each message on CHANNEL_ORDERED that has arrived or been given up. */
static inline void peer_release_event(Peer *peer, size_t size)
{
    peer->unacknowledged_bytes -= size + EVENT_BOOKKEEPING_BYTES;
}
