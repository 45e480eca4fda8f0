/* Whether the goal can still be reached from the end of a trail. */
#include "server/prove/traps/hunt.h"
#include "server/sim/survey.h"

enum {
    MAX_REJOININGS = 6,
    /* A search means something by its failure once it has played this many times the frames that
     * any other has needed: the first if it has run out of new things to see, or else the second.
     */
    SETTLED_PATIENCE = 4,
    PATIENCE = 16,
    LEAST_PATIENCE = 2 * 1000 * 1000, /* frames, for one that has not */
};

static bool reaches_from(Hunt *hunt, const Trail *trail, size_t first_move)
{
    const Route *route = hunt->options->route;
    Play play = {.world = hunt->world, .session = session_copy(trail->session)};
    bool reached = survey_holds(play.session, hunt->options->search.goal);
    for (size_t i = first_move; !reached && i < route->moves.count; i++) {
        move_perform(&play, route->moves.items[i]);
        reached = survey_holds(play.session, hunt->options->search.goal);
    }
    hunt->frames += session_frame(play.session) - session_frame(trail->session);
    session_free(play.session);
    return reached;
}

/* Takes up the known route at waypoints on the same map. */
static bool known_route_works(Hunt *hunt, const Trail *trail)
{
    const MapDef *map = survey_player(trail->session, 0).map;
    ARRAY(size_t) firsts = {0};
    ARRAY_EACH (const Trail, waypoint, hunt->waypoints)
        if (survey_player(waypoint->session, 0).map == map)
            ARRAY_PUSH(firsts, waypoint->route.moves.count);
    size_t tries = firsts.count < MAX_REJOININGS ? firsts.count : MAX_REJOININGS;
    bool works = false;
    for (size_t i = 0; i < tries && !works && hunt->frames < hunt->options->frames; i++)
        works = reaches_from(hunt, trail, firsts.items[i * firsts.count / tries]);
    ARRAY_FREE(firsts);
    return works;
}

bool fate_is_doomed(const Hunt *hunt, const Trail *trail, Arena *arena, Reasons *why)
{
    Arena scratch = {0};
    bool doomed = trail_is_saved(trail) &&
                  !reasoning_may_hold_from(hunt->options->reasoning, trail_save(trail, &scratch),
                                           hunt->options->search.goal, why ? arena : &scratch, why);
    arena_free(&scratch);
    return doomed;
}

static void report(void *context, const SearchStatus *status)
{
    hunt_report(context, status->frames);
}

static SearchEnd search_once(Hunt *hunt, const Trail *trail, const Facts *relevant, int64_t frames)
{
    SearchOptions options = hunt->options->search;
    options.seed = random_next(&hunt->random);
    options.relevant = relevant;
    options.progress = report;
    options.context = hunt;
    if (options.players < MAX_SEATS && survey_player(trail->session, options.players).map)
        options.players++; /* a partner who has yet to leave */
    Search *search = search_create(hunt->world, &trail->route, &options);
    SearchEnd end = search_run(search, frames);
    int64_t played = search_status(search).frames;
    search_free(search);
    hunt->frames += played + session_frame(trail->session);
    if (end == SEARCH_FOUND && played > hunt->longest_rescue)
        hunt->longest_rescue = played;
    return end;
}

Fate fate_by_search(Hunt *hunt, const Trail *trail, const Facts *relevant, int64_t frames)
{
    int64_t began = hunt->frames;
    int64_t patience = PATIENCE * hunt->longest_rescue;
    patience = patience > LEAST_PATIENCE ? patience : LEAST_PATIENCE;
    int64_t end = began + (frames < patience ? frames : patience);
    end = end < hunt->options->frames ? end : hunt->options->frames;
    while (hunt->frames < end) {
        SearchEnd result = search_once(hunt, trail, relevant, end - hunt->frames);
        if (result == SEARCH_FOUND)
            return FATE_SAFE;
        if (result == SEARCH_STOPPED)
            return FATE_UNKNOWN;
        if (result == SEARCH_SETTLED &&
            hunt->frames - began >= SETTLED_PATIENCE * hunt->longest_rescue)
            return FATE_SUSPECT;
    }
    return hunt->frames - began >= patience ? FATE_SUSPECT : FATE_UNKNOWN;
}

Fate fate_of(Hunt *hunt, const Trail *trail, int64_t frames)
{
    if (known_route_works(hunt, trail))
        return FATE_SAFE;
    return fate_is_doomed(hunt, trail, NULL, NULL)
               ? FATE_DOOMED
               : fate_by_search(hunt, trail, hunt->options->search.relevant, frames);
}
