/* The events that wait their turn to go to one client, whose link holds only what can be in flight.
 */
#pragma once

#include "protocol/wire/message.h"

/* All zeroes is an empty one. */
typedef struct Backlog {
    struct WaitingEvent *first, *last;
    size_t bytes; /* with EVENT_BOOKKEEPING_BYTES for each */
} Backlog;

void backlog_push(Backlog *backlog, Slice event);

/* The oldest, which lasts until it is popped. Neither may be called on an empty backlog. */
Slice backlog_peek(const Backlog *backlog);
void backlog_pop(Backlog *backlog);

void backlog_clear(Backlog *backlog);
