/* A spatial hash of the entities that can move, by their feet, seen from above. */
#pragma once

#include "server/sim/core/state.h"

void grid_init(Map *map);

void grid_add(Map *map, Entity *entity);
void grid_remove(Map *map, Entity *entity);

/* Call it before changing the entity's position. */
void grid_move(Map *map, Entity *entity, Vec3 position);

/* Replaces `found` with the entities closer than `radius` horizontally, in a repeatable order. It
 * leaves out the folded ones that are more than `height` above or below, and unfolds the others. */
void grid_find(const Map *map, Vec3 centre, int32_t radius, int32_t height, EntityArray *found);
