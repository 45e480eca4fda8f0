/* Takes the detours out of a route. */
#pragma once

#include <stdatomic.h>

#include "server/prove/route.h"

typedef struct Shortening {
    /* Whether a session is still where the route must end. It is called on several threads. */
    bool (*arrived)(const void *context, const Session *session);
    const void *context;
    size_t fixed;   /* this many moves at its start stay */
    int64_t frames; /* about the most to play */
    int threads;
    const atomic_bool *stop; /* may be NULL */
} Shortening;

/* Leaves out the moves that it finds it can do without. Returns the frames that it played. */
int64_t route_shorten(const World *world, Route *route, const Shortening *shortening);

/* An `arrived` whose context is a Query. */
bool arrived_at_goal(const void *goal, const Session *session);
