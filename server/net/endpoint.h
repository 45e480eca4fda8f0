/* The ENet host and its peers, set up to suit a server that ticks. */
#pragma once

#include <enet/enet.h>

#include "base/error.h"
#include "base/log.h"

typedef struct AddressText {
    char text[sizeof("255.255.255.255:65535")];
} AddressText;

AddressText endpoint_address_text(ENetAddress address);

static inline bool endpoint_is_loopback(ENetAddress address)
{
    return ENET_NET_TO_HOST_32(address.host) >> 24 == IN_LOOPBACKNET;
}

/* Binds HOST:PORT. Release the host with endpoint_close. */
ENetHost *endpoint_open(const char *listen, int max_players, const Log *log, Error *error);
void endpoint_close(ENetHost *host);

/* Whether any slot is taken, even by a handshake that has not finished. */
bool endpoint_has_peers(const ENetHost *host);

/* Reads the socket until it is empty or a bound is reached, and hands over each event. */
void endpoint_drain(ENetHost *host, int max_players,
                    void (*handle)(void *context, const ENetEvent *event), void *context);

/* Sets the timeouts, pings and throttle of a peer that has just connected. */
void endpoint_tune_peer(ENetPeer *peer);

/* Stops ENet discarding unreliable packets, whatever the client has asked for since. */
static inline void endpoint_unthrottle(ENetPeer *peer)
{
    peer->packetThrottleDeceleration = 0;
    peer->packetThrottle = peer->packetThrottleLimit = ENET_PEER_PACKET_THROTTLE_SCALE;
}

/* The largest payload that ENet sends to this peer without fragmenting it. */
static inline size_t endpoint_payload_budget(const ENetPeer *peer)
{
    return peer->mtu - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment);
}
