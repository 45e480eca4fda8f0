/* The state behind transport.h, for this folder only. */
#pragma once

#include <sys/queue.h>

#include "protocol/secure/handshake.h"
#include "server/net/link.h"
#include "server/net/replica.h"
#include "server/net/transport.h"

struct Transport {
    ARRAY(Link *) links;
    TransportOptions options;
    size_t max_arrears;
    uint64_t congested_until_ms; /* 0 while arrears are within half of their limit */
    KeyPair key;
    bool hellos_wait; /* some connection may be SECRECY_REQUESTED */
    uint64_t now_ms;
    uint64_t refilled_ms; /* when the connections' buckets last were */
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
    Peer peer;            /* first, so that a Peer * is a Connection * */
    size_t backlog_bytes; /* with EVENT_BOOKKEEPING_BYTES for each event */
    Transport *transport;
    Secrecy secrecy;
    Cipher cipher;
    int64_t acknowledged; /* a snapshot; acted on when the next is made and `replica` is at hand */
    ConnectionState state;
    Pacer pacer;
    Replica replica;

    /* From here on, a usual tick reads nothing. */
    void *owner;          /* while parting, an owner that has yet to be told */
    uint64_t deadline_ms; /* of a stranger, or while parting */
    TokenBucket requests;
    STAILQ_HEAD(, WaitingEvent) backlog; /* a link is given only about what can be in flight */
    bool wants_pieces, follows_redirects;
    Hello hello;
    Reason parting_reason;
    AddressText address;
    char session[MAX_NAME_BYTES + 1], player[MAX_NAME_BYTES + 1];
};

/* The bytes of events that it has yet to acknowledge, whether they are in flight or wait. */
static inline size_t connection_arrears(const Connection *connection)
{
    return connection->peer.unacknowledged_bytes + connection->backlog_bytes;
}

/* Hands the link as much of the backlog as acknowledgements have made room for. */
void connection_send_backlog(Connection *connection);
void connection_clear_backlog(Connection *connection);

/* As connection_close, but for our own reasons: any owner is told by transport_receive. */
void connection_drop(Connection *connection, Reason reason, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Refuses a stranger's request to join, or passes it to the listener. */
void admission_request(Connection *connection, JoinRequest request);

/* Drops the connection for sending something oversized, something empty or too much. */
void inbox_answer_offence(Connection *connection, Reason offence);

/* Finds the payload of a packet, decrypting it in place. False if there is none to act on. */
bool secrecy_unwrap(Connection *connection, uint8_t channel, uint8_t *packet, size_t size,
                    Slice *payload);

/* Answers the oldest of the hellos that wait, as many as a tick has time for. */
void secrecy_answer_hellos(Transport *transport);
