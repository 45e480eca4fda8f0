/* Finds out whether a world can be finished. */
#pragma once

#include "server/prove/reason/reason.h"
#include "server/prove/search/search.h"
#include "server/prove/traps/traps.h"

typedef enum Verdict { VERDICT_UNDECIDED, VERDICT_FINISHABLE, VERDICT_IMPOSSIBLE } Verdict;

typedef enum ProvePhase { PHASE_SEARCH, PHASE_SHORTEN, PHASE_EXPLORE, PHASE_TRAPS } ProvePhase;

typedef struct ProveStatus {
    ProvePhase phase;
    int players;
    SearchStatus search; /* its frames are those of all phases so far */
} ProveStatus;

enum { DEFAULT_PROVE_FRAMES = 60 * 1000 * 1000, THOROUGH_PROVE_FRAMES = 300 * 1000 * 1000 };

typedef struct ProveOptions {
    const Query *goal;
    int players;    /* the most; it tries one first, then two, and so on */
    int64_t frames; /* the most that the search plays for each number of players; 0 for a default */
    uint64_t seed;
    int threads;   /* 0 is one for each core */
    bool thorough; /* after the goal, go on until nothing new turns up */
    bool skips_traps;

    /* Each may be NULL. The first is called often, on the caller's thread. */
    void (*progress)(void *context, const ProveStatus *status);
    void *context;
    const atomic_bool *stop;
} ProveOptions;

typedef struct Proof {
    Verdict verdict;
    SearchEnd end; /* why the search for the goal ended */
    bool stopped;  /* in any phase */
    int players;   /* the fewest that finished, or else the most that tried */
    /* To the goal, shortened and replayed from frame 0. If undecided, to the furthest stage. */
    Route route;
    unsigned rests_on; /* the FactKinds on which the goal may depend */
    Reasons reasons;   /* the chain that makes it impossible */
    Traps traps;
    Coverage coverage;
    int64_t frames;         /* played in all */
    int64_t frames_to_goal; /* played until it was first reached */
    size_t cells, stages;
    Arena arena;
} Proof;

Proof prove(const World *world, const ProveOptions *options);
void proof_free(Proof *proof);
