#include "server/sim/features/actors/route.h"

#include "protocol/motion/angle.h"

/* This also ends the search in a ring whose points are all the same. */
enum { MAX_LEGS_PER_FRAME = 32 };

/* Only a chain that ends is walked backwards, so this ends too. */
static const PathDef *path_before(const Route *route)
{
    const PathDef *before = NULL;
    for (const PathDef *path = route->first; path != route->path; path = path->next)
        before = path;
    return before;
}

static Vec3 goal_of(const Route *route)
{
    return route->path->points.items[route->point];
}

/* Returns false at the chain's end. */
static bool pick_next_point(Route *route)
{
    size_t last = route->backwards ? 0 : route->path->points.count - 1;
    if (route->point != last) {
        route->point = route->backwards ? route->point - 1 : route->point + 1;
        return true;
    }
    const PathDef *path = route->backwards ? path_before(route) : route->path->next;
    if (!path)
        return false;
    route->path = path;
    route->point = route->backwards ? path->points.count - 1 : 0;
    return true;
}

static void begin_next_leg(Route *route)
{
    Vec3 here = goal_of(route);
    if (!pick_next_point(route)) {
        bool closed = !route->backwards && vec_equal(here, route->first->points.items[0]);
        if (closed) {
            route->path = route->first;
            route->point = 0;
        } else {
            route->backwards = !route->backwards;
        }
        if (!pick_next_point(route))
            route->path = NULL; /* it has a single point */
    }
    route_rejoin(route, here, route->facing);
}

Route route_start(const PathDef *path, Vec3 position, int32_t facing)
{
    Route route = {.first = path, .path = path};
    route_rejoin(&route, position, facing);
    return route;
}

void route_rejoin(Route *route, Vec3 position, int32_t facing)
{
    Vec3 span = route->path ? vec_sub(goal_of(route), position) : (Vec3){0};
    route->from = position;
    route->span = span;
    route->length = vec_length(span);
    route->covered = 0;
    route->facing = span.x || span.z ? facing_towards(span.x, span.z) : facing;
}

Vec3 route_advance(Route *route, int32_t own_speed)
{
    int32_t left = route_speed(route, own_speed);
    for (int legs = 0; route->path && legs < MAX_LEGS_PER_FRAME; legs++) {
        if (left < route->length - route->covered) {
            route->covered += left;
            return vec_add(route->from,
                           vec_scale(route->span, (double)route->covered / route->length));
        }
        left -= route->length - route->covered;
        begin_next_leg(route);
    }
    return route->from;
}
