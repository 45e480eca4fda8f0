#include "protocol/motion/platform.h"

/* A platform whose top is no higher than this above something's feet scoops it up. */
enum { SCOOP_HEIGHT = UNIT / 2 };

int32_t time_since(int32_t since, int64_t now)
{
    int32_t age = time_of(now - since);
    return age > TIME_MASK / 2 ? age - TIME_MASK - 1 : age;
}

int32_t legs_frames(Legs route)
{
    int32_t frames = route.items[0].frames;
    for (size_t i = 1; i < route.count; i++)
        frames += route.items[i].frames;
    return frames;
}

static int32_t part_way(int32_t from, int32_t to, int32_t done, int32_t whole)
{
    return from + (int32_t)(((int64_t)to - from) * done / whole);
}

Vec3 platform_position(const Collider *platform, int64_t time)
{
    Schedule schedule = platform->schedule;
    int32_t run = clamp_int(time_since(schedule.since, time), 0, schedule.frames);
    int32_t done = (schedule.phase + run) % legs_frames(platform->route);
    const Leg *leg = platform->route.items;
    Vec3 from = leg[platform->route.count - 1].to;
    for (; done >= leg->frames; leg++) {
        done -= leg->frames;
        from = leg->to;
    }
    return (Vec3){part_way(from.x, leg->to.x, done, leg->frames),
                  part_way(from.y, leg->to.y, done, leg->frames),
                  part_way(from.z, leg->to.z, done, leg->frames)};
}

static bool is_clear(Passage passage, Box box, int32_t inside)
{
    SpaceQuery query = space_query(passage.space, box, inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SOLID && found != passage.platform)
            return false;
    return true;
}

bool passage_carry(Passage passage, Hull hull, int32_t reach, Vec3 *feet)
{
    int32_t top = passage.before.max.y;
    if (feet->y < top || feet->y - top > reach)
        return false;
    Box under = box_standing(*feet, hull.size);
    under.max.y = feet->y;
    under.min.y = top - 1;
    if (!box_overlaps(under, passage.before))
        return false;
    under.min.y = top;
    if (feet->y > top && !is_clear(passage, under, hull.inside))
        return false;

    Vec3 motion = vec_sub(passage.platform->box.min, passage.before.min);
    if (feet->y > top)
        motion.y = 0;
    *feet = slide(passage.space, hull, *feet, motion).position;
    return true;
}

/* The way out through the face that has just reached the box. Zero if it was inside already. */
static Vec3 way_out(Box box, Box before, Box now)
{
    if (before.max.x <= box.min.x || before.min.x >= box.max.x)
        return (Vec3){.x = before.max.x <= box.min.x ? now.max.x - box.min.x
                                                     : now.min.x - box.max.x};
    if (before.max.z <= box.min.z || before.min.z >= box.max.z)
        return (Vec3){.z = before.max.z <= box.min.z ? now.max.z - box.min.z
                                                     : now.min.z - box.max.z};
    return (Vec3){.y = before.min.y >= box.max.y ? now.min.y - box.max.y : 0};
}

void passage_push(Passage passage, Hull hull, Vec3 *feet)
{
    Box box = box_standing(*feet, hull.size);
    Box now = passage.platform->box;
    if (!box_overlaps(box, now))
        return;
    Vec3 lift = {0, now.max.y - feet->y, 0};
    if (lift.y <= SCOOP_HEIGHT && slide(passage.space, hull, *feet, lift).position.y == now.max.y)
        feet->y = now.max.y;
    else
        *feet = slide(passage.space, hull, *feet, way_out(box, passage.before, now)).position;
}
