#include "protocol/motion/body.h"

#include <stdlib.h>

#include "protocol/motion/angle.h"
#include "protocol/motion/platform.h"

enum {
    STRIDE_PERCENT = 120,
    STEADY_STICK = FULL_STICK / 10, /* a stick that moved no further than this keeps the stride */

    JUMP_COOLDOWN = 30,
    GRACE_FRAMES = 3,
    LONG_AIRBORNE = 20, /* where air_frames stops counting, and what a launch sets it to */

    /* At a multiplier of 1 a flight reaches its target after half of FLIGHT_SPAN frames, and
     * frees the body FLIGHT_CUT frames before the span is over. */
    FLIGHT_SPAN = 65,
    FLIGHT_CUT = 10,
    FLIGHT_START_HEIGHT = 3 * UNIT / 4,
    LEAST_MULTIPLIER = MULTIPLIER_ONE / 10,
    GREATEST_MULTIPLIER = 99 * MULTIPLIER_ONE,

    GUIDED_SPARE_FRAMES = FRAMES_PER_SECOND,
    LONGEST_GUIDED_WALK = 60 * FRAMES_PER_SECOND,
};

static Hull hull_of(const Body *body)
{
    return (Hull){.size = {2 * BODY_RADIUS, BODY_HEIGHT, 2 * BODY_RADIUS},
                  .step_height = body->grounded ? STEP_HEIGHT : 0,
                  .inside = body->inside};
}

static int32_t walk_speed(const Space *space)
{
    return space->gait.walk_speed ? space->gait.walk_speed : WALK_SPEED;
}

static int32_t jump_speed(const Space *space)
{
    return space->gait.jump_speed ? space->gait.jump_speed : JUMP_SPEED;
}

static void face(Body *body, Vec3 direction)
{
    if (direction.x != 0 || direction.z != 0)
        body->facing = facing_towards(direction.x, direction.z);
}

static void set_mode(Body *body, BodyMode mode)
{
    body->mode = (int32_t)mode;
    body->clock = body->arc = body->multiplier = 0;
    body->from = body->to = (Vec3){0};
}

static void launch(Body *body, int32_t speed)
{
    body->rise = speed;
    body->grounded = false;
    body->air_frames = LONG_AIRBORNE;
    body->jump_cooldown = JUMP_COOLDOWN;
}

static int32_t rise_after_gravity(int32_t rise)
{
    return rise < GRAVITY - FASTEST_FALL ? -FASTEST_FALL : rise - GRAVITY;
}

static bool is_on_ramp(const Body *body, Vec3 feet, const Space *space)
{
    Box sole = box_standing(feet, (Vec3){2 * BODY_RADIUS, 0, 2 * BODY_RADIUS});
    sole.min.y--;
    SpaceQuery query = space_query(space, sole, body->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->ramp)
            return true;
    return false;
}

/* A body that walks down a ramp, or onto the top of one, would otherwise bound down it. */
static void keep_to_ramp(const Body *body, Slide *moved, const Space *space)
{
    Vec3 way = vec_sub(moved->position, body->position);
    int32_t drop = STEP_HEIGHT + STEEPEST_RAMP * (abs(way.x) + abs(way.z));
    Slide down = slide(space, hull_of(body), moved->position, (Vec3){0, -drop, 0});
    if (down.hit_floor &&
        (is_on_ramp(body, body->position, space) || is_on_ramp(body, down.position, space)))
        *moved = down;
}

/* Moves by `walk` and by the mean of the frame's first and last vertical speeds, which follows
 * the true parabola exactly. Returns whether the body landed. */
static bool move(Body *body, Vec3 walk, const Space *space)
{
    int32_t rise = rise_after_gravity(body->rise);
    walk.y = (int32_t)(((int64_t)body->rise + rise) / 2);
    Slide moved = slide(space, hull_of(body), body->position, walk);
    if (!moved.hit_floor && body->grounded && space->terrain->has_ramps)
        keep_to_ramp(body, &moved, space);
    bool landed = moved.hit_floor && !body->grounded;

    body->position = moved.position;
    body->rise = moved.hit_floor || moved.hit_ceiling ? 0 : rise;
    body->grounded = moved.hit_floor;
    if (body->grounded)
        body->air_frames = 0;
    else if (body->air_frames < LONG_AIRBORNE)
        body->air_frames++;
    if (rise < 0)
        body->spring_cooldown = false;
    return landed;
}

bool spring_triggers(const Spring *spring, Vec3 feet, bool grounded, int32_t rise)
{
    if (spring->from_above && feet.y <= spring->position.y)
        return false;
    return spring->trigger == SPRING_ON_TOUCH ||
           (spring->trigger == SPRING_WHEN_FALLING && !grounded && rise < 0);
}

