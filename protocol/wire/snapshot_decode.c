#include "protocol/wire/snapshot.h"

#include "protocol/wire/cursor.h"
#include "protocol/wire/forecast.h"
#include "protocol/wire/lean.h"

typedef struct KeptView KeptView;

/* An array that is being read, or the nibbles of a lean snapshot. */
typedef struct Numbers {
    Cursor *cursor;
    size_t left;
    const uint8_t *nibbles; /* NULL for an array */
    size_t at;
} Numbers;

static bool take_slot(Numbers *numbers)
{
    if (numbers->left == 0)
        return cursor_fail(numbers->cursor, "too few numbers");
    numbers->left--;
    return true;
}

static unsigned nibble_at(const uint8_t *bytes, size_t at)
{
    return at % 2 ? bytes[at / 2] >> 4 : bytes[at / 2] & 0xFU;
}

/* Counts only the numbers that end, so none is read past the last byte. */
static bool open_nibbles(Numbers *numbers)
{
    Slice bytes;
    if (!cursor_string(numbers->cursor, &bytes))
        return false;
    numbers->nibbles = bytes.bytes;
    for (size_t at = 0; at < 2 * bytes.size; at++)
        numbers->left += nibble_at(bytes.bytes, at) < NIBBLE_MORE;
    return true;
}

static bool read_nibbles(Numbers *numbers, int64_t min, int64_t max, int64_t *number)
{
    enum { MOST_BITS = 16 * NIBBLE_BITS };
    int64_t bits = 0;
    for (unsigned shift = 0, nibble = NIBBLE_MORE; nibble >= NIBBLE_MORE; shift += NIBBLE_BITS) {
        if (shift == MOST_BITS)
            return cursor_fail(numbers->cursor, "number too long");
        nibble = nibble_at(numbers->nibbles, numbers->at++);
        bits |= (int64_t)(nibble % NIBBLE_MORE) << shift;
    }
    *number = bits % 2 ? -(bits / 2) - 1 : bits / 2;
    return (*number >= min && *number <= max) ||
           cursor_fail(numbers->cursor, "number out of range");
}

static bool take_number(Numbers *numbers, int64_t min, int64_t max, int64_t *number)
{
    if (!take_slot(numbers))
        return false;
    return numbers->nibbles ? read_nibbles(numbers, min, max, number)
                            : cursor_int(numbers->cursor, min, max, number);
}

