#include "server/content/script/map_index.h"

static void add_map(MapIndex *index, const MapDef *map, Arena *arena)
{
    ARRAY_EACH (const Line, line, map->lines)
        name_table_put(&index->lines, line->key, index);
    ARRAY_EACH (const EntityDef, def, map->entities) {
        if (def->name)
            loose_table_put(&index->entities, def->name, index);
        if (def->name && as_actor(def))
            name_table_put(&index->actors, def->name, index);
    }
    ARRAY_EACH (const PathDef, path, map->tables.paths)
        loose_table_put(&index->paths, path->name, index);
    ARRAY_EACH (const AppearPoint, point, map->tables.appear_points)
        name_table_put(&index->appear_points, arena_format(arena, "%d", point->number), index);
    if (map->entities.count > index->entity_count)
        index->entity_count = map->entities.count;
}

const MapIndex *map_index(MapIndexes *indexes, const MapDef *map)
{
    const World *world = indexes->world;
    if (!indexes->of_maps)
        indexes->of_maps = ARENA_ARRAY(&indexes->arena, MapIndex, world->maps.count);
    MapIndex *index = map ? &indexes->of_maps[map - world->maps.items] : &indexes->of_all;
    if (index->built)
        return index;
    index->built = true;
    if (map)
        add_map(index, map, &indexes->arena);
    else
        ARRAY_EACH (const MapDef, each, world->maps)
            add_map(index, each, &indexes->arena);
    return index;
}

static void index_free(MapIndex *index)
{
    name_table_free(&index->lines);
    name_table_free(&index->actors);
    name_table_free(&index->appear_points);
    loose_table_free(&index->entities);
    loose_table_free(&index->paths);
}

void map_indexes_free(MapIndexes *indexes)
{
    for (size_t i = 0; indexes->of_maps && i < indexes->world->maps.count; i++)
        index_free(&indexes->of_maps[i]);
    index_free(&indexes->of_all);
    arena_free(&indexes->arena);
}
