/* What both ends of a lean snapshot must work out alike. Private to the wire layer. */
#pragma once

#include "protocol/wire/replicated.h"

/* [type, frame, age, bytes]. Each half of a byte holds three bits of a number, lowest first. */
enum { LEAN_TYPE = 3, LEAN_PARTS = 3, NIBBLE_BITS = 3, NIBBLE_MORE = 1 << NIBBLE_BITS };

/* How things moved in the `span` frames from `earlier` to the base, to be kept up for `age` more.
 */
typedef struct Trend {
    const View *earlier; /* NO_VIEW if the span is 0 */
    int64_t span, age;
    size_t next; /* for base_row */
} Trend;

static inline int32_t forecast(const Trend *trend, int32_t earlier, int32_t base, int32_t min,
                               int32_t max)
{
    int64_t change = (int64_t)base - earlier;
    if (trend->age != trend->span)
        change = change * trend->age / trend->span;
    return clamp_int(base + change, min, max);
}

static inline SelfState forecast_self(const Trend *trend, SelfState self)
{
    if (trend->span == 0)
        return self;
    const SelfState *earlier = &trend->earlier->self;
    const Vec3 from = earlier->body.position;
    Vec3 *at = &self.body.position;
    self.command = forecast(trend, earlier->command, self.command, 0, INT32_MAX);
    at->x = forecast(trend, from.x, at->x, -MAX_COORDINATE, MAX_COORDINATE);
    at->z = forecast(trend, from.z, at->z, -MAX_COORDINATE, MAX_COORDINATE);
    self.body.time = forecast(trend, earlier->body.time, self.body.time, 0, TIME_MASK);
    return self;
}

/* `base` is what base_row gave. Ids must rise from call to call. */
static inline EntityRow forecast_row(Trend *trend, const EntityRow *base)
{
    enum { LIMIT = MAX_COORDINATE / ROW_GRAIN };
    EntityRow row = *base;
    const EntityRow *earlier = base_row(trend->earlier, &trend->next, base->id);
    if (earlier != &NO_ROW) {
        row.x = forecast(trend, earlier->x, row.x, -LIMIT, LIMIT);
        row.z = forecast(trend, earlier->z, row.z, -LIMIT, LIMIT);
    }
    return row;
}
