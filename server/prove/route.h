/* A way through a world from its first frame. */
#pragma once

#include "server/prove/moves/moves.h"

typedef struct Route {
    uint64_t seed; /* the session's */
    ARRAY(Move) moves;
    int64_t last_frame; /* at which route_play breaks off its last move; 0 for none */
} Route;

/* The route in which that many players join, and no more. */
Route route_begin(uint64_t seed, int players);

/* A copy of its first `count` moves. */
Route route_prefix(const Route *route, size_t count);
void route_append(Route *route, const Move *moves, size_t count);
void route_free(Route *route);

/* Plays it in a new session, which the caller frees. */
Session *route_play(const World *world, const Route *route, Watcher watcher);

/* Whether the goal holds once it has been played from frame 0. */
bool route_reaches(const World *world, const Route *route, const Query *goal);

/* Ends it soon after the goal comes to hold, since a move may go on long after: a fall, say. */
void route_end_at(const World *world, Route *route, const Query *goal);

/* Whether the goal holds for a player who has only just joined a new game, whatever their luck. */
bool goal_holds_at_start(const World *world, const Query *goal);

/* How many frames it takes. */
int64_t route_duration(const World *world, const Route *route);
