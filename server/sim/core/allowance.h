/* How often a player may do something that the whole party hears of. All zeroes is rested. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Allowance {
    int64_t rested_at; /* the frame from which there is a whole burst to spend again */
} Allowance;

/* Spends one of a `burst` that refills at one every `frames_each`. False if none is left. */
static inline bool allowance_spend(Allowance *allowance, int64_t frame, int burst, int frames_each)
{
    int64_t owed = allowance->rested_at > frame ? allowance->rested_at - frame : 0;
    if (owed > (int64_t)(burst - 1) * frames_each)
        return false;
    allowance->rested_at = frame + owed + frames_each;
    return true;
}
