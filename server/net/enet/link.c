#include "server/net/enet/link.h"

#include "protocol/enet/clock.h"
#include "server/net/enet/internals.h"

enum {
    /* For a peer that talks but never acknowledges. A silent one has a shorter deadline. */
    RESEND_FOR_MS = 30 * 1000,
    /* Inputs and the client's own pings show that it is there. Ours only keep the time between
     * resends fitted to its round trip, as every event also does. */
    PING_INTERVAL_MS = 5 * 1000,
};

static void greet(EnetLink *link, ENetPeer *slot)
{
    enet_peer_timeout(slot, ENET_PEER_TIMEOUT_LIMIT, RESEND_FOR_MS, RESEND_FOR_MS);
    enet_peer_ping_interval(slot, PING_INTERVAL_MS);
    /* This reaches the client too, and keeps its ENet from discarding inputs. */
    enet_peer_throttle_configure(slot, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    Rate spare = {SPARE_ACKNOWLEDGEMENTS_PER_SECOND, SPARE_ACKNOWLEDGEMENT_BURST};
    link->acknowledgements[slot->incomingPeerID] =
        (Acknowledgements){0, bucket_full(spare, link->now_ms)};
    slot->data = peer_arrive((Peer){&link->link, slot, slot_payload_budget(slot),
                                    address_from_enet(slot->address),
                                    .may_be_plain = address_is_loopback(slot->address),
                                    .outlet = &slot->channels[slot->channelCount - 1]});
    if (slot->channelCount < CHANNEL_COUNT)
        peer_refuse(slot->data, REASON_MALFORMED,
                    "connect with 2 ENet channels: 0 for requests and events, 1 for inputs and "
                    "snapshots");
}

static void handle_event(EnetLink *link, const ENetEvent *event)
{
    Peer *peer = event->peer->data;
    link->unflushed = true; /* ENet stops at an event, before it has sent acknowledgements */
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        greet(link, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (peer)
            peer_receive_counted(peer, event->channelID, event->packet->data,
                                 event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else if (peer) {
        event->peer->data = NULL;
        peer_leave(peer);
    }
}

static void refill(EnetLink *link)
{
    for (size_t i = 0; i < link->host->peerCount; i++)
        bucket_refill(&link->acknowledgements[i].spare, link->now_ms);
    bucket_refill(&link->slot_searches, link->now_ms);
    bucket_level(&link->slot_searches); /* an idle night earns no more than a second */
}

static void receive(Link *base, uint64_t now_ms)
{
    EnetLink *link = (EnetLink *)base;
    link->now_ms = now_ms;
    if (now_ms - link->slot_searches.filled_ms >= REFILL_INTERVAL_MS)
        refill(link);
    clock_hold_steady();
    batch_begin(&link->batch);
    slots_drain(link, handle_event);
    batch_end(&link->batch);
}

static void ENET_CALLBACK on_event_released(ENetPacket *packet)
{
    peer_release_event(packet->userData, packet->dataLength);
}

/* While events are on their way, a snapshot goes through ENet too, to follow them and share their
 * datagram. It still passes those that wait for room. */
static uint8_t *queue(Peer *peer, uint8_t channel, size_t size)
{
    EnetLink *link = (EnetLink *)peer->link;
    ENetPeer *slot = peer->handle;
    bool reliable = channel == CHANNEL_ORDERED;
    uint8_t *express =
        reliable || peer->unacknowledged_bytes ? NULL : express_queue(&link->batch, slot, size);
    if (express)
        return express;
    ENetPacket *packet = enet_packet_create(NULL, size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (!packet)
        abort(); /* out of memory, as in base/memory.h */
    if (reliable) {
        packet->userData = peer;
        packet->freeCallback = on_event_released;
        /* Every event and fragment counts for at least EVENT_BOOKKEEPING_BYTES. What earlier events
         * did not use up cannot be hoarded. */
        Acknowledgements *expected = &link->acknowledgements[slot->incomingPeerID];
        size_t due = expected->due + size / EVENT_BOOKKEEPING_BYTES + 1;
        size_t most = peer->unacknowledged_bytes / EVENT_BOOKKEEPING_BYTES;
        expected->due = due < most ? due : most;
    }
    slot_unthrottle(slot);
    link->unflushed = true;
    if (enet_peer_send(slot, channel, packet) == 0)
        return packet->data;
    enet_packet_destroy(packet);
    return NULL;
}

static void flush(Link *link)
{
    EnetLink *enet = (EnetLink *)link;
    ENetHost *host = enet->host;
    batch_begin(&enet->batch);
    if (enet->unflushed) { /* it walks every slot */
        clock_hold_steady();
        enet_host_flush(host);
    }
    enet->unflushed = false;
    batch_end(&enet->batch);
    /* ENet's totals have 32 bits, and wrap. */
    link->sent_bytes += (uint32_t)(host->totalSentData - link->sent_bytes);
    link->received_bytes += (uint32_t)(host->totalReceivedData - link->received_bytes);
    link->sent_datagrams += (uint32_t)(host->totalSentPackets - link->sent_datagrams);
    link->received_datagrams += (uint32_t)(host->totalReceivedPackets - link->received_datagrams);
}

static void dismiss(Peer *peer, Reason reason)
{
    ((EnetLink *)peer->link)->unflushed = true;
    enet_peer_disconnect_later(peer->handle, reason);
}

static void reset(Peer *peer, Reason reason)
{
    enet_peer_disconnect_now(peer->handle, reason);
    ((ENetPeer *)peer->handle)->data = NULL;
}

static void close_link(Link *link)
{
    enet_host_destroy(((EnetLink *)link)->host);
    enet_deinitialize();
    free(link);
}

Link *enet_link_open(const char *listen, int max_players, int max_per_address, const Log *log,
                     Error *error)
{
    static const LinkFunctions FUNCTIONS = {receive, queue,       flush,          dismiss,
                                            reset,   slots_count, slots_are_idle, close_link};
    ENetHost *host = socket_open(listen, max_players, log, error);
    if (!host)
        return NULL;
    EnetLink *link = memory_alloc(1, sizeof *link + host->peerCount * sizeof(Acknowledgements));
    link->link.functions = &FUNCTIONS;
    link->host = host;
    link->link.address = address_text(address_from_enet(host->address));
    link->slot_count = host->peerCount;
    link->max_per_address = (size_t)max_per_address;
    batch_init(link);
    filter_install(link);
    return &link->link;
}

void enet_link_await_knock(Link *link, uint64_t number)
{
    ((EnetLink *)link)->awaited = knock_make(number);
}

bool enet_link_take_knock(Link *link)
{
    EnetLink *enet = (EnetLink *)link;
    bool knocked = enet->knocked;
    enet->knocked = false;
    return knocked;
}

int enet_link_socket(const Link *link)
{
    return ((const EnetLink *)link)->host->socket;
}
