/* The set of connections: who arrives, who leaves, and whose time is up. */
#include "server/net/transport.h"

#include "protocol/enet/clock.h"
#include "server/net/admission.h"
#include "server/net/filter.h"
#include "server/net/inbox.h"
#include "server/net/secrecy.h"

Transport *transport_open(const TransportOptions *options, Error *error)
{
    if (!secure_start(error))
        return NULL;
    ENetHost *host = endpoint_open(options->listen, options->max_players, options->log, error);
    if (!host)
        return NULL;
    host->intercept = filter_datagram;
    Transport *transport = NEW(Transport);
    transport->host = host;
    transport->slot_searches =
        bucket_full((Rate){SLOT_SEARCHES_PER_SECOND, SLOT_SEARCHES_PER_SECOND}, 0);
    transport->batch = batch_create(host, CONNECTION_HOT_BYTES);
    transport->address = endpoint_address_text(host->address);
    transport->log = options->log;
    transport->listener = options->listener;
    transport->max_players = options->max_players;
    transport->max_per_address = options->max_per_address;
    transport->join_deadline_ms =
        options->join_deadline_s ? options->join_deadline_s * 1000 : JOIN_DEADLINE_MS;
    transport->max_arrears = MAX_ARREARS_BYTES;
    host->compressor.context = transport; /* for the filter: ENet has no other place for one */
    transport->allow_plain = options->allow_plain;
    key_pair_generate(&transport->key);
    return transport;
}

void transport_close(Transport *transport)
{
    if (!transport)
        return;
    for (size_t i = 0; i < transport->connections.count; i++) {
        Connection *connection = transport->connections.items[i];
        bool parting = connection->stage == STAGE_PARTING;
        enet_peer_disconnect_now(connection->peer,
                                 parting ? connection->parting_reason : REASON_SHUTDOWN);
        connection_destroy(connection);
    }
    ARRAY_FREE(transport->connections);
    endpoint_close(transport->host);
    batch_free(transport->batch);
    replicator_free(&transport->replicator);
    arena_free(&transport->request_arena);
    secure_wipe(&transport->key, sizeof(transport->key));
    free(transport);
}

const char *transport_address(const Transport *transport)
{
    return transport->address.text;
}

void transport_set_key(Transport *transport, const KeyPair *key)
{
    transport->key = *key;
}

const PublicKey *transport_key(const Transport *transport)
{
    return &transport->key.public_key;
}

int transport_socket(const Transport *transport)
{
    return transport->host->socket;
}

bool transport_is_idle(const Transport *transport)
{
    return transport->connections.count == 0 && !endpoint_has_peers(transport->host) &&
           !batch_has_unread(transport->batch);
}

static void tell_owner(Connection *connection, const char *why)
{
    void *owner = connection->owner;
    connection->owner = NULL;
    const TransportListener *listener = &connection->transport->listener;
    if (owner)
        listener->lost(listener->context, owner, why);
}

/* Ends a connection whose peer has been reset. */
static void retire(Transport *transport, Connection *connection, const char *why)
{
    if (connection->stage == STAGE_PARTING)
        why = REASON_NAMES[connection->parting_reason];
    connection->stage = STAGE_PARTING;
    tell_owner(connection, why);

    size_t index = 0;
    while (transport->connections.items[index] != connection)
        index++;
    ARRAY_REMOVE(transport->connections, index);
    connection_destroy(connection);
}

/* Ends a parting connection without waiting for its farewell to arrive. */
static void cut_off(Transport *transport, Connection *connection)
{
    enet_peer_disconnect_now(connection->peer, connection->parting_reason);
    retire(transport, connection, NULL);
}

