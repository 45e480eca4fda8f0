/* Appending MessagePack values, each in its shortest form. Private to the wire layer. */
#pragma once

#include "protocol/wire/message.h"

void pack_bool(Bytes *out, bool value);
void pack_text(Bytes *out, const char *text);
void pack_array(Bytes *out, size_t count);

/* Make an array of the `count` values, or a map of the `count` pairs, appended since `start`. */
void pack_wrap_array(Bytes *out, size_t start, size_t count);
void pack_wrap_map(Bytes *out, size_t start, size_t count);

/* Makes a bin of the bytes appended since `start`. */
void pack_wrap_bytes(Bytes *out, size_t start);

void pack_wide_int(Bytes *out, int64_t value);

/* Nearly every number in a snapshot is its own one-byte encoding, and needs no call. */
static inline void pack_int(Bytes *out, int64_t value)
{
    if (value >= -32 && value <= INT8_MAX && out->count < out->capacity)
        out->items[out->count++] = (uint8_t)value;
    else
        pack_wide_int(out, value);
}

enum { LONGEST_ARRAY_HEADER = 5 };

/* How many bytes pack_int appends. */
size_t packed_int_size(int64_t value);
