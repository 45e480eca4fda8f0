/* What a loaded map's tables are doing: its observers, its area events, and which rows
 * count. None of it is saved: it starts afresh whenever the map is loaded. */
#pragma once

#include "server/sim/core/feature.h"

typedef ARRAY(size_t) RowNumbers;

typedef struct TableRows {
    bool active;          /* the map has something to poll */
    bool blackout;        /* as the tables were last read */
    ARRAY(bool) released; /* by actor row: its create_name was sent, and then its condition held */
    ARRAY(const char *) broadcasts;
    ARRAY(struct ObserverState) observers;
    ARRAY(struct AreaEventState) events;
    /* Only the rows that wait for a player's position or the clock are polled. The others are
     * looked at once `Map.stirred` says that a flag, a room, a broadcast or an entity has changed.
     */
    RowNumbers polled_observers, polled_actors;
} TableRows;

extern Feature ACTORS_FEATURE;
LayoutOf tables_layout;

static inline TableRows *tables_of(const Map *map)
{
    return PART(map, OF_MAP, ACTORS_FEATURE);
}

void tables_start(Map *map);

/* Polls the conditions of waiting actors, observers and area events. */
void tables_step(Map *map);

/* Whether an actor's row lets it exist now. */
bool tables_allows_actor(const Map *map, const EntityDef *def);

/* Lets the rows with that create_name spawn. */
void tables_broadcast(Map *map, const char *text);
