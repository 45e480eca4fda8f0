#include "server/host/gate.h"

#include <assert.h>
#include <string.h>

/* A buffer that a join has grown is not kept for the small events that follow. */
enum { KEPT_BYTES = 2 * 1024 };

void gate_begin_write(Gate *gate)
{
    gate->writes_begun++;
}

void gate_end_write(Gate *gate)
{
    assert(gate_pending_writes(gate) > 0);
    gate->writes_ended++;
}

uint64_t gate_pending_writes(const Gate *gate)
{
    return gate->writes_begun - gate->writes_ended;
}

bool gate_is_full(const Gate *gate)
{
    return gate_pending_writes(gate) >= MAX_PENDING_WRITES || gate->bytes.count >= MAX_HELD_BYTES;
}

static void hold(Gate *gate, SeatSet audience, EventType type, const Shape *shape,
                 const void *event)
{
    if (!audience)
        return;
    size_t start = gate->bytes.count;
    message_encode(&gate->bytes, shape, event);
    ARRAY_PUSH(gate->held, (HeldEvent){.after = gate->writes_begun,
                                       .audience = audience,
                                       .type = type,
                                       .size = gate->bytes.count - start});
}

void gate_hold(Gate *gate, SeatSet audience, const Event *event)
{
    hold(gate, audience, event->type, &EVENT_SHAPE, event);
}

void gate_hold_blueprint(Gate *gate, SeatSet audience, const BlueprintEvent *event)
{
    hold(gate, audience, EVENT_UNKNOWN, &BLUEPRINT_EVENT_SHAPE, event);
}

void gate_vacate(Gate *gate, int seat)
{
    ARRAY_EACH (HeldEvent, held, gate->held)
        held->audience &= ~(1U << seat);
}

static void drop_front(Gate *gate, size_t events, size_t bytes)
{
    gate->held.count -= events;
    memmove(gate->held.items, gate->held.items + events, gate->held.count * sizeof(HeldEvent));
    gate->bytes.count -= bytes;
    memmove(gate->bytes.items, gate->bytes.items + bytes, gate->bytes.count);
    if (gate->bytes.count == 0 && gate->bytes.capacity > KEPT_BYTES)
        ARRAY_FREE(gate->bytes);
}

void gate_release(Gate *gate, GateDelivery *deliver, void *context)
{
    size_t events = 0;
    size_t bytes = 0;
    ARRAY_EACH (const HeldEvent, held, gate->held) {
        if (held->after > gate->writes_ended)
            break;
        for (int seat = 0; seat < MAX_SEATS; seat++)
            if (held->audience & (1U << seat))
                deliver(context, seat, held->type, (Slice){gate->bytes.items + bytes, held->size});
        events++;
        bytes += held->size;
    }
    if (events > 0)
        drop_front(gate, events, bytes);
}

void gate_free(Gate *gate)
{
    ARRAY_FREE(gate->held);
    ARRAY_FREE(gate->bytes);
}
