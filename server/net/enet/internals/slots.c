/* Walks the host's slots, without paying for those that are empty. */
#include "server/net/enet/internals.h"

enum {
    DATAGRAMS_PER_SERVICE = 256, /* ENet's own bound */
    MAX_SERVICES_PER_DRAIN = 64,
};

/* ENet walks all of `peerCount` slots in every call, so that is kept to the slots in use and
 * `spare` more for newcomers, however many were allocated. */
static void fit_slots(ENetHost *host, size_t allocated, size_t spare)
{
    size_t used = host->peerCount;
    while (used > 0 && host->peers[used - 1].state == ENET_PEER_STATE_DISCONNECTED)
        used--;
    host->peerCount = used + spare < allocated ? used + spare : allocated;
}

/* By ENet itself. It wraps. */
static uint32_t datagrams_seen(const EnetLink *link)
{
    return link->host->totalReceivedPackets - (uint32_t)link->batch.inputs_taken;
}

/* Each enet_host_service scans every slot, so it is called again only if it stopped early: at its
 * bound, at a connection or disconnection, or at an error, which concerns only one datagram. */
void slots_drain(EnetLink *link, void (*handle)(EnetLink *link, const ENetEvent *event))
{
    ENetHost *host = link->host;
    bool more = true;
    for (int i = 0; more && i < MAX_SERVICES_PER_DRAIN; i++) {
        fit_slots(host, link->slot_count, DATAGRAMS_PER_SERVICE);
        /* After any join or leave, ENet would tell every peer again that there is no limit. */
        host->recalculateBandwidthLimits = false;
        uint32_t before = datagrams_seen(link);
        ENetEvent event;
        int result = enet_host_service(host, &event, 0);
        more = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE) ||
               datagrams_seen(link) - before >= DATAGRAMS_PER_SERVICE;
        if (result > 0)
            handle(link, &event);
        while (enet_host_check_events(host, &event) > 0)
            handle(link, &event);
    }
    fit_slots(host, link->slot_count, 0);
}

size_t slots_count(const Link *link, Address address)
{
    const ENetHost *host = ((const EnetLink *)link)->host;
    size_t held = 0;
    for (const ENetPeer *slot = host->peers; slot != host->peers + host->peerCount; slot++)
        held += slot->state != ENET_PEER_STATE_DISCONNECTED &&
                slot->state <= ENET_PEER_STATE_CONNECTED &&
                address_shares_limits(address_from_enet(slot->address), address);
    return held;
}

bool slots_are_idle(const Link *base)
{
    const EnetLink *link = (const EnetLink *)base;
    for (size_t i = 0; i < link->host->peerCount; i++)
        if (link->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED)
            return false;
    return link->batch.next_unread == link->batch.in.count;
}
