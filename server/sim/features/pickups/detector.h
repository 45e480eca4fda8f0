/* The detector medal, which tells a player who enters a map that something is hidden on it. */
#pragma once

#include "server/sim/core/state.h"

typedef struct Detector {
    int32_t visit;  /* the player's visit that `frames` belongs to */
    int32_t frames; /* until it looks; 0 once it has */
} Detector;

void detector_step(Player *player);
