/* A running hash that is the same on every machine. It shows up accidents, not forgeries. */
#pragma once

#include <stdint.h>

#include "base/shape.h"

/* Each of these returns `hash` with one more value mixed in. Start from 0. */
uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_text(uint64_t hash, const char *text);

/* Goes by names and values, as a message does: padding, addresses, the numbers behind enums, and
 * absent or `unhashed` fields play no part. */
uint64_t hash_shape(uint64_t hash, const Shape *shape, const void *value);
