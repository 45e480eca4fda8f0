/* A map and the entities placed on it. */
#pragma once

#include "server/content/actors/actor_def.h"
#include "server/content/script/lines.h"
#include "server/content/script/rules.h"

typedef struct MapDef {
    const char *id; /* its file's name without the ending */
    const char *name;
    Written written; /* its JSON file, or else its Tiled one */
    int32_t area;
    Vec3 start; /* where a warp without a position ends */
    bool start_is_given;
    bool has_sensors;
    bool moves_npcs;      /* one of its own scripts does */
    bool reads_items;     /* whether some entity exists depends on them */
    bool reads_occupancy; /* or on who is where */
    int32_t y_limit;      /* whatever falls below it is put back */
    LIST(EntityDef) entities;
    LIST(int32_t) puzzle_parts; /* the indexes of its plates, zones, switches and crates */
    Lines lines;
    Rules rules;
    MapTables tables;
    Terrain terrain; /* its solids, and the box of every entity that has one */
} MapDef;

/* The index of the first entity with that name, matched loosely, or -1. */
int32_t map_entity_named(const MapDef *map, const char *name);

/* The path with that name, or else one that matches it loosely, or NULL. */
const PathDef *map_path_named(const MapDef *map, const char *name);
