#include "protocol/wire/snapshot.h"

#include "protocol/wire/changes.h"
#include "protocol/wire/pack.h"

/* Appends a mask and its deltas, and returns how many numbers that is. */
static inline size_t pack_changes(Bytes *out, const Replicated *fields, uint32_t mask,
                                  const void *value, const void *base)
{
    size_t numbers = 1;
    pack_int(out, mask);
    for (; mask; mask &= mask - 1, numbers++)
        pack_int(out, delta(&fields[__builtin_ctz(mask)], value, base));
    return numbers;
}

static size_t changes_size(const Replicated *fields, size_t count, const void *value,
                           const void *base)
{
    uint32_t mask = changed(fields, count, value, base);
    size_t size = packed_int_size(mask);
    for (; mask; mask &= mask - 1)
        size += packed_int_size(delta(&fields[__builtin_ctz(mask)], value, base));
    return size;
}

static void pack_self(Bytes *out, const SelfState *self, const SelfState *base)
{
    uint32_t mask = changed(SELF_FIELDS, COUNT_OF(SELF_FIELDS), self, base);
    pack_array(out, 1 + (size_t)__builtin_popcount(mask));
    pack_changes(out, SELF_FIELDS, mask, self, base);
}

static void pack_rows(Bytes *out, const View *view, const View *base)
{
    size_t start = out->count;
    size_t numbers = 0;
    size_t next = 0;
    int32_t id = 0;
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *row = &view->rows[i];
        if (row->id != id + 1) {
            pack_int(out, id + 1 - row->id);
            numbers++;
        }
        id = row->id;
        const EntityRow *before = base_row(base, &next, id);
        uint32_t mask = row_changed(row, before);
        numbers += pack_changes(out, ROW_FIELDS, mask, row, before);
    }
    pack_wrap_array(out, start, numbers);
}

static int64_t base_age(const View *view, const View *base)
{
    return base ? view->frame - base->frame : 0;
}

void snapshot_encode(Bytes *out, const View *view, const View *base)
{
    int64_t age = base_age(view, base);
    if (age == 0)
        base = &NO_VIEW;
    pack_array(out, 1 + SNAPSHOT_PARTS);
    pack_int(out, SNAPSHOT_TYPE);
    pack_int(out, view->frame);
    pack_int(out, age);
    pack_self(out, &view->self, &base->self);
    pack_rows(out, view, base);
}

size_t snapshot_overhead(const View *view, const View *base)
{
    enum { HEADERS = 1 + 2 * LONGEST_ARRAY_HEADER }; /* of the message, self and the rows */
    int64_t age = base_age(view, base);
    const SelfState *before = age ? &base->self : &NO_VIEW.self;
    return HEADERS + packed_int_size(SNAPSHOT_TYPE) + packed_int_size(view->frame) +
           packed_int_size(age) +
           changes_size(SELF_FIELDS, COUNT_OF(SELF_FIELDS), &view->self, before);
}

size_t snapshot_row_size(const EntityRow *row, const EntityRow *base)
{
    size_t longest_skip = packed_int_size(1 - row->id);
    return longest_skip +
           changes_size(ROW_FIELDS, COUNT_OF(ROW_FIELDS), row, base ? base : &NO_ROW);
}
