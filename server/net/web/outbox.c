/* What waits to be written to a WebSocket: every event, and only the newest snapshot. */
#include <netinet/tcp.h>

#include "server/net/web/json.h"
#include "server/net/web/state.h"

enum {
    MAX_UNSENT_BYTES = 2048, /* in the kernel, where a snapshot can no longer be replaced */
    UNCHECKED_BYTES = 512,   /* written before the kernel is asked again if it has room */
    FIRST_CLOSE_CODE = 4000, /* of those that WebSockets leave to applications */
};

struct Outgoing {
    STAILQ_ENTRY(Outgoing) next;
    uint8_t channel;
    bool written; /* libwebsockets may still hold a copy, so it still counts */
    size_t size;
    uint8_t room[]; /* LWS_PRE bytes, the channel's byte, and the packet */
};

static uint8_t *packet_of(Outgoing *message)
{
    return message->room + LWS_PRE + 1;
}

void websocket_open(Visitor *visitor)
{
    visitor->upgraded = true;
    meter_start(visitor);
    if (visitor->link->certificate) /* or each record would take two system calls */
        SSL_set_read_ahead(lws_get_ssl(visitor->wsi), 1);
    setsockopt(lws_get_socket_fd(visitor->wsi), IPPROTO_TCP, TCP_NOTSENT_LOWAT,
               &(int){MAX_UNSENT_BYTES}, sizeof(int));
}

/* A new snapshot takes the old one's place in the queue, so that events cannot starve it. */
uint8_t *websocket_queue(Peer *peer, uint8_t channel, size_t size)
{
    WebSocket *socket = &((Visitor *)peer->handle)->socket;
    bool latest = channel == CHANNEL_LATEST;
    Outgoing *message = memory_alloc(1, sizeof *message + LWS_PRE + 1 + size);
    if (latest && socket->snapshot) {
        STAILQ_INSERT_AFTER(&socket->outbox, socket->snapshot, message, next);
        STAILQ_REMOVE(&socket->outbox, socket->snapshot, Outgoing, next);
        free(socket->snapshot);
    } else {
        STAILQ_INSERT_TAIL(&socket->outbox, message, next);
    }
    if (latest)
        socket->snapshot = message;
    message->channel = channel;
    message->size = size;
    return packet_of(message);
}

static void pop(WebSocket *socket)
{
    Outgoing *oldest = STAILQ_FIRST(&socket->outbox);
    STAILQ_REMOVE_HEAD(&socket->outbox, next);
    if (oldest->channel == CHANNEL_ORDERED && socket->peer)
        peer_release_event(socket->peer, oldest->size);
    free(oldest);
}

void websocket_clear_outbox(WebSocket *socket)
{
    while (!STAILQ_EMPTY(&socket->outbox))
        pop(socket);
    socket->snapshot = NULL;
}

bool websocket_has_output(const WebSocket *socket)
{
    return !STAILQ_EMPTY(&socket->outbox) || socket->owes_ping || socket->dismissed;
}

static bool write_frame(Visitor *visitor, uint8_t *bytes, size_t size, enum lws_write_protocol kind)
{
    visitor->link->link.sent_bytes += size;
    visitor->socket.unchecked_bytes += size;
    return lws_write(visitor->wsi, bytes, size, kind) >= 0;
}

static bool write_message(Visitor *visitor, Outgoing *message)
{
    message->written = true;
    if (message == visitor->socket.snapshot)
        visitor->socket.snapshot = NULL;
    if (!visitor->socket.speaks_json) {
        message->room[LWS_PRE] = message->channel;
        return write_frame(visitor, message->room + LWS_PRE, message->size + 1, LWS_WRITE_BINARY);
    }
    TextBuffer text = {0};
    ARRAY_FILL(text, LWS_PRE);
    bool written =
        json_from_message((Slice){packet_of(message), message->size}, &text) &&
        write_frame(visitor, (uint8_t *)text.items + LWS_PRE, text.count - LWS_PRE, LWS_WRITE_TEXT);
    ARRAY_FREE(text);
    return written;
}

/* libwebsockets does not report a pong that is empty. */
static bool write_ping(Visitor *visitor)
{
    uint8_t frame[LWS_PRE + 1] = {0};
    return write_frame(visitor, frame + LWS_PRE, 1, LWS_WRITE_PING);
}

static int close_with_reason(Visitor *visitor)
{
    Reason reason = visitor->socket.reason;
    lws_close_reason(visitor->wsi, (enum lws_close_status)(FIRST_CLOSE_CODE + reason),
                     (unsigned char *)REASON_NAMES[reason], strlen(REASON_NAMES[reason]));
    return -1;
}

/* Asking takes a system call, which for each snapshot would add a tenth to its cost. */
static bool is_choked(Visitor *visitor)
{
    if (visitor->socket.unchecked_bytes < UNCHECKED_BYTES)
        return lws_partial_buffered(visitor->wsi);
    if (lws_send_pipe_choked(visitor->wsi))
        return true;
    visitor->socket.unchecked_bytes = 0;
    return false;
}

int websocket_write(Visitor *visitor)
{
    WebSocket *socket = &visitor->socket;
    if (socket->owes_ping && is_choked(visitor))
        return 0;
    if (socket->owes_ping && !write_ping(visitor))
        return -1;
    socket->owes_ping = false;
    for (Outgoing *oldest; (oldest = STAILQ_FIRST(&socket->outbox));) {
        if (!oldest->written && is_choked(visitor))
            return 0;
        if (!oldest->written && !write_message(visitor, oldest))
            return -1;
        if (lws_partial_buffered(visitor->wsi))
            return 0;
        pop(socket);
    }
    return socket->dismissed ? close_with_reason(visitor) : 0;
}
