/* Following a chain of paths: round and round if it is closed, and otherwise back and forth. It
 * takes one square root for each leg and knows nothing of solids. */
#pragma once

#include "server/content/actors/actor_def.h"

typedef struct Route {
    const PathDef *first; /* of the chain */
    const PathDef *path;  /* NULL if there is nowhere to go */
    size_t point;         /* of `path`, at which this leg ends */
    bool backwards;
    int32_t facing; /* along this leg */
    Vec3 from, span;
    int32_t length, covered;
} Route;

/* A route from `position` to the first point of `path`, which may be NULL, and on. */
Route route_start(const PathDef *path, Vec3 position, int32_t facing);

/* Heads for the same point as before, from somewhere else. */
void route_rejoin(Route *route, Vec3 position, int32_t facing);

/* Goes on for a frame, at `own_speed` unless the path has one, and returns the new position. */
Vec3 route_advance(Route *route, int32_t own_speed);

/* Of the point that it heads for. It must have a path. */
static inline int32_t route_height(const Route *route)
{
    return route->path->points.items[route->point].y;
}

static inline int32_t route_speed(const Route *route, int32_t own_speed)
{
    return !route->path ? 0 : route->path->speed ? route->path->speed : own_speed;
}
