/* Everything that is sent on a connection. */
#include "server/net/connection.h"

#include <string.h>

#include "protocol/secure/pieces.h"

typedef struct WaitingEvent {
    STAILQ_ENTRY(WaitingEvent) next;
    size_t size;
    uint8_t bytes[];
} WaitingEvent;

static void push_backlog(Connection *connection, Slice event)
{
    WaitingEvent *waiting = memory_alloc(1, sizeof(WaitingEvent) + event.size);
    waiting->size = event.size;
    memcpy(waiting->bytes, event.bytes, event.size);
    STAILQ_INSERT_TAIL(&connection->backlog, waiting, next);
    connection->backlog_bytes += event.size + EVENT_BOOKKEEPING_BYTES;
}

static void pop_backlog(Connection *connection)
{
    WaitingEvent *oldest = STAILQ_FIRST(&connection->backlog);
    STAILQ_REMOVE_HEAD(&connection->backlog, next);
    connection->backlog_bytes -= oldest->size + EVENT_BOOKKEEPING_BYTES;
    free(oldest);
}

void connection_clear_backlog(Connection *connection)
{
    while (connection->backlog_bytes > 0)
        pop_backlog(connection);
}

void connection_adopt(Connection *connection, void *owner)
{
    connection->owner = owner;
}

void connection_admit(Connection *connection)
{
    if (connection->state == CONNECTION_JOINING)
        connection->state = CONNECTION_PLAYING;
}

const char *connection_address(const Connection *connection)
{
    return connection->address.text;
}

Address connection_host(const Connection *connection)
{
    return connection->peer.address;
}

static size_t overhead(const Connection *connection, uint8_t channel)
{
    return connection->secrecy == SECRECY_SEALED ? cipher_overhead(channel) : 0;
}

/* Every payload leaves through here. False if the channel has no nonce left for it. */
static bool send_payload(Connection *connection, uint8_t channel, Slice payload)
{
    if (!cipher_can_seal(&connection->cipher, channel))
        return false;
    size_t size = payload.size + overhead(connection, channel);
    Peer *peer = &connection->peer;
    if (channel == CHANNEL_ORDERED)
        peer->unacknowledged_bytes += size + EVENT_BOOKKEEPING_BYTES;
    uint8_t *out = peer->link->functions->queue(peer, channel, size);
    if (out && connection->secrecy == SECRECY_SEALED)
        cipher_seal(&connection->cipher, channel, payload, out);
    else if (out)
        memcpy(out, payload.bytes, payload.size);
    return true;
}

static void say_farewell(Connection *connection, Event event)
{
    Reason reason = event.parting.reason;
    event.type = connection->state == CONNECTION_PLAYING ? EVENT_GOODBYE : EVENT_REFUSED;
    connection_clear_backlog(connection); /* the farewell would never get through behind it */
    Bytes encoded = {0};
    message_encode(&encoded, &EVENT_SHAPE, &event);
    send_payload(connection, CHANNEL_ORDERED, (Slice){encoded.items, encoded.count});
    ARRAY_FREE(encoded);

    TransportStatistics *statistics = &connection->transport->statistics;
    (event.type == EVENT_GOODBYE ? statistics->dismissals : statistics->refusals)[reason]++;

    connection->peer.link->functions->dismiss(&connection->peer, reason);
    connection->state = CONNECTION_PARTING;
    connection->parting_reason = reason;
    connection->deadline_ms = connection->transport->now_ms + FAREWELL_DEADLINE_MS;
}

void connection_refuse(Connection *connection, Event refused)
{
    connection->owner = NULL;
    if (connection->state != CONNECTION_PARTING)
        say_farewell(connection, refused);
}

void connection_close(Connection *connection, Reason reason, const char *text)
{
    connection_refuse(connection, (Event){.parting = {reason, .text = text}});
}

static const char *if_given(const char *text)
{
    return text && *text ? text : NULL;
}

/* A client that cannot follow gives up at a reason that it does not know, and shows the text. So it
 * hears `elsewhere` only with somewhere to go, and otherwise a reason to call again. */
void connection_redirect(Connection *connection, const char *address, const char *url)
{
    Event event = {.parting = {REASON_ELSEWHERE, .text = "this session is moving to another server",
                               .address = if_given(address), .url = if_given(url)}};
    const char *place = event.parting.address ? event.parting.address : event.parting.url;
    TextBuffer text = {0};
    if (place) {
        text_append_format(&text, "this session is on another server: join it at %s", place);
        if (event.parting.address && event.parting.url)
            text_append_format(&text, " or %s", url);
        event.parting.text = text_of(&text);
    }
    if (!connection->follows_redirects && (!place || connection->state == CONNECTION_PLAYING))
        event = (Event){.parting = {REASON_SHUTDOWN, .text = event.parting.text}};
    connection_refuse(connection, event);
    ARRAY_FREE(text);
}

