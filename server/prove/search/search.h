/* Go-Explore on the real rules: keep one state for each coarse cell, go back to a little-tried one,
 * and play on at random. The same options give the same result on any number of threads. */
#pragma once

#include <stdatomic.h>

#include "server/content/script/facts.h"
#include "server/prove/route.h"
#include "server/prove/search/coverage.h"

typedef struct SearchStatus {
    int64_t frames; /* played so far */
    size_t cells, stages, maps;
    bool found;
} SearchStatus;

typedef struct SearchOptions {
    const Query *goal; /* or NULL, to see as much as it can */
    const Facts
        *relevant; /* those that tell stages apart, as from reasoning_relevant; NULL is all */
    int players;
    bool patient;       /* it goes on for longer before it is settled */
    uint64_t seed;      /* of the search's own choices */
    size_t memory;      /* about the most bytes of sessions that it keeps; 0 for a default */
    int threads;        /* 0 is one for each core */
    Coverage *coverage; /* is added to; may be NULL */

    /* Each may be NULL. The first is called between rounds, on the caller's thread. */
    void (*progress)(void *context, const SearchStatus *status);
    void *context;
    const atomic_bool *stop;
} SearchOptions;

typedef enum SearchEnd {
    SEARCH_FOUND,
    SEARCH_SETTLED, /* nothing new has turned up for a long while */
    SEARCH_SPENT,   /* its frames */
    SEARCH_STOPPED,
} SearchEnd;

typedef struct Search Search;

/* It sets out from where `start` ends. Every route that it gives begins with those moves. */
Search *search_create(const World *world, const Route *start, const SearchOptions *options);
void search_free(Search *search);

/* Plays these moves from the start, and keeps what they pass through to set out from. */
void search_follow(Search *search, const Move *moves, size_t count);

/* Plays about `frames` more at most, and returns as soon as it has reached the goal. */
SearchEnd search_run(Search *search, int64_t frames);

SearchStatus search_status(const Search *search);

/* The route to the goal, or before that is found, to the furthest stage. The caller frees it. */
Route search_best_route(const Search *search);

/* A stage is one state of progress: flags, possessions and so on, wherever the players are. They
 * are numbered as found, from 0 to below SearchStatus.stages. This is the route that found one. */
Route search_stage_route(const Search *search, size_t stage);
