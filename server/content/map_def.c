#include "server/content/map_def.h"

int32_t map_entity_named(const MapDef *map, const char *name)
{
    for (size_t i = 0; i < map->entities.count; i++)
        if (map->entities.items[i].name && text_equal_loosely(map->entities.items[i].name, name))
            return (int32_t)i;
    return -1;
}

const PathDef *map_path_named(const MapDef *map, const char *name)
{
    ARRAY_EACH (const PathDef, path, map->tables.paths)
        if (text_equal(path->name, name))
            return path;
    ARRAY_EACH (const PathDef, path, map->tables.paths)
        if (text_equal_loosely(path->name, name))
            return path;
    return NULL;
}
