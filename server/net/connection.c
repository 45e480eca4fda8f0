/* A connection's life, and everything that is sent on it. */
#include "server/net/connection.h"

#include <string.h>

#include "server/net/express.h"

Connection *connection_create(Transport *transport, ENetPeer *peer)
{
    uint64_t now_ms = transport->now_ms;
    Connection *connection = NEW(Connection);
    connection->transport = transport;
    connection->peer = peer;
    connection->deadline_ms = now_ms + (uint64_t)transport->join_deadline_ms;
    connection->heard_ms = now_ms;
    connection->messages = bucket_full((Rate){MESSAGES_PER_SECOND, MESSAGE_BURST}, now_ms);
    connection->requests = bucket_full((Rate){REQUESTS_PER_SECOND, REQUEST_BURST}, now_ms);
    connection->spare_acknowledgements =
        bucket_full((Rate){SPARE_ACKNOWLEDGEMENTS_PER_SECOND, SPARE_ACKNOWLEDGEMENT_BURST}, now_ms);
    connection->address = endpoint_address_text(peer->address);
    connection->may_be_plain = transport->allow_plain || endpoint_is_loopback(peer->address);
    peer->data = connection;
    endpoint_tune_peer(peer);
    return connection;
}

void connection_destroy(Connection *connection)
{
    connection->peer->data = NULL;
    backlog_clear(&connection->backlog);
    replica_free(&connection->replica, &connection->transport->replicator);
    secure_wipe(&connection->cipher, sizeof(connection->cipher));
    free(connection);
}

void connection_adopt(Connection *connection, void *owner)
{
    connection->owner = owner;
}

void connection_admit(Connection *connection)
{
    if (connection->stage == STAGE_JOINING)
        connection->stage = STAGE_PLAYING;
}

const char *connection_address(const Connection *connection)
{
    return connection->address.text;
}

uint32_t connection_host(const Connection *connection)
{
    return connection->peer->address.host;
}

static void ENET_CALLBACK on_event_released(ENetPacket *packet)
{
    Connection *connection = packet->userData;
    connection->unacknowledged_bytes -= packet->dataLength + EVENT_BOOKKEEPING_BYTES;
}

/* Every event and every fragment counts for at least EVENT_BOOKKEEPING_BYTES. What earlier events
 * did not use up cannot be hoarded. */
static void await_acknowledgement(Connection *connection, size_t bytes)
{
    connection->unacknowledged_bytes += bytes;
    size_t due = connection->acknowledgements_due + bytes / EVENT_BOOKKEEPING_BYTES;
    size_t most = connection->unacknowledged_bytes / EVENT_BOOKKEEPING_BYTES;
    connection->acknowledgements_due = due < most ? due : most;
}

static size_t overhead(const Connection *connection, uint8_t channel)
{
    return connection->secrecy == SECRECY_SEALED ? cipher_overhead(channel) : 0;
}

