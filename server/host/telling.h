/* Events on their way to players, each of whom reads them in their own language. */
#pragma once

#include "server/host/instance.h"

/* Holds an event at the gate, once for each language of its audience. */
void instance_tell(Instance *instance, SeatSet audience, const Event *event);

/* The same for a `map` event that is the first of these `count`. A client that takes its blueprint
 * is spared most of the `entities` events that follow. Returns how many it has dealt with. */
size_t instance_tell_map(Instance *instance, const Announcement *told, size_t count);

/* The event as this member reads it. It may borrow from `event` and `arena`. */
Event member_translate(const Member *member, const Event *event, Arena *arena);

/* Tells the member at once, in their language, that a request did nothing. */
void member_decline(const Member *member, RequestType request, const char *reason,
                    const char *text);

/* Tells those of these seats who asked for `access` how things stand, once that is saved. */
void instance_tell_access(Instance *instance, SeatSet seats);