static const Collider *find_spring(const Body *body, bool grounded, int32_t rise,
                                   const Space *space)
{
    SpaceQuery query = space_query(space, body_box(body), body->inside);
    for (const Collider *found; (found = space_next(&query));) {
        if (found->kind == COLLIDER_SPRING &&
            spring_triggers(&found->spring, body->position, grounded, rise))
            return found;
    }
    return NULL;
}

static void ride_spring(Body *body, const Spring *spring, const Space *space)
{
    if (spring->jump_to) {
        body->position = vec_add(spring->position, (Vec3){0, FLIGHT_START_HEIGHT, 0});
        body_fly_to(body, spring->target, spring->arc,
                    clamp_int(spring->multiplier, MULTIPLIER_ONE, GREATEST_MULTIPLIER));
    } else {
        launch(body, spring->speed > 0 ? spring->speed : jump_speed(space));
        body->spring_cooldown = true;
    }
}

static bool can_jump(const Body *body)
{
    return body->grounded || (body->air_frames < GRACE_FRAMES && body->jump_cooldown == 0);
}

static Vec3 walk_of(const Body *body, Vec3 stick, const Space *space)
{
    Vec3 previous = {body->stick_x, 0, body->stick_z};
    bool striding = body->grounded && body->jump_cooldown == 0 &&
                    vec_closer_than(stick, previous, STEADY_STICK + 1);
    int32_t speed = striding ? walk_speed(space) * STRIDE_PERCENT / 100 : walk_speed(space);
    if (vec_length_squared(stick) > (int64_t)FULL_STICK * FULL_STICK)
        return vec_with_length(stick, speed);
    return (Vec3){stick.x * speed / FULL_STICK, 0, stick.z * speed / FULL_STICK};
}

static void step_steered(Body *body, Command command, const Space *space, BodyStep *step)
{
    Vec3 walk = {0};
    if (!body->locks) {
        step->jumped = (step->pressed & BUTTON_JUMP) && !space->gait.no_jump && can_jump(body);
        if (step->jumped)
            launch(body, jump_speed(space));
        Vec3 stick = {command.x, 0, command.z};
        face(body, stick);
        walk = walk_of(body, stick, space);
    }

    /* Springs judge the body as it came in: a fall can cross a thin one and land in one frame. */
    bool grounded = body->grounded;
    int32_t rise = rise_after_gravity(body->rise);
    step->landed = move(body, walk, space);
    if (body->locks & ~LOCK_ACTION || !space->terrain->has_springs)
        return;
    step->spring = find_spring(body, grounded, rise, space);
    if (step->spring) {
        step->landed = false;
        step->sprung_at = body->position;
        ride_spring(body, &step->spring->spring, space);
    }
}

/* The quadratic Bezier at `done` / `whole`. Coordinates in the world keep it within 64 bits. */
static int32_t bezier(int64_t from, int64_t control, int64_t to, int64_t done, int64_t whole)
{
    int64_t left = whole - done;
    return (int32_t)((left * left * from + 2 * left * done * control + done * done * to) /
                     (whole * whole));
}

static Vec3 flight_position(const Body *body)
{
    Vec3 from = body->from;
    Vec3 to = body->to;
    Vec3 control = vec_scale(vec_add(from, to), 0.5);
    /* An arc that is not positive is the control point's own height, not an offset. */
    control.y = clamp_int(body->arc > 0 ? (int64_t)control.y + body->arc : body->arc,
                          -MAX_COORDINATE, MAX_COORDINATE);

    int32_t whole = FLIGHT_SPAN * MULTIPLIER_ONE;
    int32_t done = clamp_int(2 * (int64_t)body->clock * body->multiplier, 0, whole);
    return (Vec3){bezier(from.x, control.x, to.x, done, whole),
                  bezier(from.y, control.y, to.y, done, whole),
                  bezier(from.z, control.z, to.z, done, whole)};
}

static void step_flying(Body *body, const Space *space, BodyStep *step)
{
    body->clock++;
    step->arrived = ((int64_t)body->clock + FLIGHT_CUT) * body->multiplier >=
                    (int64_t)FLIGHT_SPAN * MULTIPLIER_ONE;
    if (step->arrived) {
        body_place(body, body->to, space);
        step->landed = body->grounded;
    } else {
        body->position = flight_position(body);
    }
}

static Vec3 way_left(const Body *body)
{
    return (Vec3){body->to.x - body->position.x, 0, body->to.z - body->position.z};
}

