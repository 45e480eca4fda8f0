/* What a WebSocket sends: gathered in either of a tick's turns, and reported in `receive`. */
#include "server/net/web/json.h"
#include "server/net/web/state.h"

enum {
    PING_INTERVAL_MS = 5 * 1000,
    SNAPSHOT_BUDGET = 1200, /* within one TCP segment */
};

typedef struct MessageHeader {
    uint16_t size;
    bool is_text;
} MessageHeader;

void websocket_take(Visitor *visitor, const uint8_t *bytes, size_t size)
{
    WebSocket *socket = &visitor->socket;
    Bytes *inbox = &socket->inbox;
    visitor->link->link.received_bytes += size;
    size_t before = socket->unfinished ? socket->unfinished - sizeof(MessageHeader) : 0;
    socket->oversized |= before + size > MAX_JSON_MESSAGE;
    if (socket->oversized || socket->dismissed)
        return;

    size_t start = inbox->count - socket->unfinished;
    MessageHeader header = {(uint16_t)(before + size), !lws_frame_is_binary(visitor->wsi)};
    inbox->count = start + sizeof header + header.size;
    ARRAY_RESERVE(*inbox, inbox->count);
    memcpy(inbox->items + start, &header, sizeof header);
    if (size > 0)
        memcpy(inbox->items + inbox->count - size, bytes, size);
    socket->unfinished = lws_is_final_fragment(visitor->wsi) ? 0 : inbox->count - start;
}

static void deliver_text(Visitor *visitor, Slice text)
{
    Peer *peer = visitor->socket.peer;
    Bytes *packed = &visitor->link->scratch;
    packed->count = 0;
    uint8_t channel = 0;
    Error error;
    if (json_to_message(text, packed, &channel, &error))
        peer_receive(peer, channel, packed->items, packed->count);
    else
        peer_refuse(peer, REASON_MALFORMED, error.message);
}

static void deliver(Visitor *visitor, MessageHeader header, uint8_t *bytes)
{
    WebSocket *socket = &visitor->socket;
    if (!socket->has_spoken)
        socket->speaks_json = header.is_text;
    socket->has_spoken = true;
    meter_note_message(visitor, header.size);
    if (header.is_text)
        deliver_text(visitor, (Slice){bytes, header.size});
    else if (header.size < 2 || bytes[0] >= CHANNEL_COUNT)
        peer_refuse(socket->peer, REASON_MALFORMED,
                    "a binary message is a channel byte, 0 or 1, and then a packet");
    else
        peer_receive(socket->peer, bytes[0], bytes + 1, header.size - 1U);
}

static void deliver_all(Visitor *visitor)
{
    WebSocket *socket = &visitor->socket;
    Bytes *inbox = &socket->inbox;
    size_t end = inbox->count - socket->unfinished;
    for (size_t at = 0; at < end && !socket->dismissed;) {
        MessageHeader header;
        memcpy(&header, inbox->items + at, sizeof header);
        deliver(visitor, header, inbox->items + at + sizeof header);
        at += sizeof header + header.size;
    }
    if (socket->unfinished > 0)
        memmove(inbox->items, inbox->items + end, socket->unfinished);
    inbox->count = socket->unfinished;
    if (socket->oversized)
        socket->peer->offence = REASON_OVERSIZED;
}

/* A browser answers pings even while it lets a hidden tab's scripts sleep. */
static void watch_pulse(WebSocket *socket, uint64_t now_ms)
{
    if (socket->answered_ping)
        socket->peer->heard_ms = now_ms;
    socket->answered_ping = false;
    if (now_ms >= socket->next_ping_ms) {
        socket->owes_ping = true;
        socket->next_ping_ms = now_ms + PING_INTERVAL_MS;
    }
}

void websocket_report(Visitor *visitor)
{
    WebLink *link = visitor->link;
    WebSocket *socket = &visitor->socket;
    if (!socket->arrived) {
        socket->arrived = true;
        socket->next_ping_ms = link->now_ms + PING_INTERVAL_MS;
        /* Never for being on loopback, where any page in the operator's browser is too. */
        bool may_be_plain = link->certificate || visitor->proxied;
        socket->peer = peer_arrive((Peer){&link->link, visitor, SNAPSHOT_BUDGET, visitor->address,
                                          .may_be_plain = may_be_plain});
    }
    if (!socket->peer)
        return;
    deliver_all(visitor);
    watch_pulse(socket, link->now_ms);
    if (visitor->wsi && meter_is_overdrawn(visitor))
        peer_refuse(socket->peer, REASON_FLOODING, "too many pings, pongs or fragments");
    if (!visitor->wsi) {
        websocket_clear_outbox(socket);
        socket->dismissed = true;
        peer_leave(socket->peer);
        socket->peer = NULL;
    }
}
