#include "protocol/wire/snapshot.h"

#include "protocol/wire/cursor.h"
#include "protocol/wire/replicated.h"

typedef struct KeptView KeptView;

/* An array that is being read. */
typedef struct Numbers {
    Cursor *cursor;
    size_t left;
} Numbers;

static bool take_slot(Numbers *numbers)
{
    if (numbers->left == 0)
        return cursor_fail(numbers->cursor, "too few numbers");
    numbers->left--;
    return true;
}

static bool take_number(Numbers *numbers, int64_t min, int64_t max, int64_t *number)
{
    return take_slot(numbers) && cursor_int(numbers->cursor, min, max, number);
}

/* Adds the deltas that `mask` announces to `value`. */
static bool apply_changes(Numbers *numbers, uint64_t mask, const Replicated *fields, size_t count,
                          void *value)
{
    Cursor *cursor = numbers->cursor;
    const char *subject = cursor->subject;
    for (; mask; mask &= mask - 1) {
        size_t bit = (size_t)__builtin_ctzll(mask);
        if (bit >= count) {
            if (!take_slot(numbers) || !cursor_skip(cursor, 1, 2))
                return false;
            continue;
        }
        const Replicated *field = &fields[bit];
        int64_t before = replicated_get(field, value);
        int64_t delta = 0;
        cursor->subject = field->name;
        if (!take_number(numbers, field->min - before, field->max - before, &delta))
            return false;
        replicated_set(field, value, (int32_t)(before + delta));
        cursor->subject = subject;
    }
    return true;
}

static bool read_self(Cursor *cursor, SelfState *self)
{
    Numbers numbers = {cursor, 0};
    int64_t mask = 0;
    cursor->subject = "self";
    if (!cursor_array(cursor, &numbers.left) || !take_number(&numbers, 0, INT64_MAX, &mask) ||
        !apply_changes(&numbers, (uint64_t)mask, SELF_FIELDS, COUNT_OF(SELF_FIELDS), self))
        return false;
    if (self->body.mode == BODY_FLYING && self->body.multiplier == 0)
        return cursor_fail(cursor, "a flight needs a multiplier");
    return cursor_skip(cursor, numbers.left, 2);
}

static bool read_rows(Cursor *cursor, const View *base, KeptView *kept)
{
    Numbers numbers = {cursor, 0};
    size_t next = 0;
    cursor->subject = "rows";
    kept->rows.count = 0;
    if (!cursor_array(cursor, &numbers.left))
        return false;
    for (int32_t id = 0; numbers.left > 0;) {
        int64_t number = 0;
        if (!take_number(&numbers, -MAX_ENTITY_ID, INT64_MAX, &number))
            return false;
        id += number < 0 ? (int32_t)-number : 1;
        if (id > MAX_ENTITY_ID)
            return cursor_fail(cursor, "entity id out of range");
        if (number < 0)
            continue;
        EntityRow row = *base_row(base, &next, id);
        row.id = id;
        if (!apply_changes(&numbers, (uint64_t)number, ROW_FIELDS, COUNT_OF(ROW_FIELDS), &row))
            return false;
        ARRAY_PUSH(kept->rows, row);
    }
    return true;
}

/* Searches from the newest back, stopping short of the spare slot that the next view goes into. */
static const View *find_base(const SnapshotHistory *history, int64_t frame)
{
    const size_t slots = COUNT_OF(history->kept);
    for (size_t back = 0; back < SNAPSHOT_HISTORY && frame > 0; back++) {
        const View *view = &history->kept[(history->newest + slots - back) % slots].view;
        if (view->frame == frame)
            return view;
    }
    return NULL;
}

static bool read_timing(Cursor *cursor, int64_t *frame, int64_t *age)
{
    cursor->subject = "frame";
    if (!cursor_int(cursor, 0, INT64_MAX, frame))
        return false;
    cursor->subject = "age";
    return cursor_int(cursor, 0, *frame, age);
}

Decoded snapshot_decode(Slice message, SnapshotHistory *history, const View **view, Error *error)
{
    Cursor cursor = cursor_open(message, error);
    size_t extra = 0;
    Decoded opened = cursor_numbered(&cursor, SNAPSHOT_TYPE, SNAPSHOT_PARTS, &extra);
    if (opened != DECODED_OK)
        return opened;
    int64_t frame = 0;
    int64_t age = 0;
    if (!read_timing(&cursor, &frame, &age))
        return DECODED_MALFORMED;
    const View *base = age == 0 ? &NO_VIEW : find_base(history, frame - age);
    if (!base || frame <= history->kept[history->newest].view.frame)
        return DECODED_IGNORED;

    size_t spare = (history->newest + 1) % COUNT_OF(history->kept);
    KeptView *kept = &history->kept[spare];
    SelfState self = base->self;
    kept->view = NO_VIEW;
    if (!read_self(&cursor, &self) || !read_rows(&cursor, base, kept) ||
        !cursor_skip(&cursor, extra, 1) || !cursor_finish(&cursor))
        return DECODED_MALFORMED;
    kept->view = (View){frame, self, kept->rows.items, kept->rows.count};
    history->newest = spare;
    *view = &kept->view;
    return DECODED_OK;
}

void snapshot_history_free(SnapshotHistory *history)
{
    for (size_t i = 0; i < COUNT_OF(history->kept); i++)
        ARRAY_FREE(history->kept[i].rows);
    *history = (SnapshotHistory){0};
}
