/* What a loaded map's tables are doing: its observers, its area events, and which rows
 * count. None of it is saved: it starts afresh whenever the map is loaded. */
#pragma once

#include "server/sim/core/feature.h"
#include "server/sim/script/trigger.h"

typedef ARRAY(size_t) RowNumbers;

typedef struct TableRows {
    bool active;   /* the map has something to poll */
    bool blackout; /* as the tables were last read */
    ARRAY(const char *) broadcasts;
    ARRAY(TriggerState) releases; /* by actor row */
    ARRAY(TriggerState) observers, events;
    ARRAY(bool) lacks_character; /* by event, as found since the map was last stirred */
    /* Only the rows that wait for a player's position or the clock are polled. The others are
     * looked at once `Map.stirred` says that a flag, a room, a broadcast or an entity has changed.
     */
    RowNumbers polled_observers, polled_actors;
} TableRows;

extern Feature ACTORS_FEATURE;
extern const TermForm ACTOR_TERMS[];
LayoutOf tables_layout;

static inline TableRows *tables_of(const Map *map)
{
    return PART(map, OF_MAP, ACTORS_FEATURE);
}

void tables_start(Map *map);

/* Polls the conditions of waiting actors, observers and area events. */
void tables_step(Map *map);

/* Starts an event that waits for the interact button. False if the player is at none. */
bool tables_interact(Player *player);

bool tables_have_broadcast(const Map *map, const char *text);
