/* The state behind transport.h, for this folder only. */
#pragma once

#include "protocol/secure/handshake.h"
#include "server/net/backlog.h"
#include "server/net/batch.h"
#include "server/net/endpoint.h"
#include "server/net/limits.h"
#include "server/net/pacer.h"
#include "server/net/replica.h"
#include "server/net/token_bucket.h"

struct Transport {
    ENetHost *host;
    Batch *batch;
    AddressText address;
    const Log *log;
    TransportListener listener;
    int max_players, max_per_address, join_deadline_ms;
    size_t max_arrears;
    uint64_t congested_until_ms; /* 0 while arrears are within half of their limit */
    KeyPair key;
    bool allow_plain;
    bool hellos_wait; /* some connection may be SECRECY_REQUESTED */
    uint64_t now_ms;
    TokenBucket slot_searches;
    ARRAY(Connection *) connections;
    Replicator replicator;
    Arena request_arena;
    TransportStatistics statistics;
};

typedef enum ConnectionStage {
    STAGE_STRANGER, /* has not asked to join */
    STAGE_JOINING,
    STAGE_PLAYING,
    STAGE_PARTING, /* nothing more is sent or heard */
} ConnectionStage;

typedef enum Secrecy {
    SECRECY_UNDECIDED, /* no request has come yet */
    SECRECY_PLAIN,
    SECRECY_REQUESTED, /* its hello waits for an answer */
    SECRECY_SEALED,
} Secrecy;

/* It is freed only within transport_receive or transport_close, once its peer has been reset. */
struct Connection {
    Transport *transport;
    ENetPeer *peer;
    void *owner; /* while parting, an owner that has yet to be told */
    ConnectionStage stage;
    Reason offence;       /* what the datagram filter found, or REASON_UNKNOWN */
    uint64_t deadline_ms; /* of a stranger, or while parting */
    uint64_t heard_ms;
    TokenBucket messages, requests, spare_acknowledgements;
    Backlog backlog;
    size_t unacknowledged_bytes; /* of the events that ENet holds */
    size_t acknowledgements_due; /* no fewer than the events sent still call for */
    Secrecy secrecy;
    Cipher cipher;
    int64_t acknowledged; /* a snapshot; acted on when the next is made and its ring is at hand */
    Pacer pacer;
    Replica replica;
    bool may_be_plain;
    Hello hello;
    Reason parting_reason;
    AddressText address;
    char session[MAX_NAME_BYTES + 1], player[MAX_NAME_BYTES + 1];
};

/* The part of a connection that every tick reads. */
enum { CONNECTION_HOT_BYTES = offsetof(Connection, pacer.queue[8]) };

Connection *connection_create(Transport *transport, ENetPeer *peer);
void connection_destroy(Connection *connection);

/* The bytes of events that it has yet to acknowledge, whether they are in flight or wait. */
static inline size_t connection_arrears(const Connection *connection)
{
    return connection->unacknowledged_bytes + connection->backlog.bytes;
}

/* Hands ENet as much of the backlog as acknowledgements have made room for. */
void connection_send_backlog(Connection *connection);

/* As connection_close, but on the transport's own account: any owner is told by transport_receive.
 */
void connection_drop(Connection *connection, Reason reason, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