void connection_drop(Connection *connection, Reason reason, const char *format, ...)
{
    if (connection->state == CONNECTION_PARTING)
        return;
    char text[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    bool named = *connection->player != '\0';
    LogSubject subject = {named ? connection->session : NULL, named ? connection->player : NULL,
                          connection->address.text};
    log_with(connection->transport->options.log, LOG_INFO, subject, "%s %s (%s): %s",
             connection->state == CONNECTION_PLAYING ? "dropped" : "refused",
             connection->address.text, REASON_NAMES[reason], text);
    say_farewell(connection, (Event){.parting = {reason, .text = text}});
}

void peer_refuse(Peer *peer, Reason reason, const char *text)
{
    connection_drop((Connection *)peer, reason, "%s", text);
}

bool peer_is_playing(const Peer *peer)
{
    return ((const Connection *)peer)->state == CONNECTION_PLAYING;
}

/* All at once, so that nothing comes between the pieces. */
static bool send_pieces(Connection *connection, Slice event)
{
    Bytes piece = {0};
    bool sent = true;
    while (sent && event.size > 0) {
        pieces_cut(&event, &piece);
        sent = send_payload(connection, CHANNEL_ORDERED, (Slice){piece.items, piece.count});
    }
    ARRAY_FREE(piece);
    return sent;
}

/* The reason is one after which clients reconnect, and so get new keys. */
static void send_or_drop(Connection *connection, uint8_t channel, Slice payload)
{
    bool cut = channel == CHANNEL_ORDERED && payload.size > MAX_PIECE_BYTES &&
               connection->wants_pieces && connection->secrecy == SECRECY_SEALED;
    if (!(cut ? send_pieces(connection, payload) : send_payload(connection, channel, payload)))
        connection_drop(connection, REASON_TOO_SLOW, "the connection has outlived its keys");
}

static bool has_room_in_flight(const Connection *connection)
{
    return connection->peer.unacknowledged_bytes < MAX_BYTES_IN_FLIGHT;
}

void connection_send_backlog(Connection *connection)
{
    while (connection->backlog_bytes > 0 && has_room_in_flight(connection)) {
        const WaitingEvent *oldest = STAILQ_FIRST(&connection->backlog);
        send_or_drop(connection, CHANNEL_ORDERED, (Slice){oldest->bytes, oldest->size});
        if (connection->state != CONNECTION_PARTING)
            pop_backlog(connection);
    }
}

void connection_send(Connection *connection, Slice event)
{
    if (connection->state == CONNECTION_PARTING)
        return;
    replica_note_event(&connection->replica);
    if (event.size > MAX_SERVER_MESSAGE)
        connection_drop(connection, REASON_OVERSIZED,
                        "the world needs a message of %zu bytes, and the limit is %d", event.size,
                        MAX_SERVER_MESSAGE);
    else if (connection_arrears(connection) + event.size > MAX_UNACKNOWLEDGED_BYTES)
        connection_drop(connection, REASON_TOO_SLOW, "the client fell %d MiB of events behind",
                        MAX_UNACKNOWLEDGED_BYTES >> 20);
    else if (connection->backlog_bytes > 0 || !has_room_in_flight(connection))
        push_backlog(connection, event);
    else
        send_or_drop(connection, CHANNEL_ORDERED, event);
}

size_t connection_unacknowledged(const Connection *connection)
{
    return connection->state == CONNECTION_PARTING ? SIZE_MAX : connection_arrears(connection);
}

size_t connection_take_commands(Connection *connection, Command commands[MAX_COMMANDS_PER_TICK])
{
    return connection->state == CONNECTION_PLAYING ? pacer_take(&connection->pacer, commands) : 0;
}

bool connection_is_at_rest(const Connection *connection)
{
    return connection->state == CONNECTION_PLAYING && pacer_is_at_rest(&connection->pacer);
}

static void send_view(Connection *connection, View view)
{
    view.self.command = connection->pacer.finished;
    if (replica_withholds(&connection->replica, &view, connection->pacer.resting))
        return;
    Replicator *replicator = &connection->transport->replicator;
    replica_acknowledge(&connection->replica, replicator, connection->acknowledged);
    size_t budget = connection->peer.snapshot_budget - overhead(connection, CHANNEL_LATEST);
    Slice snapshot = replica_encode(&connection->replica, replicator, &view, budget);
    if (snapshot.size > 0) {
        send_or_drop(connection, CHANNEL_LATEST, snapshot);
        connection->transport->statistics.snapshots++;
    }
}

void connections_send_views(Connection *const *connections, const View *views, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (connections[i]->state == CONNECTION_PLAYING)
            send_view(connections[i], views[i]);
    if (count > 0)
        replicator_end_batch(&connections[0]->transport->replicator);
}
