/* Where players might get to on one map, as a graph of regions. It errs on one side only: what it
 * calls out of reach is out of reach, while a way that it offers may be too hard or not be there.
 *
 * Start from regions_at for each arrival, and follow the ways whose conditions may hold. */
#pragma once

#include "server/content/entities/door.h"
#include "server/content/world.h"

typedef enum WayKind {
    WAY_OPEN,
    WAY_IF_ABSENT,  /* through a gate or another solid, once its `exists` may fail */
    WAY_IF_PRESENT, /* by a spring, bridge, platform or door, once its `exists` may hold */
    WAY_IF_PASSED,  /* the same for a door that must also be unlocked, if it has a key */
} WayKind;

typedef struct Way {
    int32_t from, to;
    WayKind kind;
    int32_t entity; /* an index into the map's entities, or -1 for an open way */
} Way;

typedef LIST(Way) Ways;

/* It never changes once built, so threads may share it. */
typedef struct Regions Regions;

Regions *regions_build(const World *world, const MapDef *map);
void regions_free(Regions *regions);

/* Regions are numbered from 0. */
int32_t regions_count(const Regions *regions);
Ways regions_ways_from(const Regions *regions, int32_t region);

/* Where a player who is let go at `feet` is. For a saved player, ask also of their respawn point
 * and their entrance. */
int32_t regions_at(const Regions *regions, Vec3 feet, int32_t inside);

/* For an arrival at an unknown place: open ways lead from it to all others. */
int32_t regions_everywhere(const Regions *regions);

/* The two regions in which an exit to this map leaves a player. They may be the same. */
void regions_after_exit(const Regions *regions, const ExitDef *exit, int32_t found[2]);

/* Reached once a player might touch, strike, fetch or talk to the entity, were it there. */
int32_t regions_of_entity(const Regions *regions, size_t index);

/* Reached by falling below the map's y_limit, from where the rules put a player back. */
int32_t regions_lost(const Regions *regions);

/* A level piece of ground, and where on it a player's feet can be. */
typedef struct Floor {
    Box feet;
    int32_t region; /* -1 for a piece of the void */
} Floor;

/* The pieces in turn. False after the last. */
bool regions_floor(const Regions *regions, size_t index, Floor *floor);
