#include "protocol/wire/lean.h"

#include "protocol/wire/changes.h"
#include "protocol/wire/forecast.h"
#include "protocol/wire/pack.h"

enum {
    LONGEST_NUMBER = 6, /* in bytes, for a difference of two int32_t */
    LONGEST_HEAD = (3 + COUNT_OF(SELF_FIELDS)) * LONGEST_NUMBER + 1,
    LONGEST_ROW = (2 + COUNT_OF(ROW_FIELDS)) * LONGEST_NUMBER,
};

/* Writes into room that has been reserved. */
typedef struct Nibbles {
    uint8_t *bytes;
    size_t count;
} Nibbles;

static inline void put_nibble(Nibbles *out, uint64_t nibble)
{
    uint8_t *byte = &out->bytes[out->count / 2];
    *byte = (uint8_t)(out->count++ % 2 ? *byte | nibble << 4 : nibble);
}

static void put_all(Nibbles *out, Nibbles more)
{
    uint8_t *to = &out->bytes[out->count / 2];
    unsigned shift = out->count % 2 * 4;
    unsigned carried = shift ? *to : 0;
    for (size_t i = 0; i < (more.count + 1) / 2; i++) {
        carried |= (unsigned)more.bytes[i] << shift;
        *to++ = (uint8_t)carried;
        carried >>= 8;
    }
    *to = (uint8_t)carried;
    out->count += more.count;
}

static inline void put_number(Nibbles *out, int64_t number)
{
    uint64_t bits = (uint64_t)(number < 0 ? -2 * number - 1 : 2 * number);
    for (; bits >= NIBBLE_MORE; bits >>= NIBBLE_BITS)
        put_nibble(out, NIBBLE_MORE | bits % NIBBLE_MORE);
    put_nibble(out, bits);
}

static inline void put_changes(Nibbles *out, const Replicated *fields, uint32_t mask,
                               const void *value, const void *expected)
{
    put_number(out, mask);
    for (; mask; mask &= mask - 1)
        put_number(out, delta(&fields[__builtin_ctz(mask)], value, expected));
}

static void put_rows(Nibbles *out, const View *view, const View *base, Trend *trend)
{
    size_t next = 0;
    int32_t id = 0;
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *row = &view->rows[i];
        if (row->id != id + 1)
            put_number(out, id + 1 - row->id);
        id = row->id;
        EntityRow expected = forecast_row(trend, base_row(base, &next, id));
        put_changes(out, ROW_FIELDS, row_changed(row, &expected), row, &expected);
    }
}

static void put_shared_rows(Nibbles *out, const View *view, const View *base, Trend *trend,
                            LeanRows *shared)
{
    struct LeanSources of = {view->rows,      base->rows, trend->earlier->rows,
                             view->row_count, trend->age, trend->span};
    if (memcmp(&of, &shared->of, sizeof of) != 0) {
        ARRAY_RESERVE(shared->bytes, view->row_count * LONGEST_ROW);
        Nibbles fresh = {shared->bytes.items, 0};
        put_rows(&fresh, view, base, trend);
        shared->of = of;
        shared->nibbles = fresh.count;
    }
    put_all(out, (Nibbles){shared->bytes.items, shared->nibbles});
}

void lean_encode(Bytes *out, const View *view, Bases bases, int withheld, LeanRows *shared)
{
    const View *base = bases.base ? bases.base : &NO_VIEW;
    Trend trend = {&NO_VIEW, .age = bases.base ? view->frame - base->frame : 0};
    if (bases.base && bases.earlier && view->frame - bases.earlier->frame <= LONGEST_FORECAST) {
        trend.earlier = bases.earlier;
        trend.span = base->frame - bases.earlier->frame;
    }
    pack_array(out, 1 + LEAN_PARTS);
    pack_int(out, LEAN_TYPE);
    pack_int(out, view->frame);
    pack_int(out, trend.age);

    size_t start = out->count;
    ARRAY_RESERVE(*out, start + LONGEST_HEAD + view->row_count * LONGEST_ROW);
    Nibbles nibbles = {out->items + start, 0};
    put_number(&nibbles, trend.span);
    put_number(&nibbles, withheld);
    SelfState expected = forecast_self(&trend, base->self);
    uint32_t mask = changed(SELF_FIELDS, COUNT_OF(SELF_FIELDS), &view->self, &expected);
    put_changes(&nibbles, SELF_FIELDS, mask, &view->self, &expected);
    if (shared && view->row_count > 0)
        put_shared_rows(&nibbles, view, base, &trend, shared);
    else
        put_rows(&nibbles, view, base, &trend);
    if (nibbles.count % 2)
        put_nibble(&nibbles, NIBBLE_MORE);
    out->count += nibbles.count / 2;
    pack_wrap_bytes(out, start);
}
