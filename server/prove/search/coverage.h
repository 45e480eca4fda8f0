/* What any play of a world has reached. */
#pragma once

#include "server/prove/play.h"
#include "server/prove/search/key_table.h"

enum { PLACE_GRAIN = UNIT };

typedef struct MapCoverage {
    bool entered;
    ARRAY(Vec3) places; /* where players have been: one for each cube of PLACE_GRAIN */
} MapCoverage;

typedef struct Coverage {
    const World *world;
    MapCoverage *maps; /* in the order of the world's */
    KeyTable seen;
    KeyTable beginnings; /* the first op of each of the world's scripts */
} Coverage;

Coverage coverage_create(const World *world);
void coverage_free(Coverage *coverage);

/* Whether the entity with that index was picked up. */
bool coverage_has_pickup(const Coverage *coverage, const MapDef *map, size_t entity);
bool coverage_has_berry(const Coverage *coverage, int32_t slot);
/* Whether it was ever in a container. */
bool coverage_has_item(const Coverage *coverage, const ItemDef *item);
/* Whether a line or event of the world's began to run. */
bool coverage_has_script(const Coverage *coverage, Script script);

/* One thing that was reached. */
typedef struct Sighting {
    uint64_t key;
    const MapDef *map; /* if it is a place */
    Vec3 position;
} Sighting;

/* What one thread has reached that a coverage lacks. All zeroes is an empty one. */
typedef struct Sightings {
    ARRAY(Sighting) list;
    KeyTable keys;
} Sightings;

/* Several threads may do this at once, each with its own `sightings`. */
void coverage_watch(const Coverage *coverage, const PlayedFrame *frame, Sightings *sightings);

/* Empties `sightings`. Returns how many things were new, not counting places. */
size_t coverage_add(Coverage *coverage, Sightings *sightings);
