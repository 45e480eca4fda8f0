/* Seeks out steps that cannot be undone, and searches for the goal again from each.
 *
 * Finding none is no proof that a world has none. */
#pragma once

#include "server/prove/reason/reason.h"
#include "server/prove/search/search.h"

typedef struct Trap {
    /* "after selling the gem to Moss, the goal was not reached". It holds the world's own words. */
    const char *cause;
    Route route;       /* into it */
    bool proved;       /* or else the goal was only not found */
    Reasons reasons;   /* the proof */
    int64_t frames;    /* for which the goal was sought from there */
    const MapDef *map; /* where the step ends */
    Vec3 position;
} Trap;

/* All zeroes is an empty one. */
typedef struct Traps {
    ARRAY(Trap) list;
    size_t tried;   /* steps after which the goal was sought, to an answer */
    size_t untried; /* steps that were noticed, and for which the frames did not last */
    int64_t frames; /* played in all */
    Arena arena;
} Traps;

typedef struct TrapOptions {
    /* As for the search that reached the goal. Its progress is told the frames played here. */
    SearchOptions search;
    const Reasoning *reasoning;
    const Route *route;     /* to the goal */
    int64_t frames_to_goal; /* that the search took, which tells how long another may need */
    int64_t frames;         /* about the most to play */
    int64_t spare_frames;   /* the most, if those did not settle a single step */
    bool has_pits;          /* that reasoning knows of, so falls are tried first */
    bool partners;          /* also try having one leave for good */
} TrapOptions;

/* The same options give the same traps on any number of threads. */
Traps traps_find(const World *world, const TrapOptions *options);
void traps_free(Traps *traps);
