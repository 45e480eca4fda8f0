/* A loaded map: the entities of one map as one session has them now. It is loaded when the first
 * player enters and dropped, with whatever lies loose on it, when the last has left. */
#pragma once

#include "base/prefetch.h"
#include "server/sim/core/grid.h"
#include "server/sim/features/actors/tables.h"

/* The most entities made while playing that one map holds at once. Litter cannot take the last of
 * them, which are for beemerangs and companions. */
enum { MAX_LITTER = 2048, MAX_LOOSE_ENTITIES = MAX_LITTER + 8 * MAX_SEATS };

struct Map {
    Session *session;
    const MapDef *def;
    SeatSet seats;
    bool abandoned; /* its last player has warped away, so nobody enters it again */
    Space space;
    bool *exists; /* by entity id */
    Entity *placed;
    EntityArray loose;
    Grid grid;
    uint64_t item_moves; /* counts each time that an item has appeared or moved */
    EntityArray awake;   /* in rising order of id */
    EntityArray woken;   /* to join `awake` */
    bool awake_changed;
    EntityArray undescribed;
    EntityArray near; /* see map_near */
    ARRAY(EntityRow) rows;
    int64_t rows_frame;
    Haunting haunting;
};

/* The session's map for `map`, loaded if need be. */
Map *map_for(Session *session, const MapDef *map);
void map_free(Map *map);

void map_working_set(const Map *map, WorkingSet *set);

/* Steps the awake entities. */
void map_step(Map *map);

/* Makes placed entities appear and vanish as the party's flags now say. */
void map_apply_conditions(Map *map);

/* Whether the entity is here only until the step, or a dialogue that holds it, is over. */
bool map_is_dropping(const Map *map, const Entity *entity);

/* The entity with that id, or NULL if there is none now. */
Entity *map_entity(const Map *map, int32_t id);

/* Makes a sleeping entity. NULL if the map has no room for another of its kind. */
Entity *map_spawn(Map *map, const Behaviour *behaviour, Vec3 position, int32_t inside);

/* The grid's entities closer than `radius` horizontally. The list lasts until the next call. */
const EntityArray *map_near(Map *map, Vec3 centre, int32_t radius);

/* Tells everyone on the map. */
void map_announce(const Map *map, const Event *event);
