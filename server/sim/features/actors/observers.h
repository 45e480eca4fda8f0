/* Observers: each waits, while a player is in its room, for its condition, and then acts once. */
#pragma once

#include "server/sim/core/state.h"

typedef enum ObserverPhase {
    OBSERVER_WATCHING,
    OBSERVER_COUNTING, /* down to its broadcast */
    OBSERVER_RINGING,  /* a telephone whose flag has gone on */
    OBSERVER_DONE,
} ObserverPhase;

typedef struct ObserverState {
    ObserverPhase phase;
    int32_t frames_left;
    bool counted; /* its row did at the last step */
} ObserverState;

/* False if it can do nothing until the map is next stirred. */
bool observer_needs_polling(const Map *map, const ObserverDef *def, ObserverState *state);

void observer_step(Map *map, const ObserverDef *def, ObserverState *state);
