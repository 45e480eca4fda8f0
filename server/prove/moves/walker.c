#include "server/prove/moves/walker.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/platform.h"
#include "server/prove/moves/footing.h"

enum {
    AT_CORNER = UNIT / 8,
    LOOK_AHEAD = UNIT / 4,
    LEAST_HEADWAY = UNIT / 8,
    SIDESTEP = UNIT / 4,
    SIDESTEP_FRAMES = 4,
    STALL_FRAMES = 4, /* fewer than it takes to push a crate */
    MOST_PATHS = 6,
    STRETCH = 24 * UNIT, /* each, on the way to the goal, earns its path the whole effort */
    MOST_LEAPS = 24,     /* with no corner reached */
    FRAMES_BETWEEN_LOOKS = 10,
    PATIENCE_FOR_FIRE = 5 * FRAMES_PER_SECOND,
    PLATFORM_NEARBY = 4 * UNIT,
};

static bool has_path(const Walker *walker)
{
    return walker->corner < walker->path.count;
}

static Vec3 next_point(Walker *walker, Vec3 feet, Vec3 goal)
{
    while (has_path(walker) &&
           flat_distance(feet, walker->path.corners[walker->corner]) < AT_CORNER) {
        walker->corner++;
        walker->leaps = 0;
    }
    return has_path(walker) ? walker->path.corners[walker->corner] : goal;
}

static Vec3 point_towards(Vec3 from, Vec3 to, int32_t distance)
{
    Vec3 way = flat_way(from, to);
    return vec_add(from, vec_length(way) > distance ? vec_with_length(way, distance) : way);
}

static void leap(Walker *walker, const Sight *sight, Vec3 aim, bool jump, Command *command)
{
    walker->leaping = true;
    walker->leaps++;
    walker->aim = aim;
    walker->stalled = walker->waited = 0;
    *command = stick_towards(sight, sight->body->position, aim);
    command->buttons = jump ? BUTTON_JUMP : 0;
}

static bool leap_if_safe(Walker *walker, const Sight *sight, Vec3 point, Vec3 aim, bool jump,
                         Command *command)
{
    Vec3 feet = sight->body->position, landing;
    if (!footing_try_leap(sight, aim, jump, &landing))
        return false;
    /* Whoever is on a lift stays on it until the goal's floor comes. */
    if (walker->patience > 0 && point.y > feet.y && landing.y < feet.y - STEP_HEIGHT &&
        sight->space->terrain->has_platforms)
        return false;
    int32_t headway = flat_distance(feet, point) - flat_distance(landing, point);
    if (headway < (jump ? BODY_RADIUS : LEAST_HEADWAY))
        return false;
    leap(walker, sight, aim, jump, command);
    return true;
}

/* Tries the longest jump towards the point and then shorter ones, and stepping off. */
static bool find_leap(Walker *walker, const Sight *sight, Vec3 point, Command *command)
{
    Vec3 feet = sight->body->position;
    bool downwards = point.y < feet.y - STEP_HEIGHT;
    if (downwards && leap_if_safe(walker, sight, point, point, false, command))
        return true;
    int32_t length = footing_jump_length(sight);
    if (length && leap_if_safe(walker, sight, point, point, true, command))
        return true;
    for (int32_t quarters = 3; length && quarters > 1; quarters--)
        if (leap_if_safe(walker, sight, point, point_towards(feet, point, length * quarters / 4),
                         true, command))
            return true;
    return !downwards && leap_if_safe(walker, sight, point, point, false, command);
}

/* Gets past a corner that the body only just catches. */
static bool find_sidestep(Walker *walker, const Sight *sight, Vec3 point, Command *command)
{
    Vec3 feet = sight->body->position;
    Vec3 way = flat_way(feet, point);
    bool along_x = abs(way.x) > abs(way.z);
    int32_t forward = (along_x ? way.x : way.z) > 0 ? LOOK_AHEAD : -LOOK_AHEAD;
    Vec3 ahead = along_x ? (Vec3){forward, 0, 0} : (Vec3){0, 0, forward};
    if (flat_distance(feet, footing_slide(sight, feet, ahead).position) >= LOOK_AHEAD)
        return false;
    for (int32_t aside = -SIDESTEP; aside <= SIDESTEP; aside += 2 * SIDESTEP) {
        Vec3 beside =
            footing_slide(sight, feet, along_x ? (Vec3){0, 0, aside} : (Vec3){aside, 0, 0})
                .position;
        Vec3 past = footing_slide(sight, beside, ahead).position;
        if (flat_distance(beside, past) >= LOOK_AHEAD && footing_below(sight, &past, STEP_HEIGHT)) {
            leap(walker, sight, past, false, command);
            walker->sidesteps = SIDESTEP_FRAMES;
            return true;
        }
    }
    return false;
}

