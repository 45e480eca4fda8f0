/* A lone input and a lone snapshot are nearly all of the traffic. ENet would spend three
 * allocations on queueing each, so these read and write the same bytes that it would. */
#include <string.h>

#include "server/net/enet/internals.h"

size_t express_find_payload(Slice commands)
{
    ENetProtocolSendUnreliable command;
    if (commands.size <= sizeof command)
        return 0;
    memcpy(&command, commands.bytes, sizeof command);
    bool alone = command.header.command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE &&
                 command.header.channelID == CHANNEL_LATEST &&
                 ENET_NET_TO_HOST_16(command.dataLength) == commands.size - sizeof command;
    return alone ? sizeof command : 0;
}

static uint16_t header_for(const ENetPeer *peer)
{
    bool has_session = peer->outgoingPeerID < ENET_PROTOCOL_MAXIMUM_PEER_ID;
    int session = has_session ? peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT : 0;
    return ENET_HOST_TO_NET_16((uint16_t)(peer->outgoingPeerID | session));
}

uint8_t *express_queue(Batch *batch, ENetPeer *peer, size_t size)
{
    if (peer->state != ENET_PEER_STATE_CONNECTED || peer->channelCount <= CHANNEL_LATEST)
        return NULL;
    ENetChannel *channel = &peer->channels[CHANNEL_LATEST];
    if (channel->outgoingUnreliableSequenceNumber == UINT16_MAX)
        return NULL; /* ENet sends one reliably, which restarts the count */
    channel->outgoingUnreliableSequenceNumber++;

    uint16_t header = header_for(peer);
    ENetProtocolSendUnreliable command = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, CHANNEL_LATEST,
                   ENET_HOST_TO_NET_16(channel->outgoingReliableSequenceNumber)},
        .unreliableSequenceNumber = ENET_HOST_TO_NET_16(channel->outgoingUnreliableSequenceNumber),
        .dataLength = ENET_HOST_TO_NET_16((uint16_t)size),
    };
    size_t whole = sizeof header + sizeof command + size;
    peer->host->totalSentPackets++;
    peer->host->totalSentData += (uint32_t)whole;

    uint8_t *datagram = batch_queue(batch, peer->address, whole);
    memcpy(datagram, &header, sizeof header);
    memcpy(datagram + sizeof header, &command, sizeof command);
    return datagram + sizeof header + sizeof command;
}
