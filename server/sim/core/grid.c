#include "server/sim/core/grid.h"

enum { CELL_SIZE = 4 * UNIT, FEWEST_BUCKETS = 64 };

typedef struct Cell {
    uint32_t x, z;
} Cell;

static Cell cell_at(int32_t x, int32_t z)
{
    const uint32_t origin = 1U << 31;
    return (Cell){((uint32_t)x + origin) / CELL_SIZE, ((uint32_t)z + origin) / CELL_SIZE};
}

static bool is_in_cell(Vec3 position, Cell cell)
{
    Cell own = cell_at(position.x, position.z);
    return own.x == cell.x && own.z == cell.z;
}

static Entity **bucket_of(const Map *map, Cell cell)
{
    return &map->cells.items[((cell.x * 0x9E3779B1U + cell.z * 0x85EBCA77U) >> 12) &
                             (map->cells.count - 1)];
}

void grid_init(Map *map)
{
    uint32_t count = FEWEST_BUCKETS;
    while (count < 2 * map->placed.count)
        count *= 2;
    ARRAY_FILL(map->cells, count);
}

static void link_at(Map *map, Entity *entity, Vec3 position)
{
    Entity **bucket = bucket_of(map, cell_at(position.x, position.z));
    entity->next_in_cell = *bucket;
    *bucket = entity;
}

void grid_add(Map *map, Entity *entity)
{
    link_at(map, entity, entity->position);
}

void grid_remove(Map *map, Entity *entity)
{
    Entity **link = bucket_of(map, cell_at(entity->position.x, entity->position.z));
    while (*link != entity)
        link = &(*link)->next_in_cell;
    *link = entity->next_in_cell;
}

void grid_move(Map *map, Entity *entity, Vec3 position)
{
    if (is_in_cell(entity->position, cell_at(position.x, position.z)))
        return;
    grid_remove(map, entity);
    link_at(map, entity, position);
}

void grid_find(const Map *map, Vec3 centre, int32_t radius, EntityArray *found)
{
    found->count = 0;
    Cell first = cell_at(centre.x - radius, centre.z - radius);
    Cell last = cell_at(centre.x + radius, centre.z + radius);
    for (Cell cell = first; cell.x <= last.x; cell.x++) {
        for (cell.z = first.z; cell.z <= last.z; cell.z++) {
            for (Entity *entity = *bucket_of(map, cell); entity; entity = entity->next_in_cell) {
                Vec3 level = {entity->position.x, centre.y, entity->position.z};
                if (vec_closer_than(level, centre, radius) && is_in_cell(level, cell))
                    ARRAY_PUSH(*found, entity);
            }
        }
    }
}
