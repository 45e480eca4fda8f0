/* The rows of eventinfo, each of which starts one of the world's events for a player nearby. */
#pragma once

#include "server/sim/core/state.h"

typedef struct AreaEventState {
    int32_t times;
    SeatSet served;   /* have set it off, and are still where they did */
    SeatSet in_room;  /* as of the last frame */
    SeatSet arriving; /* came into its room within its range, and have yet to be free */
    int64_t rested_at;
    bool lacks_character; /* as found since the map was last stirred */
} AreaEventState;

void area_event_step(Map *map, const AreaEventDef *def, AreaEventState *state);

/* Starts an event that waits for the interact button. False if the player is at none. */
bool area_events_interact(Player *player);
