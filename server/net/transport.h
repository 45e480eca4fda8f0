/* The server's end of every connection, over any link: checks on what arrives, and replication.
 *
 * A tick calls transport_receive, then takes commands and queues events and snapshots, then calls
 * transport_flush. Malformed, oversized, flooding and lagging clients are dropped in here. */
#pragma once

#include "base/log.h"
#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "protocol/secure/keys.h"
#include "server/net/address.h"
#include "server/net/pacer.h"

typedef struct Transport Transport;
typedef struct Connection Connection;
typedef struct Link Link;

/* These are called only from within transport_receive, and may call any connection_ function. */
typedef struct TransportListener {
    void *context;
    /* A client with the right protocol version and valid names asks, once, to join. */
    void (*join)(void *context, Connection *connection, const JoinRequest *request);
    /* Any other known request from a connection that has been admitted. */
    void (*request)(void *context, void *owner, const Request *request);
    /* A connection that has an owner ended other than by connection_close. It is now invalid. */
    void (*lost)(void *context, void *owner, const char *why);
} TransportListener;

typedef struct TransportOptions {
    int max_players;
    int max_per_address; /* connections, half-open ones too, but not local ones; 0 is any */
    int join_deadline_s; /* to ask to join; 0 is JOIN_DEADLINE_MS */
    const Log *log;
    TransportListener listener;
    bool allow_plain; /* whatever a link says of its peers */
} TransportOptions;

Transport *transport_open(const TransportOptions *options, Error *error);
void transport_add_link(Transport *transport, Link *link);

/* Closes the links, and resets any connections that remain without calling the listener. */
void transport_close(Transport *transport);

/* Replaces the key that clients know the server by, which starts as a random one. */
void transport_set_key(Transport *transport, const KeyPair *key);
const PublicKey *transport_key(const Transport *transport);

/* Whether nobody is connected, connecting or still being said goodbye to. */
bool transport_is_idle(const Transport *transport);

/* Whether so many events are on their way that sending more maps could get clients dropped. It
 * lapses after a few seconds, so that clients that read nothing cannot hold others up for good. */
bool transport_is_congested(const Transport *transport);

/* Drains the links, within a bound. `now_ms` is any monotonic clock. */
void transport_receive(Transport *transport, uint64_t now_ms);

void transport_flush(Transport *transport);

typedef struct TransportStatistics {
    size_t connections, players; /* now; the rest count from the start */
    uint64_t sent_bytes, received_bytes, sent_datagrams, received_datagrams;
    uint64_t snapshots;
    uint64_t refusals[MAX_REASONS], dismissals[MAX_REASONS]; /* before and after admission */
} TransportStatistics;

TransportStatistics transport_statistics(const Transport *transport);

/* Says goodbye to every connection, as connection_close does. */
void transport_dismiss_all(Transport *transport, Reason reason, const char *text);

/* Names who handles this connection. The `join` listener calls this or connection_close. */
void connection_adopt(Connection *connection, void *owner);

const char *connection_address(const Connection *connection);
Address connection_host(const Connection *connection);

/* Sends `refused` if the client has not been admitted, or else `goodbye`, and disconnects once
 * that has arrived. Events still in its backlog are dropped. The connection is invalid afterwards,
 * and the listener is not told. */
void connection_close(Connection *connection, Reason reason, const char *text);

/* The same for a `refused` event that has more to say. */
void connection_refuse(Connection *connection, Event refused);

/* As connection_close, for a client whose session is not, or no longer, on this server. `address`
 * (HOST:PORT) and `url` are those of the server to go to. Where one is NULL or empty, the client
 * asks the servers of its invite again. One that cannot follow reads the address in the text. */
void connection_redirect(Connection *connection, const char *address, const char *url);

/* Marks the client as a player. Call it just before sending its `joined` event. */
void connection_admit(Connection *connection);

/* Queues an Event that message_encode has encoded, so that one encoding serves a whole party. */
void connection_send(Connection *connection, Slice event);

/* The bytes of events that the client has yet to acknowledge; SIZE_MAX if it is being sent away. */
size_t connection_unacknowledged(const Connection *connection);

/* The commands that an admitted player runs this tick: one on average however fast they arrive,
 * none while they are briefly late, and an idle one once they have stopped coming. */
size_t connection_take_commands(Connection *connection, Command commands[MAX_COMMANDS_PER_TICK]);

/* Sends each of `count` players of one session their view, as a delta from the snapshot that they
 * last acknowledged, in one message. It fills in `self.command`. Views with the same `rows`
 * pointer share one kept copy of them. */
void connections_send_views(Connection *const *connections, const View *views, size_t count);

/* Whether its player rests, and has sent no command since. */
bool connection_is_at_rest(const Connection *connection);

/* As session_prefetch, for connection_take_commands and connections_send_views. */
void connection_prefetch_commands(const Connection *connection, int depth);
void connection_prefetch_snapshot(const Connection *connection, int depth, bool with_rows);
