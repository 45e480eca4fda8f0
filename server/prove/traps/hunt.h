/* What the parts of the search for traps share. */
#pragma once

#include "server/prove/traps/trail.h"
#include "server/prove/traps/traps.h"

/* A play that ends with a step, and may have ended in a trap. */
typedef struct Lead {
    Trail trail;
    Holdings holdings;
    int times;     /* that it has taken the step */
    size_t rank;   /* how many leads with that step were there before it */
    bool answered; /* by the goal, or by a trap */
} Lead;

typedef struct Hunt {
    const World *world;
    const TrapOptions *options;
    Random random;
    ARRAY(Trail) waypoints; /* the known route as it begins, and after each of its steps */
    ARRAY(Lead) leads;
    int64_t frames;         /* played so far */
    int64_t longest_rescue; /* the most frames that a search has needed for the goal */
} Hunt;

static inline bool hunt_is_stopped(const Hunt *hunt)
{
    return hunt->options->search.stop && atomic_load(hunt->options->search.stop);
}

/* Tells of the frames played so far, and `more`. */
static inline void hunt_report(const Hunt *hunt, int64_t more)
{
    const SearchOptions *search = &hunt->options->search;
    if (search->progress)
        search->progress(search->context, &(SearchStatus){hunt->frames + more, .found = true});
}

/* leads.c: fills in the waypoints and the leads, within about that many frames. */
void hunt_gather_leads(Hunt *hunt, int64_t frames);

enum { GLANCE_FRAMES = 200 * 1000 }; /* for a search that only checks a proof */

typedef enum Fate {
    FATE_UNKNOWN,
    FATE_SAFE,    /* the goal was reached from there */
    FATE_SUSPECT, /* it was not, by a search long enough to mean something */
    FATE_DOOMED,  /* it cannot be */
} Fate;

/* fate.c: whether reasoning rules the goal out. Then `why`, unless NULL, is put in `arena`. */
bool fate_is_doomed(const Hunt *hunt, const Trail *trail, Arena *arena, Reasons *why);

/* Searches for at most `frames`, and never beyond the hunt's. It tells stages apart by the facts
 * given, or by all for NULL. It does not give FATE_DOOMED. */
Fate fate_by_search(Hunt *hunt, const Trail *trail, const Facts *relevant, int64_t frames);

/* Tries the known route, then reasoning, and then such a search. */
Fate fate_of(Hunt *hunt, const Trail *trail, int64_t frames);

/* blame.c: cuts a trail that is not safe back to the step that made it so. False if it cannot tell
 * that the goal could be reached just before that step. */
bool blame_step(Hunt *hunt, Trail *trail, Fate fate);

/* A trail that ends much the same, without the moves that had no part in that. */
Trail blame_shorten(Hunt *hunt, const Trail *trail);
