#include "server/net/filter.h"

#include <string.h>

#include "protocol/enet/backoff.h"
#include "server/net/admission.h"
#include "server/net/express.h"
#include "server/net/inbox.h"

enum {
    VERDICT_PASS = 0,
    VERDICT_DISCARD = 1,
};

static uint16_t read_16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

/* Matched exactly as ENet does it, so that nobody is blamed for another's datagram or escapes blame
 * for their own. It ignores the session of a client that gave the highest id as its own. */
static Connection *find_sender(const ENetHost *host, uint16_t header)
{
    size_t slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (slot >= host->peerCount)
        return NULL;
    const ENetPeer *peer = &host->peers[slot];
    int session =
        (header & ENET_PROTOCOL_HEADER_SESSION_MASK) >> ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    bool matches = peer->address.host == host->receivedAddress.host &&
                   peer->address.port == host->receivedAddress.port &&
                   (peer->incomingSessionID == session ||
                    peer->outgoingPeerID >= ENET_PROTOCOL_MAXIMUM_PEER_ID);
    return matches ? peer->data : NULL;
}

/* Events are hurried every tick. A lone ping is worth only an occasional look, but it needs that:
 * left to back off through an outage, it would have ENet drop a peer that is long since back. */
static void note_heard(Connection *sender)
{
    uint64_t now_ms = sender->transport->now_ms;
    bool due = sender->unacknowledged_bytes > 0
                   ? now_ms != sender->heard_ms
                   : now_ms / LONGEST_BACKOFF_MS != sender->heard_ms / LONGEST_BACKOFF_MS;
    if (due)
        backoff_limit(sender->peer);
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
static bool take_acknowledgement(Connection *sender)
{
    if (sender->acknowledgements_due == 0)
        return bucket_take(&sender->spare_acknowledgements);
    sender->acknowledgements_due--;
    return true;
}

/* Returns the offence, if the command is one, and adds any payload to `size`. */
static Reason check_command(uint8_t *command, Connection *sender, size_t *size)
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
static bool is_surplus_call(const ENetHost *host, uint16_t header)
{
    Transport *transport = host->compressor.context;
    return (header & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID &&
           !bucket_take_many(&transport->slot_searches, host->peerCount);
}

/* Inputs carry their own numbers, so they need none of ENet's ordering. */
static bool take_lone_input(Connection *sender, uint8_t *commands, size_t size)
{
    size_t start = express_find_payload((Slice){commands, size});
    if (!sender || sender->stage != STAGE_PLAYING || start == 0)
        return false;
    if (bucket_take(&sender->messages))
        inbox_receive(sender, CHANNEL_LATEST, commands + start, size - start);
    else
        sender->offence = REASON_FLOODING;
    return true;
}

int ENET_CALLBACK filter_datagram(ENetHost *host, ENetEvent *event)
{
    (void)event;
    uint8_t *bytes = host->receivedData;
    size_t end = host->receivedDataLength;
    if (end < sizeof(ENetProtocolHeader))
        return VERDICT_DISCARD;
    uint16_t header = read_16(bytes);
    if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED || is_surplus_call(host, header))
        return VERDICT_DISCARD;
    Connection *sender = find_sender(host, header);
    if (sender)
        note_heard(sender);
    else /* ENet ignores a call beyond this; the spare slots are to tell the caller why */
        host->duplicatePeers =
            admission_address_limit(host->compressor.context, host->receivedAddress.host) +
            SPARE_SLOTS_PER_ADDRESS;

    size_t at = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                    ? sizeof(ENetProtocolHeader)
                    : offsetof(ENetProtocolHeader, sentTime);
    if (take_lone_input(sender, bytes + at, end - at))
        return VERDICT_DISCARD;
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
