/* A map may place thousands of items that nobody touches. One that rests just as it was placed is
 * *folded*: the map keeps no Entity for it, and makes one from its definition when it is first
 * asked for. That changes nothing but memory, so the rules need not know which are folded. */
#pragma once

#include <stdalign.h>

#include "server/sim/core/state.h"

enum { MOST_FOLDED_BYTES = 192 }; /* in the `own` of a type that can be folded */

/* Room for a look at a folded entity. */
typedef struct StandIn {
    Entity entity;
    alignas(max_align_t) unsigned char own[MOST_FOLDED_BYTES];
} StandIn;

/* The entity that a definition starts as, with no id, map or `own` yet. */
Entity entity_as_defined(const Session *session, const EntityDef *def);

/* Folds what it can of a map that has just been loaded, so that nothing points at its entities. */
void map_fold(Map *map);

/* The entity of the map's definition with that index, unfolded, whether or not it exists. */
Entity *map_placed(const Map *map, size_t index);

/* As map_entity, but it leaves a folded one folded. Use it to look through a whole map. */
const Entity *map_peek(const Map *map, int32_t id, StandIn *room);