static ENetPacket *create_packet(Connection *connection, uint8_t channel, size_t size)
{
    bool reliable = channel == CHANNEL_ORDERED;
    ENetPacket *packet = enet_packet_create(NULL, size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (!packet)
        abort(); /* out of memory, as in base/memory.h */
    if (reliable) {
        packet->userData = connection;
        packet->freeCallback = on_event_released;
        await_acknowledgement(connection, size + EVENT_BOOKKEEPING_BYTES);
    }
    return packet;
}

static void write_payload(Connection *connection, uint8_t channel, Slice payload, uint8_t *out)
{
    if (connection->secrecy == SECRECY_SEALED)
        cipher_seal(&connection->cipher, channel, payload, out);
    else
        memcpy(out, payload.bytes, payload.size);
}

/* While events are on their way, a snapshot goes through ENet too, to follow them and share their
 * datagram. It still passes those that wait for room. */
static uint8_t *queue_express(Connection *connection, uint8_t channel, size_t size)
{
    if (channel != CHANNEL_LATEST || connection->unacknowledged_bytes > 0)
        return NULL;
    return express_queue(connection->transport->batch, connection->peer, size);
}

/* Every payload leaves through here. False if the channel has no nonce left for it. */
static bool send_payload(Connection *connection, uint8_t channel, Slice payload)
{
    if (!cipher_can_seal(&connection->cipher, channel))
        return false;
    size_t size = payload.size + overhead(connection, channel);
    uint8_t *express = queue_express(connection, channel, size);
    if (express) {
        write_payload(connection, channel, payload, express);
        return true;
    }
    ENetPacket *packet = create_packet(connection, channel, size);
    write_payload(connection, channel, payload, packet->data);
    endpoint_unthrottle(connection->peer);
    /* This fails only for a peer that is going, which ENet reports by itself. */
    if (enet_peer_send(connection->peer, channel, packet) != 0)
        enet_packet_destroy(packet);
    return true;
}

static void say_farewell(Connection *connection, Event event)
{
    Reason reason = event.parting.reason;
    event.type = connection->stage == STAGE_PLAYING ? EVENT_GOODBYE : EVENT_REFUSED;
    backlog_clear(&connection->backlog); /* the farewell would never get through behind it */
    Bytes encoded = {0};
    message_encode(&encoded, &EVENT_SHAPE, &event);
    send_payload(connection, CHANNEL_ORDERED, (Slice){encoded.items, encoded.count});
    ARRAY_FREE(encoded);

    TransportStatistics *statistics = &connection->transport->statistics;
    (event.type == EVENT_GOODBYE ? statistics->dismissals : statistics->refusals)[reason]++;

    enet_peer_disconnect_later(connection->peer, reason);
    connection->stage = STAGE_PARTING;
    connection->parting_reason = reason;
    connection->deadline_ms = connection->transport->now_ms + FAREWELL_DEADLINE_MS;
}

void connection_refuse(Connection *connection, Event refused)
{
    connection->owner = NULL;
    if (connection->stage != STAGE_PARTING)
        say_farewell(connection, refused);
}

void connection_close(Connection *connection, Reason reason, const char *text)
{
    connection_refuse(connection, (Event){.parting = {reason, text}});
}

void connection_drop(Connection *connection, Reason reason, const char *format, ...)
{
    if (connection->stage == STAGE_PARTING)
        return;
    char text[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    bool named = *connection->player != '\0';
    LogSubject subject = {named ? connection->session : NULL, named ? connection->player : NULL,
                          connection->address.text};
    log_with(connection->transport->log, LOG_INFO, subject, "%s %s (%s): %s",
             connection->stage == STAGE_PLAYING ? "dropped" : "refused", connection->address.text,
             REASON_NAMES[reason], text);
    say_farewell(connection, (Event){.parting = {reason, text}});
}

/* The reason is one after which clients reconnect, and so get new keys. */
static void send_or_drop(Connection *connection, uint8_t channel, Slice payload)
{
    if (!send_payload(connection, channel, payload))
        connection_drop(connection, REASON_TOO_SLOW, "the connection has outlived its keys");
}

static bool has_room_in_flight(const Connection *connection)
{
    return connection->unacknowledged_bytes < MAX_BYTES_IN_FLIGHT;
}

void connection_send_backlog(Connection *connection)
{
    while (connection->backlog.first && has_room_in_flight(connection)) {
        send_or_drop(connection, CHANNEL_ORDERED, backlog_peek(&connection->backlog));
        if (connection->stage != STAGE_PARTING)
            backlog_pop(&connection->backlog);
    }
}

void connection_send(Connection *connection, Slice event)
{
    if (connection->stage == STAGE_PARTING)
        return;
    if (event.size > MAX_SERVER_MESSAGE)
        connection_drop(connection, REASON_OVERSIZED,
                        "the world needs a message of %zu bytes, and the limit is %d", event.size,
                        MAX_SERVER_MESSAGE);
    else if (connection_arrears(connection) + event.size > MAX_UNACKNOWLEDGED_BYTES)
        connection_drop(connection, REASON_TOO_SLOW, "the client fell %d MiB of events behind",
                        MAX_UNACKNOWLEDGED_BYTES >> 20);
    else if (connection->backlog.first || !has_room_in_flight(connection))
        backlog_push(&connection->backlog, event);
    else
        send_or_drop(connection, CHANNEL_ORDERED, event);
}

size_t connection_take_commands(Connection *connection, Command commands[MAX_COMMANDS_PER_TICK])
{
    return connection->stage == STAGE_PLAYING ? pacer_take(&connection->pacer, commands) : 0;
}

static void send_view(Connection *connection, View view)
{
    view.self.command = connection->pacer.finished;
    replica_acknowledge(&connection->replica, &connection->transport->replicator,
                        connection->acknowledged);
    size_t budget =
        endpoint_payload_budget(connection->peer) - overhead(connection, CHANNEL_LATEST);
    Slice snapshot =
        replica_encode(&connection->replica, &connection->transport->replicator, &view, budget);
    if (snapshot.size > 0) {
        send_or_drop(connection, CHANNEL_LATEST, snapshot);
        connection->transport->statistics.snapshots++;
    }
}

void connections_send_views(Connection *const *connections, const View *views, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (connections[i]->stage == STAGE_PLAYING)
            send_view(connections[i], views[i]);
    }
    if (count > 0)
        replicator_end_batch(&connections[0]->transport->replicator);
}
