/* The commit gate of one session, which makes "told means saved" true.
 *
 * An event is encoded once and held, in order, until every write begun before it has ended. */
#pragma once

#include "protocol/model/blueprint.h"
#include "protocol/wire/message.h"
#include "server/sim/session.h"

#define ALL_SEATS ((SeatSet)UINT32_MAX)

/* A session with this much unsaved, or untold, pauses until the store has caught up. */
enum { MAX_PENDING_WRITES = 600, MAX_HELD_BYTES = 8 * 1024 * 1024 };

typedef struct HeldEvent {
    uint64_t after; /* how many writes must have ended */
    SeatSet audience;
    EventType type;
    size_t size;
} HeldEvent;

/* All zeroes is an open gate. */
typedef struct Gate {
    uint64_t writes_begun, writes_ended;
    ARRAY(HeldEvent) held;
    Bytes bytes; /* the held events' encodings, end to end */
} Gate;

/* Writes end in the order in which they began. */
void gate_begin_write(Gate *gate);
void gate_end_write(Gate *gate);
uint64_t gate_pending_writes(const Gate *gate);

bool gate_is_full(const Gate *gate);

/* Holds an event for those who have these seats now. */
void gate_hold(Gate *gate, SeatSet audience, const Event *event);
void gate_hold_blueprint(Gate *gate, SeatSet audience, const BlueprintEvent *event);

/* Takes a seat out of every held event's audience. Call it when a player goes, so that the next
 * one in that seat hears nothing that was meant for them. */
void gate_vacate(Gate *gate, int seat);

typedef void GateDelivery(void *context, int seat, EventType type, Slice event);

/* Delivers the events that wait for nothing. `deliver` must not use the gate. */
void gate_release(Gate *gate, GateDelivery *deliver, void *context);

void gate_free(Gate *gate);
