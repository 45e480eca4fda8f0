/* Limits how fast each address may do one thing, such as guess passwords. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"
#include "server/net/address.h"

enum { MAX_TALLIES = 8192 };

/* So many at once, and then one in each interval. */
typedef struct Pace {
    unsigned burst, interval_ms;
} Pace;

typedef struct Tally {
    Address address;
    bool hashing;      /* it has its one job in the hasher, and so must not be forgotten */
    uint64_t clear_ms; /* when all that it was charged will be forgiven */
} Tally;

/* All zeroes is an empty one. Release it with ARRAY_FREE. */
typedef ARRAY(Tally) Tallies;

/* Finds or adds an address, in place of the most nearly forgiven one if need be. The result lasts
 * until the next call. */
Tally *tallies_find(Tallies *tallies, Address address, uint64_t now_ms);

bool tally_allows(const Tally *tally, Pace pace, uint64_t now_ms);
void tally_charge(Tally *tally, Pace pace, uint64_t now_ms);
