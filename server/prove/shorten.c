/* It goes along the route, and at each point tries leaving out stretches of several lengths at
 * once, keeping whichever try arrives soonest. Passes begin with long strides and end with single
 * moves. */
#include "server/prove/shorten.h"

#include "server/prove/search/parallel.h"
#include "server/sim/survey.h"

enum { CUTS = 4 };

typedef struct Cut {
    size_t from;     /* the move with which it goes on */
    size_t end;      /* after which it has arrived */
    int64_t arrival; /* the frame of that, or INT64_MAX */
    int64_t played;
} Cut;

typedef struct Shears {
    const Shortening *shortening;
    Route *route;
    Play play; /* as far as the moves that are settled in this pass */
    int64_t arrival;
    int64_t played;
    Cut cuts[CUTS];
} Shears;

bool arrived_at_goal(const void *goal, const Session *session)
{
    return survey_holds(session, goal);
}

static void try_cut(void *context, size_t index)
{
    Shears *shears = context;
    const Shortening *shortening = shears->shortening;
    Cut *cut = &shears->cuts[index];
    Play play = {.world = shears->play.world, .session = session_copy(shears->play.session)};
    cut->arrival = INT64_MAX;
    for (cut->end = cut->from; session_frame(play.session) < shears->arrival; cut->end++) {
        if (shortening->arrived(shortening->context, play.session)) {
            cut->arrival = session_frame(play.session);
            break;
        }
        if (cut->end >= shears->route->moves.count)
            break;
        move_perform(&play, shears->route->moves.items[cut->end]);
    }
    cut->played = session_frame(play.session) - session_frame(shears->play.session);
    session_free(play.session);
}

/* Returns whether it took anything out at `at`. */
static bool cut_at(Shears *shears, size_t at, size_t stride)
{
    Route *route = shears->route;
    size_t count = 0;
    for (; count < CUTS && at + (count + 1) * stride <= route->moves.count; count++)
        shears->cuts[count].from = at + (count + 1) * stride;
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
    for (size_t i = best->from; i < best->end; i++)
        route->moves.items[route->moves.count++] = route->moves.items[i];
    return true;
}

static bool must_end(const Shears *shears)
{
    const Shortening *shortening = shears->shortening;
    return shears->played >= shortening->frames ||
           (shortening->stop && atomic_load(shortening->stop));
}

static void pass(Shears *shears, size_t stride)
{
    Route *route = shears->route;
    size_t fixed = shears->shortening->fixed;
    shears->play.session = session_create(shears->play.world, (SaveRecords){0}, 0, route->seed);
    for (size_t at = 0; at < route->moves.count && !must_end(shears);) {
        if (at < fixed || (at - fixed) % stride || !cut_at(shears, at, stride))
            move_perform(&shears->play, route->moves.items[at++]);
    }
    shears->played += session_frame(shears->play.session);
    session_free(shears->play.session);
}

int64_t route_shorten(const World *world, Route *route, const Shortening *shortening)
{
    Shears shears = {.shortening = shortening,
                     .route = route,
                     .play.world = world,
                     .arrival = route_duration(world, route)};
    size_t stride = 1;
    while (stride * CUTS * CUTS < route->moves.count)
        stride *= CUTS;
    for (; stride > 1; stride /= CUTS)
        pass(&shears, stride);
    for (int64_t before = INT64_MAX; shears.arrival < before && !must_end(&shears);) {
        before = shears.arrival;
        pass(&shears, 1);
    }
    return shears.played;
}
