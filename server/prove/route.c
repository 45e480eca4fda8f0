#include "server/prove/route.h"

#include "server/content/script/query.h"
#include "server/sim/survey.h"

enum { AFTERMATH = 3 * FRAMES_PER_SECOND };

Route route_begin(uint64_t seed, int players)
{
    Route route = {.seed = seed};
    for (int seat = 0; seat < players; seat++)
        ARRAY_PUSH(route.moves, (Move){.seat = (uint8_t)seat, .kind = MOVE_JOIN});
    return route;
}

Route route_prefix(const Route *route, size_t count)
{
    Route prefix = {.seed = route->seed};
    route_append(&prefix, route->moves.items, count);
    return prefix;
}

void route_append(Route *route, const Move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(route->moves, moves[i]);
}

void route_free(Route *route)
{
    ARRAY_FREE(route->moves);
}

Session *route_play(const World *world, const Route *route, Watcher watcher)
{
    Play play = play_begin(world, route->seed);
    play.watcher = watcher;
    play.last_frame = route->last_frame;
    for (; play.move < route->moves.count; play.move++)
        move_perform(&play, route->moves.items[play.move]);
    return play.session;
}

bool route_reaches(const World *world, const Route *route, const Query *goal)
{
    Session *session = route_play(world, route, (Watcher){0});
    bool reached = survey_holds(session, goal);
    session_free(session);
    return reached;
}

typedef struct Arrival {
    const Query *goal;
    int64_t missed; /* the last frame at which it did not hold */
} Arrival;

static void watch_arrival(void *context, const PlayedFrame *frame)
{
    Arrival *arrival = context;
    if (!survey_holds(frame->session, arrival->goal))
        arrival->missed = session_frame(frame->session);
}

void route_end_at(const World *world, Route *route, const Query *goal)
{
    Arrival arrival = {.goal = goal};
    session_free(route_play(world, route, (Watcher){watch_arrival, &arrival}));
    route->last_frame = arrival.missed + AFTERMATH;
}

bool goal_holds_at_start(const World *world, const Query *goal)
{
    Route route = route_begin(1, 1);
    bool holds = !(query_kinds(goal) & FACT_CHANCE) && route_reaches(world, &route, goal);
    route_free(&route);
    return holds;
}

int64_t route_duration(const World *world, const Route *route)
{
    Session *session = route_play(world, route, (Watcher){0});
    int64_t frames = session_frame(session);
    session_free(session);
    return frames;
}
