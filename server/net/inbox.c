/* Everything that a client sends: decoded, checked and passed to whatever acts on it. */
#include "server/net/connection.h"

static void receive_input(Connection *connection, Slice payload)
{
    InputPacket input;
    Error error;
    Decoded decoded = input_decode(payload, &input, &error);
    if (decoded == DECODED_MALFORMED) {
        connection_drop(connection, REASON_MALFORMED, "bad input: %s", error.message);
    } else if (decoded == DECODED_OK && connection->state == CONNECTION_PLAYING) {
        bool overtaken =
            input.count && input.first + (int64_t)input.count <= connection->pacer.newest;
        pacer_offer(&connection->pacer, &input);
        if (!overtaken)
            connection->acknowledged = input.snapshot;
    }
}

static void route_request(Connection *connection, const Request *request)
{
    const TransportListener *listener = &connection->transport->options.listener;
    if (request->type == REQUEST_JOIN) {
        if (connection->state == CONNECTION_STRANGER)
            admission_request(connection, request->join);
    } else if (request->type != REQUEST_UNKNOWN && connection->state == CONNECTION_PLAYING) {
        listener->request(listener->context, connection->owner, request);
    }
}

static void receive_request(Connection *connection, Slice payload)
{
    if (!bucket_take(&connection->requests)) {
        connection_drop(connection, REASON_FLOODING, "more than %d requests a second",
                        REQUESTS_PER_SECOND);
        return;
    }
    Arena *arena = &connection->transport->request_arena;
    Request request = {0};
    Error error;
    Decoded decoded = message_decode(payload, &REQUEST_SHAPE, &request, arena, &error);
    if (decoded == DECODED_MALFORMED)
        connection_drop(connection, REASON_MALFORMED, "bad request: %s", error.message);
    else if (decoded == DECODED_OK)
        route_request(connection, &request);
    arena_reset(arena);
}

void peer_receive(Peer *peer, uint8_t channel, uint8_t *bytes, size_t size)
{
    peer->heard_ms = ((Connection *)peer)->transport->now_ms;
    if (bucket_take(&peer->messages))
        peer_receive_counted(peer, channel, bytes, size);
    else
        peer->offence = REASON_FLOODING;
}

void peer_receive_counted(Peer *peer, uint8_t channel, uint8_t *bytes, size_t size)
{
    Connection *connection = (Connection *)peer;
    Slice payload;
    if (connection->state == CONNECTION_PARTING ||
        !secrecy_unwrap(connection, channel, bytes, size, &payload))
        return;
    if (payload.size > MAX_CLIENT_MESSAGE)
        inbox_answer_offence(connection, REASON_OVERSIZED);
    else if (channel == CHANNEL_LATEST)
        receive_input(connection, payload);
    else
        receive_request(connection, payload);
}

void inbox_answer_offence(Connection *connection, Reason offence)
{
    if (offence == REASON_OVERSIZED)
        connection_drop(connection, offence,
                        "a message must be at most %d bytes and fit in one datagram",
                        MAX_CLIENT_MESSAGE);
    else if (offence == REASON_MALFORMED)
        connection_drop(connection, offence, "a message was empty");
    else if (offence == REASON_FLOODING)
        connection_drop(connection, offence, "more than %d messages a second", MESSAGES_PER_SECOND);
}
