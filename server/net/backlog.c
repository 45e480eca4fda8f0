#include "server/net/backlog.h"

#include <string.h>

#include "server/net/limits.h"

typedef struct WaitingEvent {
    struct WaitingEvent *next;
    size_t size;
    uint8_t bytes[];
} WaitingEvent;

void backlog_push(Backlog *backlog, Slice event)
{
    WaitingEvent *waiting = memory_alloc(1, sizeof(WaitingEvent) + event.size);
    waiting->size = event.size;
    memcpy(waiting->bytes, event.bytes, event.size);
    if (backlog->first)
        backlog->last->next = waiting;
    else
        backlog->first = waiting;
    backlog->last = waiting;
    backlog->bytes += event.size + EVENT_BOOKKEEPING_BYTES;
}

Slice backlog_peek(const Backlog *backlog)
{
    return (Slice){backlog->first->bytes, backlog->first->size};
}

void backlog_pop(Backlog *backlog)
{
    WaitingEvent *oldest = backlog->first;
    backlog->first = oldest->next;
    backlog->bytes -= oldest->size + EVENT_BOOKKEEPING_BYTES;
    free(oldest);
}

void backlog_clear(Backlog *backlog)
{
    while (backlog->first)
        backlog_pop(backlog);
}
