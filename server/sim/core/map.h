/* Loading a map, and placing, finding and stepping its entities. */
#pragma once

#include "server/sim/core/state.h"

/* The most entities made while playing that one map holds at once. Litter cannot take the last of
 * them, which are for beemerangs and companions. */
enum { MAX_LITTER = 2048, MAX_LOOSE_ENTITIES = MAX_LITTER + 8 * MAX_SEATS };

/* The session's map for `map`, loaded if need be. */
Map *map_for(Session *session, const MapDef *def);

/* Steps the awake entities. */
void map_step(Map *map);

/* Makes placed entities appear and vanish as the party's flags now say. */
void map_apply_conditions(Map *map);

/* Whether the entity is here only until the step, or a dialogue that holds it, is over. */
bool map_is_dropping(const Map *map, const Entity *entity);

bool map_has_player_in(const Map *map, Box box, int32_t inside);

/* The entity with that id, or NULL if there is none now. */
Entity *map_entity(const Map *map, int32_t id);

/* Makes a sleeping entity. NULL if the map has no room for another of its kind. */
Entity *map_spawn(Map *map, const Behaviour *behaviour, Vec3 position, int32_t inside);

/* The grid's entities closer than `radius` horizontally. The list lasts until the next call. */
const EntityArray *map_near(Map *map, Vec3 centre, int32_t radius);

/* The same, but these may leave out resting items, which spares unfolding them (see fold.h): those
 * that are more than `height` above or below, or any. */
const EntityArray *map_near_level(Map *map, Vec3 centre, int32_t radius, int32_t height);
const EntityArray *map_near_but_items(Map *map, Vec3 centre, int32_t radius);
