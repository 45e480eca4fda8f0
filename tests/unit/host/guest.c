#include "tests/unit/host/guest.h"

#include <string.h>

#include "tests/test.h"

Guest *guest_open(const char *address, const char *session, const char *player, const char *token)
{
    int64_t port = 0;
    assert_true(text_to_integer(strrchr(address, ':') + 1, 1, UINT16_MAX, &port));
    ENetAddress server = {.host = htonl(INADDR_LOOPBACK), .port = (uint16_t)port};
    ENetAddress own = {.host = server.host};

    Guest *guest = NEW(Guest);
    guest->join =
        (JoinRequest){PROTOCOL_VERSION, arena_text(&guest->arena, session),
                      arena_text(&guest->arena, player), .token = arena_text(&guest->arena, token)};
    guest->enet = enet_host_create(&own, 1, CHANNEL_COUNT, 0, 0);
    assert_non_null(guest->enet);
    guest->peer = enet_host_connect(guest->enet, &server, CHANNEL_COUNT, 0);
    return guest;
}

void guest_free(Guest *guest)
{
    enet_host_destroy(guest->enet);
    ARRAY_FREE(guest->events);
    arena_free(&guest->arena);
    free(guest);
}

/* Sends and frees `bytes`. */
static void send_bytes(Guest *guest, uint8_t channel, Bytes bytes)
{
    ENetPacket *packet = enet_packet_create(
        bytes.items, bytes.count, channel == CHANNEL_ORDERED ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (enet_peer_send(guest->peer, channel, packet) < 0)
        enet_packet_destroy(packet);
    ARRAY_FREE(bytes);
}

static void ask_to_join(Guest *guest)
{
    enet_peer_throttle_configure(guest->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
    Bytes bytes = {0};
    message_encode(&bytes, &REQUEST_SHAPE, &(Request){.type = REQUEST_JOIN, .join = guest->join});
    send_bytes(guest, CHANNEL_ORDERED, bytes);
    guest->asked = true;
}

void guest_sync(Guest *guest, int32_t value)
{
    Bytes bytes = {0};
    message_encode(&bytes, &REQUEST_SHAPE, &(Request){.type = REQUEST_SYNC, .sync = value});
    send_bytes(guest, CHANNEL_ORDERED, bytes);
}

static void send_stick(Guest *guest)
{
    InputPacket input = {.first = ++guest->commands_sent, .count = 1, .commands = {guest->stick}};
    Bytes bytes = {0};
    input_encode(&bytes, &input);
    send_bytes(guest, CHANNEL_LATEST, bytes);
}

static void take_packet(Guest *guest, uint8_t channel, ENetPacket *packet)
{
    if (channel == CHANNEL_LATEST) {
        guest->snapshots++;
    } else {
        Event event;
        Error error;
        Slice bytes = {packet->data, packet->dataLength};
        assert_int_equal(message_decode(bytes, &EVENT_SHAPE, &event, &guest->arena, &error),
                         DECODED_OK);
        ARRAY_PUSH(guest->events, event);
    }
    enet_packet_destroy(packet);
}

void guest_poll(Guest *guest)
{
    if (guest->gone)
        return;
    ENetEvent event;
    while (enet_host_service(guest->enet, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_CONNECT)
            ask_to_join(guest);
        else if (event.type == ENET_EVENT_TYPE_RECEIVE)
            take_packet(guest, event.channelID, event.packet);
        else
            guest->gone = true;
    }
    if (guest_heard(guest, EVENT_JOINED))
        send_stick(guest);
    enet_host_flush(guest->enet);
}

void guest_leave(Guest *guest)
{
    enet_peer_disconnect_now(guest->peer, 0);
    guest->gone = true;
}

const Event *guest_heard(const Guest *guest, EventType type)
{
    ARRAY_EACH (const Event, event, guest->events)
        if (event->type == type)
            return event;
    return NULL;
}

size_t guest_count(const Guest *guest, EventType type)
{
    size_t count = 0;
    ARRAY_EACH (const Event, event, guest->events)
        count += event->type == type;
    return count;
}

bool guest_was_notified(const Guest *guest, const char *code)
{
    ARRAY_EACH (const Event, event, guest->events)
        if (event->type == EVENT_NOTICE && text_equal(event->notice.code, code))
            return true;
    return false;
}

Reason guest_parting(const Guest *guest)
{
    ARRAY_EACH (const Event, event, guest->events)
        if (event->type == EVENT_REFUSED || event->type == EVENT_GOODBYE)
            return event->parting.reason;
    return REASON_UNKNOWN;
}
