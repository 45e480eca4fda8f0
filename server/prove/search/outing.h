/* One short play from a hop of the archive. It only reads what it shares with other threads. */
#pragma once

#include "server/prove/search/archive.h"
#include "server/prove/search/search.h"

typedef struct Setting {
    const World *world;
    SearchOptions options;
    Relevance relevance;
    Archive archive;
} Setting;

typedef struct Outing {
    int32_t hop;
    Random random;
    Route route;   /* from the hop's end. Any moves that it starts with are played first */
    int64_t roams; /* for this many frames after those */
    size_t copies; /* of sessions, that it may still hand back */

    ARRAY(Finding) findings;
    Sightings sightings;
    Session *revived; /* the hop's session, if it had been dropped */
    bool found;       /* the goal, with its last move */
    int64_t frames;
    Arena arena;
} Outing;

void outing_play(const Setting *setting, Outing *outing);

/* The finding that a session is, with its traits in `arena`. */
Finding outing_start(const Setting *setting, Session *session, Arena *arena);
