/* It goes along the route, and at each point tries leaving out stretches of several lengths at
 * once, keeping whichever try arrives soonest. Passes begin with long strides and end with single
 * moves.
 *
 * A move makes sense only on the map that it was chosen on, so a stretch must end on the map where
 * it begins, and a try that strays from the route's maps is given up. */
#include "server/prove/shorten.h"

#include "server/prove/search/parallel.h"
#include "server/sim/survey.h"

enum { CUTS = 4, MOST_MOVES_ASTRAY = 6 };

typedef struct Cut {
    size_t from;     /* the move with which it goes on */
    size_t end;      /* after which it has arrived */
    int64_t arrival; /* the frame of that, or INT64_MAX */
    int64_t played;
} Cut;

typedef struct Shears {
    const Shortening *shortening;
    Route *route;
    const MapDef **maps; /* where each of its moves began, as the pass did */
    Play play;           /* as far as the moves that are settled in this pass */
    int64_t arrival;
    int64_t played;
    Cut cuts[CUTS];
} Shears;

bool arrived_at_goal(const void *goal, const Session *session)
{
    return survey_holds(session, goal);
}

static const MapDef *map_for(const Play *play, Move move)
{
    return survey_player(play->session, move.seat).map;
}

static void try_cut(void *context, size_t index)
{
    Shears *shears = context;
    const Shortening *shortening = shears->shortening;
    Cut *cut = &shears->cuts[index];
    Play play = {.world = shears->play.world, .session = session_copy(shears->play.session)};
    int astray = 0;
    cut->arrival = INT64_MAX;
    for (cut->end = cut->from; session_frame(play.session) < shears->arrival; cut->end++) {
        if (shortening->arrived(shortening->context, play.session)) {
            cut->arrival = session_frame(play.session);
            break;
        }
        if (cut->end >= shears->route->moves.count || astray > MOST_MOVES_ASTRAY)
            break;
        Move move = shears->route->moves.items[cut->end];
        astray = map_for(&play, move) == shears->maps[cut->end] ? 0 : astray + 1;
        move_perform(&play, move);
    }
    cut->played = session_frame(play.session) - session_frame(shears->play.session);
    session_free(play.session);
}

/* Returns whether it took anything out at `at`. */
static bool cut_at(Shears *shears, size_t at, size_t stride)
{
    Route *route = shears->route;
    size_t count = 0;
    for (size_t from = at + stride; count < CUTS && from <= route->moves.count;) {
        bool fits = from == route->moves.count ||
                    map_for(&shears->play, route->moves.items[from]) == shears->maps[from];
        if (fits)
            shears->cuts[count++].from = from;
        from += fits ? stride : 1;
    }
    run_in_parallel(shears->shortening->threads, count, try_cut, shears);
    const Cut *best = NULL;
    for (size_t i = 0; i < count; i++) {
        shears->played += shears->cuts[i].played;
        if (shears->cuts[i].arrival < shears->arrival) {
            best = &shears->cuts[i];
            shears->arrival = best->arrival;
        }
    }
    if (!best)
        return false;
    route->moves.count = at;
    for (size_t i = best->from; i < best->end; i++) {
        shears->maps[route->moves.count] = shears->maps[i];
        route->moves.items[route->moves.count++] = route->moves.items[i];
    }
    return true;
}

static bool must_end(const Shears *shears)
{
    const Shortening *shortening = shears->shortening;
    return shears->played >= shortening->frames ||
           (shortening->stop && atomic_load(shortening->stop));
}

/* Plays the route as it now is, for its maps and its length. */
static void chart(Shears *shears)
{
    const Route *route = shears->route;
    Play play = play_begin(shears->play.world, route->seed);
    for (size_t i = 0; i < route->moves.count; i++) {
        shears->maps[i] = map_for(&play, route->moves.items[i]);
        move_perform(&play, route->moves.items[i]);
    }
    shears->arrival = session_frame(play.session);
    shears->played += shears->arrival;
    session_free(play.session);
}

/* Returns whether it took anything out. */
static bool pass(Shears *shears, size_t stride)
{
    if (must_end(shears))
        return false;
    chart(shears);
    int64_t before = shears->arrival;
    Route *route = shears->route;
    size_t fixed = shears->shortening->fixed;
    shears->play = play_begin(shears->play.world, route->seed);
    for (size_t at = 0; at < route->moves.count && !must_end(shears);) {
        if (at < fixed || (at - fixed) % stride || !cut_at(shears, at, stride))
            move_perform(&shears->play, route->moves.items[at++]);
    }
    shears->played += session_frame(shears->play.session);
    session_free(shears->play.session);
    return shears->arrival < before;
}

int64_t route_shorten(const World *world, Route *route, const Shortening *shortening)
{
    Shears shears = {.shortening = shortening,
                     .route = route,
                     .play.world = world,
                     .maps = NEW_ARRAY(const MapDef *, route->moves.count)};
    size_t stride = 1;
    while (stride * CUTS * CUTS < route->moves.count)
        stride *= CUTS;
    for (; stride > 1; stride /= CUTS)
        pass(&shears, stride);
    for (bool shorter = true; shorter;)
        shorter = pass(&shears, 1);
    free((void *)shears.maps);
    return shears.played;
}
