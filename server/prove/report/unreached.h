/* The maps, berries, pickups and lines of a world that no play reached. */
#pragma once

#include "server/prove/report/story.h"
#include "server/prove/search/coverage.h"

typedef enum MissKind { MISS_MAP, MISS_BERRY, MISS_PICKUP, MISS_LINE, MISS_KIND_COUNT } MissKind;
extern const char *const MISS_KIND_NAMES[];

typedef struct Miss {
    MissKind kind;
    const char *id;   /* of the map or item, or the line's key or place */
    const char *name; /* for people */
    Spot spot;        /* only a berry or pickup has a position, and a common line has no map */
    Written written;  /* all NULL for a map */
    size_t order;     /* in which it was listed */
} Miss;

typedef struct Unreached {
    ARRAY(Miss) misses; /* map by map, in the world's order, and then the world's own lines */
    size_t missed[MISS_KIND_COUNT], total[MISS_KIND_COUNT];
    Arena arena;
} Unreached;

Unreached unreached_in(const Coverage *coverage);
void unreached_free(Unreached *unreached);

static inline bool miss_has_position(const Miss *miss)
{
    return miss->kind == MISS_BERRY || miss->kind == MISS_PICKUP;
}
