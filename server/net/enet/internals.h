/* The ENet link's state, and all that leans on more of ENet than its manual promises. */
#pragma once

#include <enet/enet.h>

#include "server/net/enet/knock.h"
#include "server/net/enet/link.h"

enum {
    MAX_DATAGRAM = 1200,  /* passes through VPNs and tunnels */
    DATAGRAM_ROOM = 1472, /* what fits in an Ethernet frame; a longer one is ignored */
    BATCH_SIZE = 64,
    MOST_INPUTS_TAKEN = 16 * 1024, /* in a tick; any more count towards ENet's own bounds */

    /* ENet says nothing when it has no slot, so some are kept for clients that have yet to join or
     * to be told that the server is full. */
    SPARE_SLOTS = 64,
    SPARE_SLOTS_PER_ADDRESS = 4,
    SLOT_SEARCHES_PER_SECOND = 4096 * 4096, /* on behalf of connect commands; also the burst */

    /* Acknowledgements beyond those that events call for: of pings, and of what was resent. */
    SPARE_ACKNOWLEDGEMENTS_PER_SECOND = 600,
    SPARE_ACKNOWLEDGEMENT_BURST = 3000,
};

typedef struct Datagrams {
    struct mmsghdr headers[BATCH_SIZE];
    struct iovec parts[BATCH_SIZE];
    struct sockaddr_in addresses[BATCH_SIZE];
    unsigned count;
    uint8_t bytes[BATCH_SIZE * DATAGRAM_ROOM];
} Datagrams;

typedef struct Batch {
    struct EnetLink *link;
    unsigned next_unread; /* those of `in` from here on have yet to reach ENet */
    size_t inputs_taken;  /* since batch_begin: lone ones, which ENet never saw */
    size_t bytes_queued;
    Datagrams in, out;
} Batch;

typedef struct Acknowledgements {
    size_t due; /* no fewer than the events sent still call for */
    TokenBucket spare;
} Acknowledgements;

/* Each connected ENetPeer has a Peer as its `data`, and is that peer's `handle`. */
typedef struct EnetLink {
    Link link;
    ENetHost *host;
    size_t slot_count, max_per_address;
    uint64_t now_ms;
    TokenBucket slot_searches;
    Knock awaited; /* all zeroes for none */
    bool knocked;
    bool unflushed; /* ENet may have something to send */
    Batch batch;
    Acknowledgements acknowledgements[]; /* by slot */
} EnetLink;

static inline bool address_is_loopback(ENetAddress address)
{
    return ntohl(address.host) >> 24 == IN_LOOPBACKNET;
}

static inline Address address_from_enet(ENetAddress address)
{
    return (Address){.ip.s6_addr32 = {0, 0, htonl(0xFFFF), address.host},
                     .port = address.port,
                     .local = address.host == htonl(INADDR_LOOPBACK)};
}

ENetHost *socket_open(const char *listen, int max_players, const Log *log, Error *error);

/* Between begin and end, what this thread's ENet calls do on the socket is batched. */
void batch_init(EnetLink *link);
void batch_begin(Batch *batch);
void batch_end(Batch *batch);

/* Room for a datagram of at most DATAGRAM_ROOM bytes, to be filled before any other call. */
uint8_t *batch_queue(Batch *batch, ENetAddress address, size_t size);

/* If a datagram's commands are one unreliable packet on CHANNEL_LATEST, returns the offset of its
 * payload, which runs to their end. Otherwise 0. */
size_t express_find_payload(Slice commands);

/* Queues a datagram with one unreliable packet on CHANNEL_LATEST, and returns where to write its
 * `size` bytes, which must be within the peer's budget. NULL if ENet has to send this one. */
uint8_t *express_queue(Batch *batch, ENetPeer *peer, size_t size);

/* Cuts each datagram short at the first command that is refused, so that the acknowledgements ahead
 * of it still count, and notes the offence on the peer. */
void filter_install(EnetLink *link);

/* Hands a datagram to its sender's connection and returns true, if it is a player's lone input. */
bool filter_take_input(EnetLink *link, ENetAddress from, uint8_t *bytes, size_t size);

/* Reads the socket until it is empty or a bound is reached, and hands over each event. */
void slots_drain(EnetLink *link, void (*handle)(EnetLink *link, const ENetEvent *event));
size_t slots_count(const Link *link, Address address);
bool slots_are_idle(const Link *base);

/* Stops ENet discarding unreliable packets, whatever the client has asked for since. */
static inline void slot_unthrottle(ENetPeer *slot)
{
    slot->packetThrottleDeceleration = 0;
    slot->packetThrottle = slot->packetThrottleLimit = ENET_PEER_PACKET_THROTTLE_SCALE;
}

/* The largest payload that ENet sends to this peer without fragmenting it. */
static inline size_t slot_payload_budget(const ENetPeer *slot)
{
    return slot->mtu - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment);
}