static bool skip_value(Numbers *numbers)
{
    int64_t unused = 0;
    return numbers->nibbles ? take_number(numbers, INT64_MIN, INT64_MAX, &unused)
                            : take_slot(numbers) && cursor_skip(numbers->cursor, 1, 2);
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
            if (!skip_value(numbers))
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

static bool read_self(Numbers *numbers, SelfState *self)
{
    int64_t mask = 0;
    if (!take_number(numbers, 0, INT64_MAX, &mask) ||
        !apply_changes(numbers, (uint64_t)mask, SELF_FIELDS, COUNT_OF(SELF_FIELDS), self))
        return false;
    if (self->body.mode == BODY_FLYING && self->body.multiplier == 0)
        return cursor_fail(numbers->cursor, "a flight needs a multiplier");
    return true;
}

static bool read_rows(Numbers *numbers, const View *base, Trend *trend, KeptView *kept)
{
    size_t next = 0;
    kept->rows.count = 0;
    for (int32_t id = 0; numbers->left > 0;) {
        int64_t number = 0;
        if (!take_number(numbers, -MAX_ENTITY_ID, INT64_MAX, &number))
            return false;
        id += number < 0 ? (int32_t)-number : 1;
        if (id > MAX_ENTITY_ID)
            return cursor_fail(numbers->cursor, "entity id out of range");
        if (number < 0)
            continue;
        EntityRow row = forecast_row(trend, base_row(base, &next, id));
        row.id = id;
        if (!apply_changes(numbers, (uint64_t)number, ROW_FIELDS, COUNT_OF(ROW_FIELDS), &row))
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

/* Reads a lean snapshot up to its `self`. */
static Decoded read_trend(Numbers *numbers, const SnapshotHistory *history, const View *base,
                          Trend *trend, int64_t *withheld)
{
    int64_t longest = trend->age > 0 && trend->age <= LONGEST_FORECAST ? LONGEST_FORECAST : 0;
    numbers->cursor->subject = "span";
    if (!open_nibbles(numbers) || !take_number(numbers, 0, longest, &trend->span))
        return DECODED_MALFORMED;
    numbers->cursor->subject = "withheld";
    if (!take_number(numbers, 0, INT32_MAX, withheld))
        return DECODED_MALFORMED;
    if (trend->span > 0)
        trend->earlier = find_base(history, base->frame - trend->span);
    return trend->earlier ? DECODED_OK : DECODED_IGNORED;
}

/* A usual snapshot has an array for each part, and in a lean one they run on. */
static bool read_parts(Numbers *numbers, const View *base, Trend *trend, SelfState *self,
                       KeptView *kept)
{
    Cursor *cursor = numbers->cursor;
    bool lean = numbers->nibbles != NULL;
    *self = forecast_self(trend, base->self);
    cursor->subject = "self";
    if (!(lean || cursor_array(cursor, &numbers->left)) || !read_self(numbers, self) ||
        !(lean || cursor_skip(cursor, numbers->left, 2)))
        return false;
    cursor->subject = "rows";
    return (lean || cursor_array(cursor, &numbers->left)) && read_rows(numbers, base, trend, kept);
}

static bool is_lean(Slice message, Error *error)
{
    Cursor cursor = cursor_open(message, error);
    size_t count = 0;
    int64_t type = 0;
    return cursor_array(&cursor, &count) && count > 0 &&
           cursor_int(&cursor, INT64_MIN, INT64_MAX, &type) && type == LEAN_TYPE;
}

Decoded snapshot_decode(Slice message, SnapshotHistory *history, const View **view, Error *error)
{
    bool lean = is_lean(message, error);
    Cursor cursor = cursor_open(message, error);
    size_t extra = 0;
    Decoded opened = lean ? cursor_numbered(&cursor, LEAN_TYPE, LEAN_PARTS, &extra)
                          : cursor_numbered(&cursor, SNAPSHOT_TYPE, SNAPSHOT_PARTS, &extra);
    if (opened != DECODED_OK)
        return opened;
    int64_t frame = 0;
    Trend trend = {.earlier = &NO_VIEW};
    if (!read_timing(&cursor, &frame, &trend.age))
        return DECODED_MALFORMED;
    const View *base = trend.age == 0 ? &NO_VIEW : find_base(history, frame - trend.age);
    if (!base || frame <= history->kept[history->newest].view.frame)
        return DECODED_IGNORED;
    Numbers numbers = {.cursor = &cursor};
    int64_t withheld = 0;
    opened = lean ? read_trend(&numbers, history, base, &trend, &withheld) : DECODED_OK;
    if (opened != DECODED_OK)
        return opened;

    size_t spare = (history->newest + 1) % COUNT_OF(history->kept);
    KeptView *kept = &history->kept[spare];
    SelfState self;
    kept->view = NO_VIEW;
    if (!read_parts(&numbers, base, &trend, &self, kept) || !cursor_skip(&cursor, extra, 1) ||
        !cursor_finish(&cursor))
        return DECODED_MALFORMED;
    kept->view = (View){frame, self, kept->rows.items, kept->rows.count};
    history->newest = spare;
    history->lean = lean;
    history->withheld = withheld;
    *view = &kept->view;
    return DECODED_OK;
}

void snapshot_history_free(SnapshotHistory *history)
{
    for (size_t i = 0; i < COUNT_OF(history->kept); i++)
        ARRAY_FREE(history->kept[i].rows);
    *history = (SnapshotHistory){0};
}
