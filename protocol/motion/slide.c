#include "protocol/motion/slide.h"

#include <stdlib.h>

enum { NEARBY_CAPACITY = 16 };

typedef enum Axis { AXIS_X, AXIS_Y, AXIS_Z } Axis;

/* The solids that a whole move could touch, found with one query of the index. */
typedef struct Nearby {
    Vec3 hull_size;
    const Box *solids[NEARBY_CAPACITY];
    size_t count;
    SpaceQuery rest; /* continues past `solids` in the rare place that has more */
} Nearby;

static int32_t *along(Vec3 *v, Axis axis)
{
    return axis == AXIS_X ? &v->x : axis == AXIS_Y ? &v->y : &v->z;
}

/* Reaches one subunit further than `distance`, to find what the box would end up touching. */
static inline Box stretched(Box box, Axis axis, int32_t distance)
{
    if (distance > 0)
        *along(&box.max, axis) += distance + 1;
    else if (distance < 0)
        *along(&box.min, axis) += distance - 1;
    return box;
}

static const Box *next_solid(SpaceQuery *query)
{
    for (const Collider *found; (found = space_next(query));) {
        if (found->kind == COLLIDER_SOLID)
            return &found->box;
    }
    return NULL;
}

static void find_nearby(Nearby *nearby, const Space *space, Hull hull, Vec3 feet, Vec3 motion)
{
    Box reach = stretched(box_standing(feet, hull.size), AXIS_Y, hull.step_height);
    reach = stretched(reach, AXIS_X, motion.x);
    reach = stretched(reach, AXIS_Y, motion.y);
    reach = stretched(reach, AXIS_Z, motion.z);

    nearby->hull_size = hull.size;
    nearby->count = 0;
    nearby->rest = space_query(space, reach, hull.inside);
    for (const Box *solid; nearby->count < NEARBY_CAPACITY && (solid = next_solid(&nearby->rest));)
        nearby->solids[nearby->count++] = solid;
}

/* The lesser of `room` and the gap to `solid`, if that lies in the hull's way. */
static inline int32_t room_before(Box solid, Box hull, Axis axis, int32_t distance, int32_t room)
{
    if (!box_overlaps(solid, stretched(hull, axis, distance)))
        return room;
    int32_t gap = distance > 0 ? *along(&solid.min, axis) - *along(&hull.max, axis)
                               : *along(&hull.min, axis) - *along(&solid.max, axis);
    return gap >= 0 && gap < room ? gap : room;
}

/* Moves `feet` up to `distance` along one axis. Returns whether it ends against a solid. */
static inline bool advance(const Nearby *nearby, Vec3 *feet, Axis axis, int32_t distance)
{
    if (distance == 0)
        return false;

    Box hull = box_standing(*feet, nearby->hull_size);
    int32_t room = INT32_MAX;
    for (size_t i = 0; i < nearby->count; i++)
        room = room_before(*nearby->solids[i], hull, axis, distance, room);
    if (nearby->count == NEARBY_CAPACITY) {
        SpaceQuery rest = nearby->rest;
        for (const Box *solid; (solid = next_solid(&rest));)
            room = room_before(*solid, hull, axis, distance, room);
    }
    *along(feet, axis) += clamp_int(distance, -room, room);
    return room <= abs(distance);
}

static Slide cross(const Nearby *nearby, Vec3 feet, Vec3 motion)
{
    Slide result = {.position = feet};
    result.hit_x = advance(nearby, &result.position, AXIS_X, motion.x);
    result.hit_z = advance(nearby, &result.position, AXIS_Z, motion.z);
    return result;
}

/* Rises by a step or as far as the ceiling allows, crosses, and settles onto what is there. */
static Slide cross_lifted(const Nearby *nearby, Vec3 feet, Vec3 motion, int32_t step_height)
{
    Vec3 lifted = feet;
    advance(nearby, &lifted, AXIS_Y, step_height);
    Slide result = cross(nearby, lifted, motion);
    advance(nearby, &result.position, AXIS_Y, feet.y - lifted.y);
    return result;
}

static int32_t ground_covered(Vec3 from, Vec3 to)
{
    return abs(to.x - from.x) + abs(to.z - from.z);
}

static int32_t within_world(int64_t coordinate)
{
    return clamp_int(coordinate, -MAX_COORDINATE, MAX_COORDINATE);
}

Slide slide(const Space *space, Hull hull, Vec3 feet, Vec3 motion)
{
    Vec3 goal = {within_world((int64_t)feet.x + motion.x), within_world((int64_t)feet.y + motion.y),
                 within_world((int64_t)feet.z + motion.z)};
    motion = vec_sub(goal, feet);

    Nearby nearby;
    find_nearby(&nearby, space, hull, feet, motion);

    Slide result = cross(&nearby, feet, motion);
    if ((result.hit_x || result.hit_z) && hull.step_height > 0) {
        Slide stepped = cross_lifted(&nearby, feet, motion, hull.step_height);
        if (ground_covered(feet, stepped.position) > ground_covered(feet, result.position))
            result = stepped;
    }

    bool hit = advance(&nearby, &result.position, AXIS_Y, motion.y);
    result.hit_floor = hit && motion.y < 0;
    result.hit_ceiling = hit && motion.y > 0;
    result.position.y = within_world(result.position.y);
    return result;
}
