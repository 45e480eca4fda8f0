/* How both ends resend. */
#pragma once

#include <enet/enet.h>

enum { LONGEST_BACKOFF_MS = 500 };

/* ENet doubles its wait with each resend, so an outage or a few unlucky losses would hold up every
 * later message for seconds. Call this while the peer is worth resending to. */
static inline void backoff_limit(ENetPeer *peer)
{
    enet_uint32 usual = peer->roundTripTime + 4 * peer->roundTripTimeVariance;
    enet_uint32 longest = usual > LONGEST_BACKOFF_MS ? usual : LONGEST_BACKOFF_MS;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout > longest)
            command->roundTripTimeout = longest;
    }
    peer->nextTimeout = peer->host->serviceTime; /* or they would all wait for the first */
}
