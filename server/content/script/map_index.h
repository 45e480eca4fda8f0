/* What a script can name on a map, indexed for checking it. */
#pragma once

#include "server/content/loader.h"

typedef struct MapIndex {
    NameTable lines, actors, appear_points; /* the last by number */
    LooseTable entities, paths;
    size_t entity_count;
    bool built;
} MapIndex;

/* The index of each map, and of all together, built when first asked for. Set `world` and zero
 * the rest. */
typedef struct MapIndexes {
    const World *world;
    MapIndex *of_maps;
    MapIndex of_all;
    Arena arena;
} MapIndexes;

/* With a NULL `map`, whatever any map has. */
const MapIndex *map_index(MapIndexes *indexes, const MapDef *map);

void map_indexes_free(MapIndexes *indexes);
