/* What the encoder and the decoder of recordings agree on. */
#pragma once

#include "base/hash.h"
#include "server/host/recording/format.h"
#include "server/sim/orders.h"

/* Sizes in bytes. Numbers are little-endian. */
enum {
    MAGIC_SIZE = sizeof RECORDING_MAGIC - 1,
    WORD_SIZE = 4,
    CHECK_SIZE = 2,
    HASH_SIZE = 8,
    BLOCK_HEAD_SIZE = 3 * WORD_SIZE, /* its size, that inverted, and its checksum */
};

/* The first byte of an entry. */
enum { TAG_STEP = 1, TAG_SAME_STEP, TAG_HASH, TAG_END, TAG_STOPPED };

/* The first byte of an input has one of these above the seat. */
enum { CODE_DONE, CODE_JOIN, CODE_LEAVE, CODE_COMMAND, CODE_REQUEST, CODE_ADMIN };
enum { SEAT_BITS = 4, SEAT_MASK = (1 << SEAT_BITS) - 1 };
_Static_assert(MAX_SEATS <= 1 << SEAT_BITS, "a seat must fit beside an input's code");

extern const Shape RECORDING_HEADER_SHAPE;

static inline uint32_t block_checksum(Slice block)
{
    return (uint32_t)hash_bytes(0, block.bytes, block.size);
}
