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
