/* Reads and writes many datagrams to a system call, by standing in for ENet's two socket functions.
 * A static ENet is led here by the linker's --wrap, and a shared one by the aliases at the end. */
#include <assert.h>
#include <errno.h>
#include <string.h>

#include "base/prefetch.h"
#include "server/net/enet/internals.h"

/* ENet passes no context to its socket functions, so the call in progress leaves it here. */
static _Thread_local Batch *current;

static void prepare(Datagrams *datagrams)
{
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        datagrams->parts[i] = (struct iovec){datagrams->bytes + i * DATAGRAM_ROOM, DATAGRAM_ROOM};
        datagrams->headers[i].msg_hdr = (struct msghdr){.msg_name = &datagrams->addresses[i],
                                                        .msg_namelen = sizeof(struct sockaddr_in),
                                                        .msg_iov = &datagrams->parts[i],
                                                        .msg_iovlen = 1};
    }
}

void batch_init(EnetLink *link)
{
    link->batch.link = link;
    prepare(&link->batch.in);
    prepare(&link->batch.out);
}

/* A datagram that cannot be sent is lost, as it might be anywhere on its way. */
static void send_queued(Batch *batch)
{
    for (unsigned sent = 0; sent < batch->out.count;) {
        int result = sendmmsg(batch->link->host->socket, batch->out.headers + sent,
                              batch->out.count - sent, MSG_NOSIGNAL);
        sent += result > 0 ? (unsigned)result : 1;
    }
    batch->out.count = 0;
    batch->bytes_queued = 0;
}

void batch_begin(Batch *batch)
{
    current = batch;
    batch->inputs_taken = 0;
}

void batch_end(Batch *batch)
{
    send_queued(batch);
    current = NULL;
}

static struct sockaddr_in socket_address(const ENetAddress *address)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address->port), .sin_addr = {address->host}};
}

uint8_t *batch_queue(Batch *batch, ENetAddress address, size_t size)
{
    assert(size <= DATAGRAM_ROOM);
    Datagrams *out = &batch->out;
    if (out->count == BATCH_SIZE)
        send_queued(batch);
    uint8_t *bytes = out->bytes + batch->bytes_queued;
    batch->bytes_queued += size;
    out->addresses[out->count] = socket_address(&address);
    out->parts[out->count++] = (struct iovec){bytes, size};
    return bytes;
}

/* An ENetBuffer is laid out as a struct iovec, which ENet itself relies on. */
static int send_at_once(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers,
                        size_t count)
{
    struct sockaddr_in to = address ? socket_address(address) : (struct sockaddr_in){0};
    struct msghdr header = {.msg_name = address ? &to : NULL,
                            .msg_namelen = address ? sizeof to : 0,
                            .msg_iov = (struct iovec *)buffers,
                            .msg_iovlen = count};
    ssize_t sent = sendmsg(socket, &header, MSG_NOSIGNAL);
    return sent < 0 && errno == EWOULDBLOCK ? 0 : (int)sent;
}

static int receive_at_once(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                           size_t count)
{
    struct sockaddr_in from = {0};
    struct msghdr header = {.msg_name = &from,
                            .msg_namelen = sizeof from,
                            .msg_iov = (struct iovec *)buffers,
                            .msg_iovlen = count};
    ssize_t received = recvmsg(socket, &header, 0);
    if (received < 0)
        return errno == EWOULDBLOCK ? 0 : -1;
    if (address)
        *address = (ENetAddress){from.sin_addr.s_addr, ntohs(from.sin_port)};
    return header.msg_flags & MSG_TRUNC ? -1 : (int)received;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __wrap_enet_socket_send(ENetSocket socket, const ENetAddress *address,
                            const ENetBuffer *buffers, size_t count)
{
    Batch *batch = current;
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += buffers[i].dataLength;
    if (!batch || socket != batch->link->host->socket || !address || size > DATAGRAM_ROOM)
        return send_at_once(socket, address, buffers, count);

    uint8_t *next = batch_queue(batch, *address, size);
    for (size_t i = 0; i < count; i++)
        next = mempcpy(next, buffers[i].data, buffers[i].dataLength);
    return (int)size;
}

/* The peer whose slot a datagram names, or NULL. */
static const ENetPeer *named_peer(const Batch *batch, unsigned index)
{
    if (index >= batch->in.count)
        return NULL;
    const uint8_t *header = batch->in.parts[index].iov_base;
    size_t slot = (size_t)(header[0] << 8 | header[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    return slot < batch->link->host->peerCount ? &batch->link->host->peers[slot] : NULL;
}

/* Between ticks the peers fall out of the cache. They come back while earlier inputs are opened. */
static void prefetch_senders_after(const Batch *batch, unsigned index)
{
    prefetch_bytes(named_peer(batch, index + 2), offsetof(ENetPeer, state));
    const ENetPeer *next = named_peer(batch, index + 1);
    if (next)
        prefetch_bytes(next->data, batch->link->link.hot_bytes);
}

/* Reads more from the socket if it must. */
static bool has_unread(Batch *batch)
{
    if (batch->next_unread < batch->in.count)
        return true;
    int received = recvmmsg(batch->link->host->socket, batch->in.headers, BATCH_SIZE, 0, NULL);
    if (received <= 0)
        return false;
    batch->in.count = (unsigned)received;
    batch->next_unread = 0;
    return true;
}

/* ENet scans every slot twice for each 256 datagrams that it sees, so with inputs among them a
 * tick's cost would grow with the square of the players. */
static bool take_input(Batch *batch, ENetAddress from, uint8_t *bytes, size_t size)
{
    EnetLink *link = batch->link;
    if (batch->inputs_taken == MOST_INPUTS_TAKEN || !filter_take_input(link, from, bytes, size))
        return false;
    batch->inputs_taken++;
    link->host->totalReceivedPackets++;
    link->host->totalReceivedData += (uint32_t)size;
    return true;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __wrap_enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                               size_t count)
{
    Batch *batch = current;
    if (!batch || socket != batch->link->host->socket || !address || count != 1)
        return receive_at_once(socket, address, buffers, count);
    while (has_unread(batch)) {
        unsigned index = batch->next_unread++;
        prefetch_senders_after(batch, index);
        const struct mmsghdr *header = &batch->in.headers[index];
        uint8_t *bytes = batch->in.parts[index].iov_base;
        size_t size = header->msg_len;
        const struct sockaddr_in *from = &batch->in.addresses[index];
        *address = (ENetAddress){from->sin_addr.s_addr, ntohs(from->sin_port)};
        /* One byte is too short to mean anything, whereas none would say the socket is empty. */
        if (size == 0 || size > buffers->dataLength || header->msg_hdr.msg_flags & MSG_TRUNC)
            size = 1;
        if (!take_input(batch, *address, bytes, size)) {
            memcpy(buffers->data, bytes, size);
            return (int)size;
        }
    }
    return 0;
}

/* Weak, so as not to clash with a static ENet's. */
#define STANDS_IN(name) \
    __typeof__(name) name __attribute__((weak, alias("__wrap_" #name), visibility("default")))
STANDS_IN(enet_socket_send);
STANDS_IN(enet_socket_receive);
