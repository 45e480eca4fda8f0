/* A spatial hash of the entities that can move, by their feet, seen from above. */
#pragma once

#include "server/sim/core/entity.h"

typedef struct Grid {
    Entity **buckets;
    uint32_t mask;
} Grid;

void grid_init(Grid *grid, size_t expected_entities);
void grid_free(Grid *grid);

void grid_add(Grid *grid, Entity *entity);
void grid_remove(Grid *grid, Entity *entity);

/* Call it before changing the entity's position. */
void grid_move(Grid *grid, Entity *entity, Vec3 position);

typedef ARRAY(Entity *) EntityArray;

/* Replaces `found` with the entities closer than `radius` horizontally, in a repeatable order. */
void grid_find(const Grid *grid, Vec3 centre, int32_t radius, EntityArray *found);
