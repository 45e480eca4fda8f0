/* Events on their way to players, each of whom reads them in their own language. */
#pragma once

#include "server/host/instance.h"

/* Holds an event at the gate, once for each language of its audience. */
void instance_tell(Instance *instance, SeatSet audience, const Event *event);

/* The event as this member reads it. It may borrow from `event` and `arena`. */
Event member_translate(const Member *member, const Event *event, Arena *arena);

/* Tells those of these seats who asked for `access` how things stand, once that is saved. */
void instance_tell_access(Instance *instance, SeatSet seats);
