#include "server/prove/prove.h"

#include "server/prove/shorten.h"

enum { SHORTENING_FRAMES = 1000 * 1000, LOOKING_AROUND_FRAMES = 500 * 1000 };
enum { TRAP_FRAMES = 6 * 1000 * 1000, SECOND_SEARCH_SHARE = 5 };

typedef struct Prover {
    const World *world;
    const ProveOptions *options;
    Reasoning *reasoning;
    Facts relevant; /* to the goal */
    ProvePhase phase;
    int64_t last_search; /* the frames that the last number of players took */
    Proof *proof;
} Prover;

static void tell_progress(void *context, const SearchStatus *search)
{
    const Prover *prover = context;
    ProveStatus status = {prover->phase, prover->proof->players, *search};
    status.search.frames += prover->proof->frames;
    status.search.found |= prover->proof->verdict == VERDICT_FINISHABLE;
    if (prover->options->progress)
        prover->options->progress(prover->options->context, &status);
}

static bool is_stopped(const Prover *prover)
{
    return prover->options->stop && atomic_load(prover->options->stop);
}

static int64_t budget_of(const ProveOptions *options)
{
    if (options->frames)
        return options->frames;
    return options->thorough ? THOROUGH_PROVE_FRAMES : DEFAULT_PROVE_FRAMES;
}

static SearchOptions search_options(Prover *prover)
{
    const ProveOptions *options = prover->options;
    return (SearchOptions){.goal = options->goal,
                           .relevant = &prover->relevant,
                           .players = prover->proof->players,
                           .patient = options->thorough,
                           .seed = options->seed,
                           .threads = options->threads,
                           .coverage = &prover->proof->coverage,
                           .progress = tell_progress,
                           .context = prover,
                           .stop = options->stop};
}

/* Searches from a new game, beginning with what the proof's route has reached. */
static SearchEnd explore(Prover *prover, const SearchOptions *options, int64_t frames, Route *best)
{
    Proof *proof = prover->proof;
    Route start = route_begin(prover->options->seed, proof->players);
    Search *search = search_create(prover->world, &start, options);
    size_t joins = start.moves.count;
    if (proof->route.moves.count > joins)
        search_follow(search, &proof->route.moves.items[joins], proof->route.moves.count - joins);
    SearchEnd end = search_run(search, frames);
    SearchStatus status = search_status(search);
    proof->frames += status.frames;
    proof->cells += status.cells;
    proof->stages += status.stages;
    if (best) {
        route_free(best);
        *best = search_best_route(search);
    }
    search_free(search);
    route_free(&start);
    return end;
}

/* First by what bears on the goal. If that runs dry, by everything, in case more does than it
 * seemed: a bag that must be emptied, say. The second always gets some frames, since it also tells
 * how far players can get. */
static void seek_goal(Prover *prover)
{
    Proof *proof = prover->proof;
    int64_t began = proof->frames;
    int64_t budget = budget_of(prover->options);
    SearchOptions options = search_options(prover);
    route_free(&proof->route);
    int64_t kept = clamp_int(budget / SECOND_SEARCH_SHARE, 0, LOOKING_AROUND_FRAMES);
    SearchEnd first = explore(prover, &options, budget - kept, &proof->route);
    proof->end = first;
    if (first == SEARCH_FOUND || first == SEARCH_STOPPED)
        return;
    options.relevant = NULL;
    int64_t left = budget - (proof->frames - began);
    proof->end = explore(prover, &options, left > kept ? left : kept, &proof->route);
    if (proof->end == SEARCH_SETTLED)
        proof->end = first;
}

static void shorten_and_replay(Prover *prover)
{
    Proof *proof = prover->proof;
    const ProveOptions *options = prover->options;
    prover->phase = PHASE_SHORTEN;
    tell_progress(prover, &(SearchStatus){.cells = proof->cells, .stages = proof->stages});
    Shortening shortening = {arrived_at_goal,        options->goal,
                             (size_t)proof->players, SHORTENING_FRAMES + proof->frames / 2,
                             options->threads,       options->stop};
    proof->frames_to_goal = proof->frames;
    proof->frames += route_shorten(prover->world, &proof->route, &shortening);
    route_end_at(prover->world, &proof->route, options->goal);
    if (route_reaches(prover->world, &proof->route, options->goal))
        proof->verdict = VERDICT_FINISHABLE;
}

/* So that what is listed as never reached was at least looked for. */
static void see_the_rest(Prover *prover)
{
    prover->phase = PHASE_EXPLORE;
    SearchOptions options = search_options(prover);
    options.goal = NULL;
    options.relevant = NULL;
    int64_t frames = budget_of(prover->options);
    int64_t brief = LOOKING_AROUND_FRAMES + prover->proof->frames_to_goal / 2;
    explore(prover, &options, prover->options->thorough || frames < brief ? frames : brief, NULL);
}

/* A pit that `check` warns of must not pass for want of frames. */
static int64_t trap_budget_of(const ProveOptions *options, bool has_pits)
{
    int64_t frames = options->frames || options->thorough ? budget_of(options) : TRAP_FRAMES;
    return has_pits && frames < TRAP_FRAMES ? TRAP_FRAMES : frames;
}

static void seek_traps(Prover *prover)
{
    Proof *proof = prover->proof;
    prover->phase = PHASE_TRAPS;
    bool has_pits = reasoning_knows_pit(prover->reasoning);
    TrapOptions options = {.search = search_options(prover),
                           .reasoning = prover->reasoning,
                           .route = &proof->route,
                           .frames_to_goal = prover->last_search,
                           .frames = trap_budget_of(prover->options, has_pits),
                           .spare_frames = TRAP_FRAMES,
                           .has_pits = has_pits,
                           .partners = prover->options->players > 1};
    proof->traps = traps_find(prover->world, &options);
    proof->frames += proof->traps.frames;
}

static void play_world(Prover *prover)
{
    Proof *proof = prover->proof;
    const ProveOptions *options = prover->options;
    reasoning_relevant(prover->reasoning, options->goal, &prover->relevant);
    ARRAY_EACH (const Fact, fact, prover->relevant)
        proof->rests_on |= fact->kind;
    do {
        proof->players++;
        int64_t began = proof->frames;
        seek_goal(prover);
        prover->last_search = proof->frames - began;
    } while (proof->end != SEARCH_FOUND && !is_stopped(prover) &&
             proof->players < options->players);
    if (proof->end == SEARCH_FOUND)
        shorten_and_replay(prover);
    if (proof->verdict == VERDICT_FINISHABLE)
        see_the_rest(prover);
    if (proof->verdict == VERDICT_FINISHABLE && !options->skips_traps)
        seek_traps(prover);
}

Proof prove(const World *world, const ProveOptions *options)
{
    Proof proof = {.coverage = coverage_create(world)};
    Prover prover = {
        .world = world, .options = options, .reasoning = reason_about(world), .proof = &proof};
    if (reasoning_may_hold(prover.reasoning, options->goal, &proof.arena, &proof.reasons))
        play_world(&prover);
    else
        proof.verdict = VERDICT_IMPOSSIBLE;
    ARRAY_FREE(prover.relevant);
    reasoning_free(prover.reasoning);
    proof.stopped = is_stopped(&prover);
    return proof;
}

void proof_free(Proof *proof)
{
    route_free(&proof->route);
    traps_free(&proof->traps);
    coverage_free(&proof->coverage);
    arena_free(&proof->arena);
}