static void handle_event(void *context, const ENetEvent *event)
{
    Transport *transport = context;
    Connection *connection = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        connection = connection_create(transport, event->peer);
        ARRAY_PUSH(transport->connections, connection);
        admission_greet(connection);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (connection)
            inbox_receive(connection, event->channelID, event->packet->data,
                          event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else if (connection) {
        retire(transport, connection, "disconnected");
    }
}

/* Acts on offences, acknowledgements and deadlines, which may free the connection. */
static void supervise(Transport *transport, Connection *connection)
{
    bool overdue = transport->now_ms >= connection->deadline_ms;
    if (connection->offence != REASON_UNKNOWN)
        inbox_answer_offence(connection);
    else if (connection->stage == STAGE_STRANGER && overdue)
        connection_drop(connection, REASON_JOIN_TIMEOUT, "no join request came within %d seconds",
                        transport->join_deadline_ms / 1000);
    connection_send_backlog(connection);

    if (connection->stage == STAGE_PARTING) {
        tell_owner(connection, REASON_NAMES[connection->parting_reason]);
        if (transport->now_ms >= connection->deadline_ms)
            cut_off(transport, connection);
    } else if (transport->now_ms - connection->heard_ms >= SILENCE_DEADLINE_MS) {
        enet_peer_disconnect_now(connection->peer, REASON_TOO_SLOW);
        retire(transport, connection, "timed out");
    }
}

/* Adds up what all clients have yet to acknowledge, and finds whoever is furthest behind. */
static size_t survey_arrears(const Transport *transport, Connection **furthest)
{
    size_t total = 0;
    size_t most = 0;
    for (size_t i = 0; i < transport->connections.count; i++) {
        size_t arrears = connection_arrears(transport->connections.items[i]);
        total += arrears;
        if (arrears > most) {
            most = arrears;
            *furthest = transport->connections.items[i];
        }
    }
    return total;
}

/* Dropping a client frees only its backlog. What ENet holds, which may be a whole map, takes a
 * reset, and so that is what a second turn brings. */
static void shed(Transport *transport, Connection *laggard)
{
    if (laggard->stage == STAGE_PARTING)
        cut_off(transport, laggard);
    else
        connection_drop(
            laggard, REASON_TOO_SLOW,
            "over %zu MiB of events wait on the server, and this client is furthest behind",
            transport->max_arrears >> 20);
}

/* Each client's own limit must admit the largest map, so alone it would let a crowd that reads
 * nothing use up the machine's memory. */
static void limit_arrears(Transport *transport)
{
    Connection *furthest = NULL;
    size_t total = survey_arrears(transport, &furthest);
    while (total > transport->max_arrears) {
        shed(transport, furthest);
        total = survey_arrears(transport, &furthest);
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

static void refill_buckets(Transport *transport)
{
    Connection **connections = transport->connections.items;
    for (size_t i = 0; i < transport->connections.count; i++) {
        bucket_refill(&connections[i]->messages, transport->now_ms);
        bucket_refill(&connections[i]->requests, transport->now_ms);
        bucket_refill(&connections[i]->spare_acknowledgements, transport->now_ms);
    }
    bucket_refill(&transport->slot_searches, transport->now_ms);
    bucket_level(&transport->slot_searches); /* an idle night earns no more than a second */
}

void transport_receive(Transport *transport, uint64_t now_ms)
{
    transport->now_ms = now_ms;
    clock_hold_steady();
    refill_buckets(transport);
    batch_begin(transport->batch);
    endpoint_drain(transport->host, transport->max_players, handle_event, transport);
    batch_end(transport->batch);
    secrecy_answer_hellos(transport);
    limit_arrears(transport);
    for (size_t i = transport->connections.count; i-- > 0;)
        supervise(transport, transport->connections.items[i]);
}

/* ENet's totals have 32 bits, and wrap. */
static void follow_total(uint64_t *total, uint32_t wrapping)
{
    *total += (uint32_t)(wrapping - *total);
}

void transport_flush(Transport *transport)
{
    clock_hold_steady();
    batch_begin(transport->batch);
    enet_host_flush(transport->host);
    batch_end(transport->batch);

    TransportStatistics *statistics = &transport->statistics;
    follow_total(&statistics->sent_bytes, transport->host->totalSentData);
    follow_total(&statistics->received_bytes, transport->host->totalReceivedData);
    follow_total(&statistics->sent_datagrams, transport->host->totalSentPackets);
    follow_total(&statistics->received_datagrams, transport->host->totalReceivedPackets);
}

TransportStatistics transport_statistics(const Transport *transport)
{
    TransportStatistics statistics = transport->statistics;
    statistics.connections = transport->connections.count;
    for (size_t i = 0; i < transport->connections.count; i++)
        statistics.players += transport->connections.items[i]->stage == STAGE_PLAYING;
    return statistics;
}

void transport_dismiss_all(Transport *transport, Reason reason, const char *text)
{
    for (size_t i = 0; i < transport->connections.count; i++)
        connection_close(transport->connections.items[i], reason, text);
}