static void step_guided(Body *body, const Space *space, BodyStep *step)
{
    Vec3 way = way_left(body);
    face(body, way);
    Vec3 walk = vec_length(way) > WALK_SPEED ? vec_with_length(way, WALK_SPEED) : way;
    step->landed = move(body, walk, space);

    if (vec_equal(way_left(body), (Vec3){0}))
        set_mode(body, BODY_STEERED);
    else if (--body->clock <= 0)
        body_place(body, body->to, space);
    step->arrived = body->mode == BODY_STEERED;
}

static BodyStep step_in(Body *body, Command command, const Space *space)
{
    BodyStep step = {.pressed = (uint8_t)(command.buttons & ~body->buttons)};
    bool just_sprung = body->spring_cooldown && body->jump_cooldown == JUMP_COOLDOWN;
    if (body->jump_cooldown > 0)
        body->jump_cooldown--;

    if (body->mode == BODY_FLYING)
        step_flying(body, space, &step);
    else if (body->mode == BODY_GUIDED)
        step_guided(body, space, &step);
    else
        step_steered(body, command, space, &step);

    /* A straight spring launches on every frame of contact, but that is all one launch. */
    if (step.spring && just_sprung && !step.spring->spring.jump_to)
        step.spring = NULL;

    body->stick_x = (int32_t)command.x;
    body->stick_z = (int32_t)command.z;
    body->buttons = command.buttons;
    return step;
}

/* Lets a frame pass for the platforms, and returns the space that results, which uses `moving`. */
static Space pass_time(Body *body, const Space *space, Collider moving[MAX_MOVING_SOLIDS])
{
    Space now = *space;
    now.moving = moving;
    int32_t earlier = body->time;
    body->time = time_of(earlier + 1);
    size_t count = space->terrain->moving_count;
    for (size_t i = 0; i < count; i++) {
        moving[i] = (space->moving ? space->moving : space->terrain->moving)[i];
        if (moving[i].route.count)
            collider_stand_at(&moving[i], platform_position(&moving[i], body->time));
    }

    bool carried = false;
    for (size_t i = 0; i < count && body->mode != BODY_FLYING; i++) {
        const Collider *platform = &moving[i];
        if (!platform->route.count || !space_has(space, platform, body->inside))
            continue;
        Vec3 size = vec_sub(platform->box.max, platform->box.min);
        Passage passage = {&now, platform,
                           box_standing(platform_position(platform, earlier), size)};
        carried = carried || passage_carry(passage, hull_of(body), body->grounded ? 0 : AIR_REACH,
                                           &body->position);
        passage_push(passage, hull_of(body), &body->position);
    }
    return now;
}

static BodyStep step_among_platforms(Body *body, Command command, const Space *space)
{
    Collider moving[MAX_MOVING_SOLIDS];
    Space now = pass_time(body, space, moving);
    return step_in(body, command, &now);
}

BodyStep body_step(Body *body, Command command, const Space *space)
{
    return space->terrain->has_platforms ? step_among_platforms(body, command, space)
                                         : step_in(body, command, space);
}

void body_set_time(Body *body, int64_t frame, const Space *space)
{
    Collider moving[MAX_MOVING_SOLIDS];
    int32_t behind = time_since(body->time, frame);
    for (int32_t left = behind <= FRAMES_PER_SECOND ? behind : 0; left > 0; left--)
        pass_time(body, space, moving);
    body->time = time_of(frame);
}

void body_place(Body *body, Vec3 position, const Space *space)
{
    Slide probe = slide(space, hull_of(body), position, (Vec3){0, -1, 0});
    set_mode(body, BODY_STEERED);
    body->position = position;
    body->grounded = probe.hit_floor && probe.position.y == position.y;
    body->air_frames = body->grounded ? 0 : LONG_AIRBORNE;
    body->rise = body->jump_cooldown = body->spring_cooldown = 0;
}

void body_fly_to(Body *body, Vec3 target, int32_t arc, int32_t multiplier)
{
    set_mode(body, BODY_FLYING);
    body->from = body->position;
    body->to = target;
    body->arc = arc;
    body->multiplier = clamp_int(multiplier, LEAST_MULTIPLIER, GREATEST_MULTIPLIER);
    launch(body, 0);
    body->spring_cooldown = false;
    face(body, way_left(body));
}

void body_walk_to(Body *body, Vec3 target)
{
    set_mode(body, BODY_GUIDED);
    body->to = target;
    /* Twice the straight walk's time leaves room for sliding along a wall. */
    body->clock = clamp_int(2 * (vec_length(way_left(body)) / WALK_SPEED) + GUIDED_SPARE_FRAMES, 0,
                            LONGEST_GUIDED_WALK);
}
