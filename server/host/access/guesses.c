#include "server/host/access/guesses.h"

Guesser *guessers_find(Guessers *guessers, uint32_t address, uint64_t now_ms)
{
    Guesser *spare = NULL;
    ARRAY_EACH (Guesser, guesser, *guessers) {
        if (guesser->address == address)
            return guesser;
        if (!guesser->hashing && (!spare || guesser->clear_ms < spare->clear_ms))
            spare = guesser;
    }
    if (!spare || (spare->clear_ms > now_ms && guessers->count < MAX_GUESSERS)) {
        ARRAY_PUSH(*guessers, (Guesser){0});
        spare = &guessers->items[guessers->count - 1];
    }
    *spare = (Guesser){.address = address};
    return spare;
}

bool guesser_may_try(const Guesser *guesser, uint64_t now_ms)
{
    return guesser->clear_ms <= now_ms + (uint64_t)(GUESS_BURST - 1) * GUESS_INTERVAL_MS;
}

void guesser_charge(Guesser *guesser, uint64_t now_ms)
{
    if (guesser->clear_ms < now_ms)
        guesser->clear_ms = now_ms;
    guesser->clear_ms += GUESS_INTERVAL_MS;
}
