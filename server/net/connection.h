/* The state behind transport.h, for this folder only. */
#pragma once

#include "protocol/secure/handshake.h"
#include "server/net/backlog.h"
#include "server/net/link.h"
#include "server/net/replica.h"
#include "server/net/transport.h"

struct Transport {
    ARRAY(Link *) links;
    const Log *log;
    TransportListener listener;
    int max_players, max_per_address, join_deadline_ms;
    size_t max_arrears;
    uint64_t congested_until_ms; /* 0 while arrears are within half of their limit */
    KeyPair key;
    bool allow_plain;
    bool hellos_wait; /* some connection may be SECRECY_REQUESTED */
    uint64_t now_ms;
    ARRAY(Connection *) connections;
    Replicator replicator;
    Arena request_arena;
    TransportStatistics statistics;
};

typedef enum ConnectionState {
    CONNECTION_STRANGER, /* has not asked to join */
    CONNECTION_JOINING,
    CONNECTION_PLAYING,
    CONNECTION_PARTING, /* nothing more is sent or heard */
} ConnectionState;

typedef enum Secrecy {
    SECRECY_UNDECIDED, /* no request has come yet */
    SECRECY_PLAIN,
    SECRECY_REQUESTED, /* its hello waits for an answer */
    SECRECY_SEALED,
} Secrecy;

/* It is freed only within transport_receive or transport_close, once its peer has been reset. */
struct Connection {
    Peer peer; /* first, so that a Peer * is a Connection * */
    Transport *transport;
    void *owner; /* while parting, an owner that has yet to be told */
    ConnectionState state;
    uint64_t deadline_ms; /* of a stranger, or while parting */
    TokenBucket requests;
    Backlog backlog;
    Secrecy secrecy;
    Cipher cipher;
    int64_t acknowledged; /* a snapshot; acted on when the next is made and its ring is at hand */
    Pacer pacer;
    Replica replica;
    Hello hello;
    Reason parting_reason;
    AddressText address;
    char session[MAX_NAME_BYTES + 1], player[MAX_NAME_BYTES + 1];
};

/* The bytes of events that it has yet to acknowledge, whether they are in flight or wait. */
static inline size_t connection_arrears(const Connection *connection)
{
    return connection->peer.unacknowledged_bytes + connection->backlog.bytes;
}

/* Hands the link as much of the backlog as acknowledgements have made room for. */
void connection_send_backlog(Connection *connection);

/* As connection_close, but on the transport's own account: any owner is told by transport_receive.
 */
void connection_drop(Connection *connection, Reason reason, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
