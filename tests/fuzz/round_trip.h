/* Whatever decodes must encode to something that decodes to the same. */
#pragma once

#include "protocol/wire/message.h"
#include "tests/fuzz/fuzz.h"

static inline void decode_and_round_trip(Slice message, const Shape *shape, void *value,
                                         void *again)
{
    Arena arena = {0};
    Bytes encoded = {0};
    TextBuffer json = {0};
    Error error;
    if (message_decode(message, shape, value, &arena, &error) == DECODED_OK) {
        shape_append_json(&json, shape, value);
        message_encode(&encoded, shape, value);
        Slice copy = {encoded.items, encoded.count};
        fuzz_require(message_decode(copy, shape, again, &arena, &error) == DECODED_OK &&
                     shape_equal(shape, value, again));
    }
    ARRAY_FREE(json);
    ARRAY_FREE(encoded);
    arena_free(&arena);
}
