/* A knock is one datagram with a secret number in it, which a server sends to another's UDP port.
 * ENet never sees it, and nothing answers it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Knock {
    uint8_t bytes[12];
} Knock;

Knock knock_make(uint64_t number);

/* Knocks at HOST:PORT for a few seconds, on a thread of its own. Any failure goes unnoticed. */
void knock_at(const char *address, uint64_t number);
