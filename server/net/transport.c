/* The set of connections: who arrives, who leaves, and whose time is up. */
#include "base/prefetch.h"
#include "server/net/connection.h"

Transport *transport_open(const TransportOptions *options, Error *error)
{
    if (!secure_start(error))
        return NULL;
    Transport *transport = NEW(Transport);
    transport->options = *options;
    if (options->join_deadline_s == 0)
        transport->options.join_deadline_s = JOIN_DEADLINE_MS / 1000;
    transport->max_arrears = MAX_ARREARS_BYTES;
    key_pair_generate(&transport->key);
    return transport;
}

void transport_add_link(Transport *transport, Link *link)
{
    link->transport = transport;
    link->hot_bytes = offsetof(Connection, pacer.queue);
    ARRAY_PUSH(transport->links, link);
}

static void destroy(Connection *connection)
{
    connection_clear_backlog(connection);
    replica_free(&connection->replica, &connection->transport->replicator);
    secure_wipe(&connection->cipher, sizeof(connection->cipher));
    free(connection);
}

static void reset(Connection *connection, Reason unless_parting)
{
    bool parting = connection->state == CONNECTION_PARTING;
    connection->peer.link->functions->reset(&connection->peer,
                                            parting ? connection->parting_reason : unless_parting);
}

void transport_close(Transport *transport)
{
    if (!transport)
        return;
    ARRAY_EACH (Connection *, connection, transport->connections) {
        reset(*connection, REASON_SHUTDOWN);
        destroy(*connection);
    }
    ARRAY_FREE(transport->connections);
    ARRAY_EACH (Link *, link, transport->links)
        (*link)->functions->close(*link);
    ARRAY_FREE(transport->links);
    replicator_free(&transport->replicator);
    arena_free(&transport->request_arena);
    secure_wipe(&transport->key, sizeof(transport->key));
    free(transport);
}

void transport_set_key(Transport *transport, const KeyPair *key)
{
    transport->key = *key;
}

const PublicKey *transport_key(const Transport *transport)
{
    return &transport->key.public_key;
}

bool transport_is_idle(const Transport *transport)
{
    bool idle = transport->connections.count == 0;
    ARRAY_EACH (Link *, link, transport->links)
        idle = idle && (*link)->functions->is_idle(*link);
    return idle;
}

static void tell_owner(Connection *connection, const char *why)
{
    void *owner = connection->owner;
    connection->owner = NULL;
    const TransportListener *listener = &connection->transport->options.listener;
    if (owner)
        listener->lost(listener->context, owner, why);
}

/* Ends a connection whose peer has been reset. */
static void retire(Transport *transport, Connection *connection, const char *why)
{
    if (connection->state == CONNECTION_PARTING)
        why = REASON_NAMES[connection->parting_reason];
    connection->state = CONNECTION_PARTING;
    tell_owner(connection, why);

    size_t index = 0;
    while (transport->connections.items[index] != connection)
        index++;
    ARRAY_REMOVE(transport->connections, index);
    destroy(connection);
}

/* Ends a connection without waiting for any farewell to arrive. */
static void cut_off(Transport *transport, Connection *connection)
{
    reset(connection, REASON_TOO_SLOW);
    retire(transport, connection, "timed out");
}

void peer_leave(Peer *peer)
{
    retire(peer->link->transport, (Connection *)peer, "disconnected");
}

/* Acts on offences, acknowledgements and deadlines, which may free the connection. */
static void supervise(Transport *transport, Connection *connection)
{
    if (connection->peer.offence != REASON_UNKNOWN)
        inbox_answer_offence(connection, connection->peer.offence);
    else if (connection->state == CONNECTION_STRANGER &&
             transport->now_ms >= connection->deadline_ms)
        connection_drop(connection, REASON_JOIN_TIMEOUT, "no join request came within %d seconds",
                        transport->options.join_deadline_s);
    if (connection->backlog_bytes > 0)
        connection_send_backlog(connection);

    bool parting = connection->state == CONNECTION_PARTING;
    if (parting)
        tell_owner(connection, REASON_NAMES[connection->parting_reason]);
    if (transport->now_ms >=
        (parting ? connection->deadline_ms : connection->peer.heard_ms + SILENCE_DEADLINE_MS))
        cut_off(transport, connection);
}

/* Adds up what all clients have yet to acknowledge, and finds whoever is furthest behind. */
static size_t survey_arrears(const Transport *transport, Connection **furthest)
{
    size_t total = 0;
    size_t most = 0;
    ARRAY_EACH (Connection *, connection, transport->connections) {
        size_t arrears = connection_arrears(*connection);
        total += arrears;
        if (arrears > most) {
            most = arrears;
            *furthest = *connection;
        }
        prefetch_bytes(&(*connection)->state, 1); /* for supervise */
    }
    return total;
}

/* Each client's own limit must admit the largest map, so alone it would let a crowd that reads
 * nothing use up the machine's memory. */
static void limit_arrears(Transport *transport)
{
    Connection *furthest = NULL;
    size_t total = 0;
    while ((total = survey_arrears(transport, &furthest)) > transport->max_arrears) {
        /* Dropping frees only its backlog. What its link holds takes a reset, on a second turn. */
        if (furthest->state == CONNECTION_PARTING)
            cut_off(transport, furthest);
        else
            connection_drop(
                furthest, REASON_TOO_SLOW,
                "over %zu MiB of events wait on the server, and this client is furthest behind",
                transport->max_arrears >> 20);
    }
    if (total <= transport->max_arrears / 2)
        transport->congested_until_ms = 0;
    else if (transport->congested_until_ms == 0)
        transport->congested_until_ms = transport->now_ms + MAX_CONGESTION_MS;
}

bool transport_is_congested(const Transport *transport)
{
    return transport->now_ms < transport->congested_until_ms;
}

static void refill(Transport *transport)
{
    transport->refilled_ms = transport->now_ms;
    ARRAY_EACH (Connection *, connection, transport->connections) {
        bucket_refill(&(*connection)->peer.messages, transport->now_ms);
        bucket_refill(&(*connection)->requests, transport->now_ms);
    }
}

void transport_receive(Transport *transport, uint64_t now_ms)
{
    transport->now_ms = now_ms;
    if (now_ms - transport->refilled_ms >= REFILL_INTERVAL_MS)
        refill(transport);
    ARRAY_EACH (Link *, link, transport->links)
        (*link)->functions->receive(*link, now_ms);
    secrecy_answer_hellos(transport);
    limit_arrears(transport);
    for (size_t i = transport->connections.count; i-- > 0;)
        supervise(transport, transport->connections.items[i]);
}

void transport_flush(Transport *transport)
{
    ARRAY_EACH (Link *, link, transport->links)
        (*link)->functions->flush(*link);
}

TransportStatistics transport_statistics(const Transport *transport)
{
    TransportStatistics statistics = transport->statistics;
    statistics.connections = transport->connections.count;
    for (size_t i = 0; i < transport->connections.count; i++)
        statistics.players += transport->connections.items[i]->state == CONNECTION_PLAYING;
    ARRAY_EACH (Link *, link, transport->links) {
        statistics.sent_bytes += (*link)->sent_bytes;
        statistics.received_bytes += (*link)->received_bytes;
        statistics.sent_datagrams += (*link)->sent_datagrams;
        statistics.received_datagrams += (*link)->received_datagrams;
    }
    return statistics;
}

void transport_dismiss_all(Transport *transport, Reason reason, const char *text)
{
    for (size_t i = 0; i < transport->connections.count; i++)
        connection_close(transport->connections.items[i], reason, text);
}
