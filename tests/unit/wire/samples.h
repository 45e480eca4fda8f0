/* Seeded values of any shape, and damaged copies of messages. */
#pragma once

#include "base/random.h"
#include "protocol/wire/message.h"

/* The bytes of a string literal, without its terminator. */
#define LITERAL(text) ((Slice){(const uint8_t *)(text), sizeof(text) - 1})

static inline Slice slice_of(const Bytes *bytes)
{
    return (Slice){bytes->items, bytes->count};
}

/* From `min` to `max`, favouring the ends and small numbers, so that every width turns up. */
int64_t sample_number(Random *random, int64_t min, int64_t max);

/* A value with every field filled at random. `tag` picks the case, if the shape has cases. */
void *sample_value(Random *random, const Shape *shape, size_t tag, Arena *arena);

/* The first `size` bytes, in a block of just that size so that a sanitizer sees any read past
 * them, with `damage` of them overwritten. The caller frees the items. */
Bytes sample_damaged(Random *random, const Bytes *message, size_t size, int damage);
