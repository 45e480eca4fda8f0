/* Reading MessagePack that nobody vouches for. Private to the wire layer.
 *
 * msgpack-c's unpacker allocates whatever a header declares, so five bytes can ask for gigabytes.
 * A cursor allocates nothing, and every count that it returns fits in the bytes that remain.
 * Each function returns false, with the error set, if the message is malformed. */
#pragma once

#include "protocol/wire/message.h"

typedef struct Cursor {
    Slice message;
    size_t at;
    const char *subject; /* what is being read, for the error */
    Error *error;
} Cursor;

Cursor cursor_open(Slice message, Error *error);

/* Sets the error from the subject, the place and `cause`. */
bool cursor_fail(Cursor *cursor, const char *cause);

/* Steps over the next value only if it is nil. Returns whether it was. */
bool cursor_take_nil(Cursor *cursor);

bool cursor_bool(Cursor *cursor, bool *value);

/* An integer of any width, or a float that is a whole number. */
bool cursor_wide_int(Cursor *cursor, int64_t min, int64_t max, int64_t *value);

/* The same. Most numbers of inputs and snapshots are a signed byte, and need no call: from -32 it
 * stands alone, and below that it follows FORMAT_INT8. */
static inline bool cursor_int(Cursor *cursor, int64_t min, int64_t max, int64_t *value)
{
    enum { FORMAT_INT8 = 0xD0 };
    if (cursor->at + 1 < cursor->message.size) {
        const uint8_t *bytes = cursor->message.bytes + cursor->at;
        bool marked = bytes[0] == FORMAT_INT8;
        int64_t small = (int64_t)(bytes[marked] ^ 0x80) - 0x80;
        if ((marked | (small >= -32)) && small >= min && small <= max) {
            cursor->at += 1U + marked;
            *value = small;
            return true;
        }
    }
    return cursor_wide_int(cursor, min, max, value);
}

/* A str or bin, unchecked and unterminated. */
bool cursor_string(Cursor *cursor, Slice *string);

/* A map's key. One that is not a string reads as empty, which names no field. */
bool cursor_key(Cursor *cursor, int depth, Slice *key);

bool cursor_array(Cursor *cursor, size_t *count);

/* An empty array counts as an empty map, since Lua cannot tell the two apart. */
bool cursor_map(Cursor *cursor, size_t *count);

/* Steps over `count` values that lie within `depth` arrays and maps. */
bool cursor_skip(Cursor *cursor, size_t count, int depth);

/* Checks that the message has ended. */
bool cursor_finish(Cursor *cursor);

/* Opens a message of the form [type, ...] that has at least `known` more elements. The rest of
 * them, `extra`, are for the caller to skip. A message of another type is checked and ignored. */
Decoded cursor_numbered(Cursor *cursor, int64_t type, size_t known, size_t *extra);