static bool passes_near(const Collider *platform, Vec3 feet)
{
    Vec3 size = vec_sub(platform->box.max, platform->box.min);
    int32_t margin = (size.x > size.z ? size.x : size.z) / 2 + PLATFORM_NEARBY;
    for (size_t i = 0; i < platform->route.count; i++) {
        Vec3 from = platform->route.items[i].to;
        Vec3 to = platform->route.items[(i + 1) % platform->route.count].to;
        if (flat_distance(point_towards(from, to, flat_distance(from, feet)), feet) < margin)
            return true;
    }
    return false;
}

/* For how many frames it is worth standing here, in the hope that the way will clear. */
static int32_t patience(const Sight *sight)
{
    const Terrain *terrain = sight->space->terrain;
    for (size_t i = 0; i < terrain->moving_count; i++)
        if (passes_near(&terrain->moving[i], sight->body->position))
            return legs_frames(terrain->moving[i].route) + FRAMES_PER_SECOND;
    Box around = box_standing(sight->body->position, (Vec3){2 * UNIT, BODY_HEIGHT, 2 * UNIT});
    SpaceQuery query = space_query(sight->space, around, sight->body->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (sight_is_passing_harm(sight, found))
            return PATIENCE_FOR_FIRE;
    return 0;
}

static bool find_path(Walker *walker, const Sight *sight, Vec3 goal, int32_t near)
{
    if (walker->paths_found++ >= MOST_PATHS)
        return false;
    int64_t stretches = 1 + flat_distance(sight->body->position, goal) / STRETCH;
    walker->stretches = stretches > walker->stretches ? stretches : walker->stretches;
    path_find(&walker->path, sight, goal, near + UNIT,
              clamp_int(walker->stretches * walker->effort, 0, MOST_PATH_EFFORT));
    walker->corner = walker->stalled = 0;
    /* One that could not get there from here would find no more by looking again, while
     * the rest of a path that was cut short is always worth finding. */
    if (walker->path.count && walker->path.count < MAX_CORNERS && !walker->path.arrives)
        walker->paths_found = MOST_PATHS;
    else if (walker->path.count == MAX_CORNERS && walker->path.arrives)
        walker->paths_found = 1;
    return has_path(walker);
}

static bool is_at_edge(const Sight *sight, Vec3 point)
{
    Vec3 feet = sight->body->position;
    Vec3 ahead = flat_way(feet, point_towards(feet, point, LOOK_AHEAD));
    feet = footing_slide(sight, feet, ahead).position;
    return !footing_below(sight, &feet, STEP_HEIGHT + STEEPEST_RAMP * LOOK_AHEAD);
}

static bool is_stalled(Walker *walker, Vec3 feet)
{
    if (flat_distance(feet, walker->landmark) > LEAST_HEADWAY) {
        walker->landmark = feet;
        walker->stalled = 0;
    }
    return ++walker->stalled > STALL_FRAMES;
}

static Walking overcome(Walker *walker, const Sight *sight, Vec3 goal, int32_t near,
                        Command *command)
{
    *command = (Command){0};
    if (walker->waited++ % FRAMES_BETWEEN_LOOKS)
        return WALKING;
    Vec3 point = next_point(walker, sight->body->position, goal);
    if (find_sidestep(walker, sight, point, command) || find_leap(walker, sight, point, command))
        return WALKING;
    if (walker->waited < patience(sight) && walker->patience > 0) {
        walker->patience -= FRAMES_BETWEEN_LOOKS;
        return WALKING;
    }
    walker->waited = 0;
    return find_path(walker, sight, goal, near) ? WALKING : WALK_STUCK;
}

/* Right above or below the goal will do only if there is no way to its floor. */
static bool has_arrived(Walker *walker, const Sight *sight, Vec3 goal, int32_t near)
{
    Vec3 feet = sight->body->position;
    if (flat_distance(feet, goal) > near)
        return false;
    if (abs(goal.y - feet.y) <= UNIT)
        return true;
    return !has_path(walker) && (walker->paths_found || !find_path(walker, sight, goal, 0));
}

Walking walker_step(Walker *walker, const Sight *sight, Vec3 goal, int32_t near, Command *command)
{
    const Body *body = sight->body;
    Vec3 feet = body->position;
    *command = (Command){0};
    if (!body->grounded) {
        /* A spring takes them beyond what was foreseen. */
        walker->leaping = walker->leaping && !body->spring_cooldown;
        *command = stick_towards(sight, feet,
                                 walker->leaping ? walker->aim : next_point(walker, feet, goal));
        return WALKING;
    }
    if (walker->sidesteps > 0) {
        walker->sidesteps--;
        *command = stick_towards(sight, feet, walker->aim);
        return WALKING;
    }
    walker->leaping = false;
    if (walker->leaps > MOST_LEAPS)
        return WALK_STUCK;
    if (has_arrived(walker, sight, goal, near))
        return WALK_ARRIVED;
    Vec3 point = next_point(walker, feet, goal);
    *command = stick_towards(sight, feet, point);
    bool at_edge = is_at_edge(sight, point);
    if (at_edge && walker->reckless)
        leap(walker, sight, point, !(body->buttons & BUTTON_JUMP), command);
    else if (at_edge || is_stalled(walker, feet))
        return overcome(walker, sight, goal, near, command);
    else
        walker->waited = 0;
    return WALKING;
}
