/* A map's numbered rooms, their lights and their doors. None of it is saved: it starts afresh
 * whenever the map is loaded. */
#pragma once

#include "server/sim/core/state.h"

typedef struct RoomState {
    bool lit;
    bool locked;
} RoomState;

/* A map without rooms is all one, and so is NO_ROOM on any map. */
bool room_holds(const Map *map, int32_t room, const Player *player);
bool room_has_player(const Map *map, int32_t room);

RoomState *room_state(const Map *map, int32_t room);
void room_set_lights(Map *map, int32_t room, bool lit);
void room_set_locked(Map *map, int32_t room, bool locked);

/* Whether the player is in a room whose doors are locked. */
bool room_locks_in(const Player *player);
