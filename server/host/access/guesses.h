/* Limits how fast each address may guess passwords. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

enum { GUESS_BURST = 10, GUESS_INTERVAL_MS = 6000, MAX_GUESSERS = 8192 };

typedef struct Guesser {
    uint32_t address;
    bool hashing;      /* it has its one job in the hasher */
    uint64_t clear_ms; /* when its wrong guesses will all be forgiven */
} Guesser;

/* All zeroes is an empty one. Release it with ARRAY_FREE. */
typedef ARRAY(Guesser) Guessers;

/* Finds or adds an address, in place of the most nearly forgiven one if need be. The result lasts
 * until the next call. */
Guesser *guessers_find(Guessers *guessers, uint32_t address, uint64_t now_ms);

bool guesser_may_try(const Guesser *guesser, uint64_t now_ms);
void guesser_charge(Guesser *guesser, uint64_t now_ms);
