#include "client-sample/lib/link/link.h"

#include <errno.h>
#include <string.h>

#include "protocol/enet/clock.h"

enum {
    /* Resends back off by doubling, so the first one after a 10 s blackout may come at 20 s. */
    LEAST_TIMEOUT_MS = 25000,
    MOST_TIMEOUT_MS = 30000,
    SELDOM_PING_MS = 5000,
};

bool link_open(Link *link, ENetAddress server, Error *error)
{
    if (!secure_start(error))
        return false;
    link->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    if (!link->host)
        return error_set(error, "cannot open a socket: %s", strerror(errno));
    link->host->maximumPacketSize = MAX_SERVER_MESSAGE + TAG_BYTES;
    link->peer = enet_host_connect(link->host, &server, CHANNEL_COUNT, 0);
    if (!link->peer) {
        link_close(link);
        return error_set(error, "cannot start a connection");
    }
    enet_peer_timeout(link->peer, 0, LEAST_TIMEOUT_MS, MOST_TIMEOUT_MS);
    return true;
}

static void release_received(Link *link)
{
    if (link->received)
        enet_packet_destroy(link->received);
    link->received = NULL;
}

static void send_packet(Link *link, int channel, ENetPacket *packet)
{
    if (packet && enet_peer_send(link->peer, (enet_uint8)channel, packet) != 0)
        enet_packet_destroy(packet);
    link->unsent = true;
}

static void say_hello(Link *link)
{
    /* With no deceleration, ENet never drops inputs on purpose when the round trip varies. */
    enet_peer_throttle_configure(link->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    key_pair_generate(&link->ephemeral);
    Hello hello = handshake_hello(&link->ephemeral);
    send_packet(link, CHANNEL_ORDERED,
                enet_packet_create(&hello, sizeof hello, ENET_PACKET_FLAG_RELIABLE));
    link_flush(link);
    link->heard = true;
}

/* Anything but the answer is a plain refusal, whose reason comes again with the disconnect. */
static LinkNews take_answer(Link *link, int channel, Slice message)
{
    if (channel != CHANNEL_ORDERED || !handshake_is_marked(message))
        return LINK_QUIET;
    link->secured = handshake_finish(HANDSHAKE_PROLOGUE, &link->ephemeral, message,
                                     &link->server_key, &link->cipher);
    secure_wipe(link->ephemeral.secret, KEY_BYTES);
    return link->secured ? LINK_CONNECTED : LINK_GARBLED;
}

static LinkNews take_message(Link *link, int channel, Slice *message)
{
    static const LinkNews NEWS[] = {[PIECES_WHOLE] = LINK_MESSAGE,
                                    [PIECES_WAITING] = LINK_QUIET,
                                    [PIECES_MALFORMED] = LINK_GARBLED};
    link->heard = true;
    link->message_at = link->host->serviceTime;
    return channel == CHANNEL_ORDERED ? NEWS[pieces_gather(&link->pieces, message)] : LINK_MESSAGE;
}

static LinkEvent take_packet(Link *link, int channel, ENetPacket *packet)
{
    link->received = packet;
    LinkEvent event = {.channel = channel};
    if (!link->secured)
        event.news = take_answer(link, channel, (Slice){packet->data, packet->dataLength});
    else if (cipher_open(&link->cipher, channel, packet->data, packet->dataLength, &event.message))
        event.news = take_message(link, channel, &event.message);
    else if (channel == CHANNEL_ORDERED)
        event.news = LINK_GARBLED;
    link->heard |= event.news != LINK_QUIET;
    return event;
}

/* While messages show that the server is there, pings only keep the round trip up to date. */
static void pace_pings(const Link *link)
{
    bool lively =
        link->secured && link->host->serviceTime - link->message_at < ENET_PEER_PING_INTERVAL;
    enet_peer_ping_interval(link->peer, lively ? SELDOM_PING_MS : ENET_PEER_PING_INTERVAL);
}

LinkEvent link_poll(Link *link)
{
    LinkEvent result = {.news = LINK_QUIET};
    clock_hold_steady();
    while (link->host && result.news == LINK_QUIET) {
        release_received(link);
        pace_pings(link);
        /* A negative result is one bad datagram or send. Timeouts decide if the link is dead. */
        ENetEvent event;
        link->draining = (link->draining ? enet_host_check_events(link->host, &event)
                                         : enet_host_service(link->host, &event, 0)) > 0;
        if (!link->draining)
            break;
        if (event.type == ENET_EVENT_TYPE_CONNECT)
            say_hello(link);
        else if (event.type == ENET_EVENT_TYPE_RECEIVE)
            result = take_packet(link, event.channelID, event.packet);
        else
            result = (LinkEvent){.news = LINK_DISCONNECTED, .reason = event.data};
    }
    return result;
}

bool link_take_heard(Link *link)
{
    if (!link->peer)
        return false;
    bool heard = link->heard || link->acknowledged_at != link->peer->lastReceiveTime;
    link->heard = false;
    link->acknowledged_at = link->peer->lastReceiveTime;
    return heard;
}

void link_send(Link *link, int channel, const Bytes *message)
{
    if (!link->secured)
        return;
    enet_uint32 flags = channel == CHANNEL_ORDERED ? ENET_PACKET_FLAG_RELIABLE : 0;
    ENetPacket *packet = enet_packet_create(NULL, message->count + cipher_overhead(channel), flags);
    if (!packet)
        return;
    if (cipher_seal(&link->cipher, channel, (Slice){message->items, message->count},
                    packet->data)) {
        send_packet(link, channel, packet);
    } else {
        enet_packet_destroy(packet);
        link_hang_up(link); /* the nonces are used up, and reconnecting makes new keys */
    }
}

void link_flush(Link *link)
{
    if (!link->unsent)
        return;
    clock_hold_steady();
    enet_host_flush(link->host);
    link->unsent = false;
}

void link_hang_up(Link *link)
{
    enet_peer_disconnect_later(link->peer, 0);
}

void link_close(Link *link)
{
    release_received(link);
    if (link->peer)
        enet_peer_disconnect_now(link->peer, 0);
    if (link->host)
        enet_host_destroy(link->host);
    pieces_free(&link->pieces);
    secure_wipe(link, sizeof *link);
}
