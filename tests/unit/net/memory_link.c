#include "tests/unit/net/memory_link.h"

#include <arpa/inet.h>
#include <string.h>

#include "tests/test.h"

typedef struct MemoryLink {
    Link link;
    Caller callers[16];
    size_t count;
} MemoryLink;

Caller *memory_link_call(Link *base, const char *ip)
{
    MemoryLink *link = (MemoryLink *)base;
    assert_true(link->count < COUNT_OF(link->callers));
    Caller *caller = &link->callers[link->count++];
    *caller = (Caller){.address.port = 5000, .may_be_plain = true};
    assert_int_equal(inet_pton(AF_INET6, ip, &caller->address.ip), 1);
    return caller;
}

static Bytes bytes_of(size_t size)
{
    return (Bytes){.items = memory_alloc(1, size), .count = size, .capacity = size};
}

void caller_send(Caller *caller, uint8_t channel, Slice message)
{
    Bytes copy = bytes_of(message.size);
    memcpy(copy.items, message.bytes, message.size);
    ARRAY_PUSH(caller->sent[channel], copy);
}

static void reset(Peer *peer, Reason reason)
{
    Caller *caller = peer->handle;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        ARRAY_EACH (Bytes, message, caller->sent[channel])
            ARRAY_FREE(*message);
        ARRAY_EACH (Bytes, message, caller->unread[channel])
            ARRAY_FREE(*message);
        ARRAY_FREE(caller->sent[channel]);
        ARRAY_FREE(caller->unread[channel]);
    }
    caller->peer = NULL;
    caller->gone = true;
    caller->reason = reason;
}

static void hear(Caller *caller)
{
    Peer *peer = caller->peer;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        ARRAY_EACH (Bytes, message, caller->sent[channel]) {
            peer_receive(peer, (uint8_t)channel, message->items, message->count);
            ARRAY_FREE(*message);
        }
        caller->sent[channel].count = 0;
    }
    if (caller->dismissed && peer->unacknowledged_bytes == 0) {
        reset(peer, caller->reason);
        peer_leave(peer);
    }
}

static void receive(Link *base, uint64_t now_ms)
{
    (void)now_ms;
    MemoryLink *link = (MemoryLink *)base;
    for (Caller *caller = link->callers; caller != link->callers + link->count; caller++) {
        if (!caller->peer && !caller->gone)
            caller->peer = peer_arrive(
                (Peer){base, caller, 1000, caller->address, .may_be_plain = caller->may_be_plain});
        if (caller->peer)
            hear(caller);
    }
}

static uint8_t *queue(Peer *peer, uint8_t channel, size_t size)
{
    Caller *caller = peer->handle;
    if (channel == CHANNEL_LATEST && caller->unread[channel].count > 0)
        free(caller->unread[channel].items[--caller->unread[channel].count].items);
    Bytes message = bytes_of(size);
    ARRAY_PUSH(caller->unread[channel], message);
    return message.items;
}

static void deliver(Caller *caller, int channel, Bytes *last, int *count)
{
    ARRAY_EACH (Bytes, message, caller->unread[channel]) {
        if (channel == CHANNEL_ORDERED)
            peer_release_event(caller->peer, message->count);
        caller->peer->link->sent_datagrams++;
        ARRAY_FREE(*last);
        *last = *message;
        ++*count;
    }
    caller->unread[channel].count = 0;
}

static void flush(Link *base)
{
    MemoryLink *link = (MemoryLink *)base;
    for (Caller *caller = link->callers; caller != link->callers + link->count; caller++) {
        if (caller->stalled)
            continue;
        deliver(caller, CHANNEL_ORDERED, &caller->last_event, &caller->events);
        deliver(caller, CHANNEL_LATEST, &caller->last_snapshot, &caller->snapshots);
    }
}

static void dismiss(Peer *peer, Reason reason)
{
    Caller *caller = peer->handle;
    caller->dismissed = true;
    caller->reason = reason;
}

static size_t count(const Link *base, Address address)
{
    const MemoryLink *link = (const MemoryLink *)base;
    size_t held = 0;
    for (const Caller *caller = link->callers; caller != link->callers + link->count; caller++)
        held +=
            !caller->gone && !caller->dismissed && address_shares_limits(caller->address, address);
    return held;
}

static bool is_idle(const Link *base)
{
    const MemoryLink *link = (const MemoryLink *)base;
    for (size_t i = 0; i < link->count; i++)
        if (!link->callers[i].gone)
            return false;
    return true;
}

static void close_link(Link *base)
{
    MemoryLink *link = (MemoryLink *)base;
    for (size_t i = 0; i < link->count; i++) {
        ARRAY_FREE(link->callers[i].last_event);
        ARRAY_FREE(link->callers[i].last_snapshot);
    }
    free(link);
}

Link *memory_link_open(void)
{
    static const LinkFunctions FUNCTIONS = {receive, queue, flush,   dismiss,
                                            reset,   count, is_idle, close_link};
    MemoryLink *link = NEW(MemoryLink);
    link->link.functions = &FUNCTIONS;
    return &link->link;
}
