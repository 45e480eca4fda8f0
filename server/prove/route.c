#include "server/prove/route.h"

#include "server/sim/survey.h"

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

int64_t route_duration(const World *world, const Route *route)
{
    Session *session = route_play(world, route, (Watcher){0});
    int64_t frames = session_frame(session);
    session_free(session);
    return frames;
}
