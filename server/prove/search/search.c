/* The work goes in rounds. A round's outings are chosen and seeded before any is played, and taken
 * in afterwards in their order, so threads change nothing but the time that it takes. */
#include "server/prove/search/search.h"

#include "base/hash.h"
#include "server/prove/search/choice.h"
#include "server/prove/search/outing.h"
#include "server/prove/search/parallel.h"
#include "server/sim/survey.h"

enum {
    OUTING_FRAMES = 400,
    /* Small rounds learn sooner, and large ones keep more cores busy. */
    SMALLEST_ROUND = 16,
    LARGEST_ROUND = 256,
    FRAMES_TO_WIDEN_ROUND = 250 * 1000,
    DEFAULT_MEMORY = 256 << 20,
    FEWEST_KEPT = 16,
    LEAST_PATIENCE = 150 * 1000,
    PATIENCE_FOR_A_PLACE = 1000,
    PATIENT_TIMES = 3,
};

struct Search {
    Setting setting;
    Route start;
    Route solution;
    bool found;
    Random random;
    int64_t frames;
    int64_t last_news; /* the frames played when something new last turned up */
    size_t footholds_at_news;
    Outing outings[LARGEST_ROUND];
};

Search *search_create(const World *world, const Route *start, const SearchOptions *options)
{
    Search *search = NEW(Search);
    Setting *setting = &search->setting;
    *setting = (Setting){.world = world,
                         .options = *options,
                         .relevance = relevance_create(world, options->relevant)};
    size_t memory = options->memory ? options->memory : DEFAULT_MEMORY;
    setting->archive.most_kept =
        FEWEST_KEPT + memory / session_memory_estimate(world, (size_t)options->players);
    search->start = route_prefix(start, start->moves.count);
    search->random.state = hash_number(0, options->seed);

    Session *session = route_play(world, start, (Watcher){0});
    search->found = options->goal && survey_holds(session, options->goal);
    if (search->found)
        search->solution = route_prefix(start, start->moves.count);
    Arena arena = {0};
    Finding finding = outing_start(setting, session, &arena);
    archive_add(&setting->archive, &finding, NO_HOP, NULL, 0);
    arena_free(&arena);
    return search;
}

void search_free(Search *search)
{
    archive_free(&search->setting.archive);
    relevance_free(&search->setting.relevance);
    route_free(&search->start);
    route_free(&search->solution);
    free(search);
}

static Route route_to(const Search *search, int32_t hop)
{
    Route route = route_prefix(&search->start, search->start.moves.count);
    archive_moves(&search->setting.archive, NO_HOP, hop, &route);
    return route;
}

static void add_findings(Archive *archive, const Outing *outing)
{
    int32_t hop = outing->hop;
    size_t moves = 0;
    ARRAY_EACH (const Finding, finding, outing->findings) {
        if (!archive_wants(archive, finding)) {
            if (finding->session)
                session_free(finding->session);
            continue;
        }
        hop = archive_add(archive, finding, hop, &outing->route.moves.items[moves],
                          finding->moves - moves);
        moves = finding->moves;
    }
}

/* Stray footholds turn up for ever, so they are news only once they have grown by a fiftieth. */
static void take_in(Search *search, Outing *outing)
{
    Archive *archive = &search->setting.archive;
    Coverage *coverage = search->setting.options.coverage;
    size_t known = archive->leads.count + archive->map_keys.count;
    int32_t best = archive->best_stage;
    search->frames += outing->frames;
    if (outing->revived)
        archive_keep(archive, outing->hop, outing->revived);
    add_findings(archive, outing);
    size_t things = coverage ? coverage_add(coverage, &outing->sightings) : 0;
    if (things || archive->leads.count + archive->map_keys.count > known ||
        archive->best_stage != best ||
        archive->footholds.count > search->footholds_at_news + search->footholds_at_news / 50) {
        search->last_news = search->frames;
        search->footholds_at_news = archive->footholds.count;
    }
    if (outing->found && !search->found) {
        search->found = true;
        search->solution = route_to(search, outing->hop);
        route_append(&search->solution, outing->route.moves.items, outing->route.moves.count);
    }
    route_free(&outing->route);
    ARRAY_FREE(outing->findings);
    arena_free(&outing->arena);
}

void search_follow(Search *search, const Move *moves, size_t count)
{
    Outing outing = {.copies = search->setting.archive.most_kept};
    route_append(&outing.route, moves, count);
    outing_play(&search->setting, &outing);
    take_in(search, &outing);
    archive_trim(&search->setting.archive);
}

static void play_outing(void *context, size_t index)
{
    Search *search = context;
    outing_play(&search->setting, &search->outings[index]);
}

static void play_round(Search *search)
{
    size_t count = (size_t)clamp_int(SMALLEST_ROUND + search->frames / FRAMES_TO_WIDEN_ROUND,
                                     SMALLEST_ROUND, LARGEST_ROUND);
    size_t most_kept = search->setting.archive.most_kept;
    count = count < most_kept ? count : most_kept;
    for (size_t i = 0; i < count; i++) {
        Outing *outing = &search->outings[i];
        *outing = (Outing){.random = {random_next(&search->random)},
                           .roams = OUTING_FRAMES,
                           .copies = most_kept / count};
        outing->hop = choose_hop(&search->setting.archive, &search->random, &outing->route);
    }
    run_in_parallel(search->setting.options.threads, count, play_outing, search);
    for (size_t i = 0; i < count; i++)
        take_in(search, &search->outings[i]);
    archive_trim(&search->setting.archive);
}

/* It waits for news at least as long again as it took to get the last. */
static bool is_settled(const Search *search)
{
    int64_t places = (int64_t)search->setting.archive.footholds.count;
    int64_t patience =
        (LEAST_PATIENCE + places * PATIENCE_FOR_A_PLACE) * search->setting.options.players;
    patience += search->last_news;
    if (search->setting.options.patient)
        patience *= PATIENT_TIMES;
    return search->frames - search->last_news > patience;
}

SearchEnd search_run(Search *search, int64_t frames)
{
    const SearchOptions *options = &search->setting.options;
    int64_t began = search->frames;
    while (!search->found) {
        if (options->stop && atomic_load(options->stop))
            return SEARCH_STOPPED;
        if (search->frames - began >= frames || archive_is_full(&search->setting.archive))
            return SEARCH_SPENT;
        if (is_settled(search))
            return SEARCH_SETTLED;
        play_round(search);
        SearchStatus status = search_status(search);
        if (options->progress)
            options->progress(options->context, &status);
    }
    return SEARCH_FOUND;
}

SearchStatus search_status(const Search *search)
{
    const Archive *archive = &search->setting.archive;
    return (SearchStatus){search->frames, archive->cells.count, archive->stages.count,
                          archive->map_keys.count, search->found};
}

Route search_best_route(const Search *search)
{
    if (search->found)
        return route_prefix(&search->solution, search->solution.moves.count);
    return search_stage_route(search, (size_t)search->setting.archive.best_stage);
}

Route search_stage_route(const Search *search, size_t stage)
{
    return route_to(search, search->setting.archive.stages.items[stage].first_hop);
}
