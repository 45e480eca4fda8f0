/* The limit on pings, pongs and empty fragments. libwebsockets deals with most of them unseen, so
 * they are found as the bytes that were read from the socket and belong to no message. */
#include <linux/tcp.h>
#include <sys/ioctl.h>

#include "server/net/web/state.h"

enum {
    SPARE_BYTES_PER_SECOND = 4 * 1024,
    SPARE_BYTES_BURST = 32 * 1024, /* above a TLS record and a message that are still arriving */
    FRAME_BYTES = 8,               /* around a message */
    TLS_RECORD_BYTES = 29,
    READING_INTERVAL_MS = 1000,
};

/* It errs low if more arrives between the two calls, and the next reading makes up for that. */
static uint64_t bytes_read(const Visitor *visitor)
{
    int socket = lws_get_socket_fd(visitor->wsi);
    struct tcp_info info = {0};
    int unread = 0;
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    ioctl(socket, FIONREAD, &unread);
    uint64_t received = info.tcpi_bytes_received;
    return received > (uint64_t)unread ? received - (uint64_t)unread : 0;
}

void meter_start(Visitor *visitor)
{
    Rate rate = {SPARE_BYTES_PER_SECOND, SPARE_BYTES_BURST};
    visitor->socket.meter = (Meter){bytes_read(visitor), bucket_full(rate, visitor->link->now_ms)};
}

void meter_note_message(Visitor *visitor, size_t size)
{
    visitor->socket.meter.explained_bytes +=
        size + FRAME_BYTES + (visitor->link->certificate ? TLS_RECORD_BYTES : 0);
}

bool meter_is_overdrawn(Visitor *visitor)
{
    Meter *meter = &visitor->socket.meter;
    uint64_t now_ms = visitor->link->now_ms;
    if (now_ms < meter->spare_bytes.filled_ms + READING_INTERVAL_MS)
        return false;
    bucket_refill(&meter->spare_bytes, now_ms);
    uint64_t total = bytes_read(visitor);
    uint64_t spare = total > meter->explained_bytes ? total - meter->explained_bytes : 0;
    meter->explained_bytes = total;
    return !bucket_take_many(&meter->spare_bytes, spare);
}
