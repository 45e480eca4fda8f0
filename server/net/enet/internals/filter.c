/* Looks at each datagram before ENet does, to refuse what ENet would spend memory on. */
#include <string.h>

#include "protocol/enet/backoff.h"
#include "server/net/enet/internals.h"

enum { VERDICT_PASS, VERDICT_DISCARD };

static uint16_t read_16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static size_t header_size(uint16_t header)
{
    return header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader)
                                                        : offsetof(ENetProtocolHeader, sentTime);
}

/* Matched exactly as ENet does it, so that nobody is blamed for another's datagram or escapes blame
 * for their own. It ignores the session of a client that gave the highest id as its own. */
static Peer *find_sender(const ENetHost *host, ENetAddress from, uint16_t header)
{
    size_t slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (slot >= host->peerCount)
        return NULL;
    const ENetPeer *peer = &host->peers[slot];
    int session =
        (header & ENET_PROTOCOL_HEADER_SESSION_MASK) >> ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    bool matches = peer->address.host == from.host && peer->address.port == from.port &&
                   (peer->incomingSessionID == session ||
                    peer->outgoingPeerID >= ENET_PROTOCOL_MAXIMUM_PEER_ID);
    return matches ? peer->data : NULL;
}

/* Events are hurried every tick. A lone ping is worth only an occasional look, but it needs that:
 * left to back off through an outage, it would have ENet drop a peer that is long since back. */
static void note_heard(Peer *sender, uint64_t now_ms)
{
    bool due = sender->unacknowledged_bytes > 0
                   ? now_ms != sender->heard_ms
                   : now_ms / LONGEST_BACKOFF_MS != sender->heard_ms / LONGEST_BACKOFF_MS;
    if (due)
        backoff_limit(sender->handle);
    sender->heard_ms = now_ms;
}

/* Lowering the MTU that a client asks for limits both directions, with every version of ENet. */
static void limit_mtu(uint8_t *connect)
{
    uint8_t *field = connect + offsetof(ENetProtocolConnect, mtu);
    uint32_t mtu = 0;
    memcpy(&mtu, field, sizeof(mtu));
    if (ENET_NET_TO_HOST_32(mtu) > MAX_DATAGRAM)
        mtu = ENET_HOST_TO_NET_32(MAX_DATAGRAM);
    memcpy(field, &mtu, sizeof(mtu));
}

/* ENet searches all that is in flight for each one, so forged ones could take up whole ticks. */
static bool take_acknowledgement(Peer *sender)
{
    const ENetPeer *slot = sender->handle;
    Acknowledgements *expected =
        &((EnetLink *)sender->link)->acknowledgements[slot->incomingPeerID];
    if (expected->due == 0)
        return bucket_take(&expected->spare);
    expected->due--;
    return true;
}

/* Returns the offence, if the command is one, and adds any payload to `size`. */
static Reason check_command(uint8_t *command, Peer *sender, size_t *size)
{
    switch (command[0] & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        /* These may not ask for answers: ENet would give them, and scan every slot again for each
         * 32. */
        command[0] &= (uint8_t)~ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE;
        return !sender || take_acknowledgement(sender) ? REASON_UNKNOWN : REASON_FLOODING;
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        return REASON_UNKNOWN;
    case ENET_PROTOCOL_COMMAND_CONNECT:
        limit_mtu(command);
        break;
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        /* One fragment makes ENet allocate the whole length that it declares. */
        return REASON_OVERSIZED;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED: {
        /* Each of these ends with its payload's length. */
        uint16_t length = read_16(command + *size - sizeof(length));
        if (length == 0)
            return REASON_MALFORMED; /* it would be queued without counting as waiting data */
        *size += length;
        break;
    }
    default:
        break;
    }
    return !sender || bucket_take(&sender->messages) ? REASON_UNKNOWN : REASON_FLOODING;
}

/* ENet searches every slot for each call, so a larger server can afford fewer. */
static bool is_surplus_call(EnetLink *link, uint16_t header)
{
    return (header & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID &&
           !bucket_take_many(&link->slot_searches, link->host->peerCount);
}

/* Inputs carry their own numbers, so they need none of ENet's ordering. */
bool filter_take_input(EnetLink *link, ENetAddress from, uint8_t *bytes, size_t size)
{
    if (size < sizeof(ENetProtocolHeader))
        return false;
    uint16_t header = read_16(bytes);
    size_t at = header_size(header);
    size_t start = express_find_payload((Slice){bytes + at, size - at});
    if (start == 0 || header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED)
        return false;
    Peer *sender = find_sender(link->host, from, header);
    if (!sender || !peer_is_playing(sender))
        return false;
    note_heard(sender, link->now_ms);
    peer_receive(sender, CHANNEL_LATEST, bytes + at + start, size - at - start);
    return true;
}

/* ENet ignores a call beyond this; the spare slots are to tell the caller why. */
static size_t slots_for(const EnetLink *link, ENetAddress caller)
{
    bool exempt = link->max_per_address == 0 || address_from_enet(caller).local;
    return (exempt ? link->slot_count : link->max_per_address) + SPARE_SLOTS_PER_ADDRESS;
}

static int ENET_CALLBACK filter_datagram(ENetHost *host, ENetEvent *event)
{
    (void)event;
    EnetLink *link = host->compressor.context;
    uint8_t *bytes = host->receivedData;
    size_t end = host->receivedDataLength;
    if (end < sizeof(ENetProtocolHeader) ||
        filter_take_input(link, host->receivedAddress, bytes, end))
        return VERDICT_DISCARD;
    if (end == sizeof link->awaited.bytes && memcmp(bytes, link->awaited.bytes, end) == 0)
        link->knocked = true;
    uint16_t header = read_16(bytes);
    if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED || is_surplus_call(link, header))
        return VERDICT_DISCARD;
    Peer *sender = find_sender(host, host->receivedAddress, header);
    if (sender)
        note_heard(sender, link->now_ms);
    else
        host->duplicatePeers = slots_for(link, host->receivedAddress);

    size_t at = header_size(header);
    while (at < end && (bytes[at] & ENET_PROTOCOL_COMMAND_MASK) < ENET_PROTOCOL_COMMAND_COUNT) {
        size_t size = enet_protocol_command_size(bytes[at]);
        if (size == 0 || size > end - at)
            break;
        Reason offence = check_command(bytes + at, sender, &size);
        if (offence != REASON_UNKNOWN && sender)
            sender->offence = offence;
        if (offence != REASON_UNKNOWN || size > end - at)
            break;
        at += size;
    }
    host->receivedDataLength = at;
    return VERDICT_PASS;
}

void filter_install(EnetLink *link)
{
    link->slot_searches =
        bucket_full((Rate){SLOT_SEARCHES_PER_SECOND, SLOT_SEARCHES_PER_SECOND}, 0);
    link->host->intercept = filter_datagram;
    link->host->compressor.context = link; /* ENet has no other place for a context */
}
