/* What a loaded map's tables are doing: its rooms' lights and doors, its observers, and which rows
 * count. None of it is saved: it starts afresh whenever the map is loaded. */
#pragma once

#include "server/sim/core/entity.h"

typedef struct RoomState {
    bool lit;
    bool locked;
} RoomState;

typedef ARRAY(size_t) RowNumbers;

typedef struct Haunting {
    bool active;      /* the map has something to poll */
    bool blackout;    /* as the tables were last read */
    RoomState *rooms; /* as in MapTables.rooms, and then one for NO_ROOM */
    bool *released;   /* by actor row: its create_name was sent, and then its condition held */
    ARRAY(const char *) broadcasts;
    struct ObserverState *observers;
    struct AreaEventState *events;
    /* Only the rows that wait for a player's position or the clock are polled. The others are
     * looked at once `stirred` says that a flag, a room, a broadcast or an entity has changed. */
    bool stirred;
    RowNumbers polled_observers, polled_actors;
} Haunting;

void haunting_start(Map *map);
void haunting_free(Haunting *haunting);

/* Polls the conditions of waiting actors, observers and area events. */
void haunting_step(Map *map);

/* Tells a player who has just entered about the rooms' lights and doors. */
void haunting_introduce(const Player *player);

/* Whether an actor's row lets it exist now. */
bool haunting_allows_actor(const Map *map, const EntityDef *def);

/* Lets the rows with that create_name spawn. */
void haunting_broadcast(Map *map, const char *text);

bool row_gate_is_open(const Map *map, const RowGate *gate);

/* A map without rooms is all one, and so is NO_ROOM on any map. */
bool room_holds(const Map *map, int32_t room, const Player *player);
bool room_has_player(const Map *map, int32_t room);

RoomState *room_state(const Map *map, int32_t room);
void room_set_lights(Map *map, int32_t room, bool lit);
void room_set_locked(Map *map, int32_t room, bool locked);

/* Whether the player is in a room whose doors are locked. */
bool room_locks_in(const Player *player);
