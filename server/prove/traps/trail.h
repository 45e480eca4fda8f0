/* A route while it is played, with the steps that it has taken. */
#pragma once

#include "server/prove/route.h"
#include "server/prove/traps/step.h"

/* A moment between moves at which everyone stood free on the ground. */
typedef struct Halt {
    size_t moves; /* made until then */
    StepKind kind;
    uint64_t key; /* of the step that ended there */
} Halt;

typedef struct Trail {
    const World *world;
    int players; /* nobody halts unless that many are seated */
    Session *session;
    Route route;
    ARRAY(Halt) halts;
    Step step; /* that ended at the last halt */
    StepReader reader;
    int64_t *frames; /* counts what is played, by its copies too */
} Trail;

/* Plays the first `count` moves of a route. */
Trail trail_along(const World *world, int players, const Route *route, size_t count,
                  int64_t *frames);
Trail trail_copy(const Trail *trail);
void trail_free(Trail *trail);

/* Returns whether the move ends in a halt. */
bool trail_move(Trail *trail, Move move);

/* How many of its steps had that key. */
int trail_times(const Trail *trail, uint64_t key);

/* Whether everyone stands free, and the save tells all that there is to have. */
bool trail_is_saved(const Trail *trail);

/* Makes waiting for that a part of the last step: what was thrown away takes a while to go. If the
 * moment does not come, or something else happens first, it leaves the trail as it was. */
void trail_let_settle(Trail *trail);

/* What the party has and has done, wherever it is. */
typedef struct Holdings {
    uint64_t hash;
    int64_t wealth; /* one for each flag, item and coin */
} Holdings;

Holdings holdings_of(const Session *session);

/* The save, with those who are seated where they now stand. Of anyone else it has only what they
 * carry, which still counts for the party. */
SaveRecords trail_save(const Trail *trail, Arena *arena);
