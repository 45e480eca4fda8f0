#include "client-sample/lib/link.h"

#include <errno.h>
#include <string.h>

enum {
    /* Resends back off by doubling, so the first one after a 10 s blackout may come at 20 s. */
    LEAST_TIMEOUT_MS = 25000,
    MOST_TIMEOUT_MS = 30000,
};

bool link_open(Link *link, ENetAddress server, Error *error)
{
    link->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    if (!link->host)
        return error_set(error, "cannot open a socket: %s", strerror(errno));
    link->host->maximumPacketSize = MAX_SERVER_MESSAGE;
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

LinkEvent link_poll(Link *link)
{
    release_received(link);
    if (!link->host)
        return (LinkEvent){.news = LINK_QUIET};

    /* A negative result is one bad datagram or send. Timeouts decide whether the link is dead. */
    ENetEvent event;
    link->draining = (link->draining ? enet_host_check_events(link->host, &event)
                                     : enet_host_service(link->host, &event, 0)) > 0;
    switch (link->draining ? event.type : ENET_EVENT_TYPE_NONE) {
    case ENET_EVENT_TYPE_CONNECT:
        /* With no deceleration, ENet never drops inputs on purpose when the round trip varies. */
        enet_peer_throttle_configure(link->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        return (LinkEvent){.news = LINK_CONNECTED};
    case ENET_EVENT_TYPE_RECEIVE:
        link->received = event.packet;
        link->heard = true;
        return (LinkEvent){LINK_MESSAGE, event.channelID,
                           .message = {event.packet->data, event.packet->dataLength}};
    case ENET_EVENT_TYPE_DISCONNECT:
        return (LinkEvent){.news = LINK_DISCONNECTED, .reason = event.data};
    default:
        return (LinkEvent){.news = LINK_QUIET};
    }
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

void link_resend_soon(Link *link)
{
    ENetPeer *peer = link->peer;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent); node = node->next)
        ((ENetOutgoingCommand *)node)->roundTripTimeout =
            peer->roundTripTime + 4 * peer->roundTripTimeVariance + 1;
    peer->nextTimeout = link->host->serviceTime;
}

void link_send(Link *link, int channel, const Bytes *message)
{
    if (!link->peer)
        return;
    enet_uint32 flags = channel == CHANNEL_ORDERED ? ENET_PACKET_FLAG_RELIABLE : 0;
    ENetPacket *packet = enet_packet_create(message->items, message->count, flags);
    if (packet && enet_peer_send(link->peer, (enet_uint8)channel, packet) != 0)
        enet_packet_destroy(packet);
    link->unsent = true;
}

void link_flush(Link *link)
{
    if (link->unsent)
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
    *link = (Link){0};
}
