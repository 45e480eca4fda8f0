#include "server/sim/core/grid.h"

#include "server/sim/core/fold.h"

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

static int32_t *bucket_of(const Map *map, Cell cell)
{
    return &map->cells.items[((cell.x * 0x9E3779B1U + cell.z * 0x85EBCA77U) >> 12) &
                             (map->cells.count - 1)];
}

void grid_init(Map *map)
{
    uint32_t count = FEWEST_BUCKETS;
    while (count < map->placed.count)
        count *= 2;
    ARRAY_FILL(map->cells, count);
    ARRAY_FILL(map->next_in_cell, FIRST_PLACED_ID + map->placed.count);
}

static void link_at(Map *map, Entity *entity, Vec3 position)
{
    int32_t *bucket = bucket_of(map, cell_at(position.x, position.z));
    map->next_in_cell.items[entity->id] = *bucket;
    *bucket = entity->id;
}

void grid_add(Map *map, Entity *entity)
{
    while (map->next_in_cell.count <= (size_t)entity->id)
        ARRAY_PUSH(map->next_in_cell, 0);
    link_at(map, entity, entity->position);
}

void grid_remove(Map *map, Entity *entity)
{
    int32_t *link = bucket_of(map, cell_at(entity->position.x, entity->position.z));
    while (*link != entity->id)
        link = &map->next_in_cell.items[*link];
    *link = map->next_in_cell.items[entity->id];
}

void grid_move(Map *map, Entity *entity, Vec3 position)
{
    if (is_in_cell(entity->position, cell_at(position.x, position.z)))
        return;
    grid_remove(map, entity);
    link_at(map, entity, position);
}

static void find_in_cell(const Map *map, Cell cell, Vec3 centre, int32_t radius, int32_t height,
                         EntityArray *found)
{
    for (int32_t id = *bucket_of(map, cell); id; id = map->next_in_cell.items[id]) {
        size_t index = (size_t)(id - FIRST_PLACED_ID);
        Entity *entity = index < map->placed.count ? map->placed.items[index]
                                                   : map->loose.items[index - map->placed.count];
        if (!entity && height < 0)
            continue;
        Vec3 feet = entity ? entity->position : map->def->entities.items[index].position;
        if (!entity && llabs((int64_t)feet.y - centre.y) > height)
            continue;
        feet.y = centre.y;
        if (!vec_closer_than(feet, centre, radius) || !is_in_cell(feet, cell))
            continue;
        entity = entity ? entity : map_placed(map, index);
        ARRAY_PUSH(*found, entity);
    }
}

void grid_find(const Map *map, Vec3 centre, int32_t radius, int32_t height, EntityArray *found)
{
    found->count = 0;
    Cell first = cell_at(centre.x - radius, centre.z - radius);
    Cell last = cell_at(centre.x + radius, centre.z + radius);
    for (Cell cell = first; cell.x <= last.x; cell.x++)
        for (cell.z = first.z; cell.z <= last.z; cell.z++)
            find_in_cell(map, cell, centre, radius, height, found);
}
