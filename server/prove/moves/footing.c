#include "server/prove/moves/footing.h"

#include "protocol/motion/angle.h"

enum { LONGEST_LEAP_FRAMES = 150, FRAMES_TO_STEP_OFF = 12 };

static const Vec3 BODY_SIZE = {2 * BODY_RADIUS, BODY_HEIGHT, 2 * BODY_RADIUS};

static int32_t walk_speed(const Sight *sight)
{
    return sight->space->gait.walk_speed ? sight->space->gait.walk_speed : WALK_SPEED;
}

static int64_t jump_speed(const Sight *sight)
{
    Gait gait = sight->space->gait;
    return gait.no_jump ? 0 : gait.jump_speed ? gait.jump_speed : JUMP_SPEED;
}

int32_t flat_distance(Vec3 from, Vec3 to)
{
    return vec_length(flat_way(from, to));
}

Command stick_towards(const Sight *sight, Vec3 from, Vec3 to)
{
    Vec3 way = flat_way(from, to);
    int64_t length = vec_length(way);
    if (length < walk_speed(sight))
        length = walk_speed(sight);
    return (Command){(int8_t)((int64_t)way.x * FULL_STICK / length),
                     (int8_t)((int64_t)way.z * FULL_STICK / length), 0};
}

Slide footing_slide(const Sight *sight, Vec3 feet, Vec3 motion)
{
    return slide(sight->space, (Hull){BODY_SIZE, STEP_HEIGHT, sight->body->inside}, feet, motion);
}

int32_t footing_jump_height(const Sight *sight)
{
    return (int32_t)(jump_speed(sight) * jump_speed(sight) / GRAVITY / 2);
}

int32_t footing_jump_length(const Sight *sight)
{
    return (int32_t)(2 * jump_speed(sight) * walk_speed(sight) / GRAVITY);
}

static bool is_harmful(const Sight *sight, Box box)
{
    if (!sight->map->has_sensors)
        return false;
    SpaceQuery query = space_query(sight->space, box, sight->body->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SENSOR && sight_is_harmful(sight, found))
            return true;
    return false;
}

bool footing_below(const Sight *sight, Vec3 *feet, int32_t depth)
{
    Box passed = box_standing(*feet, BODY_SIZE);
    Slide down = footing_slide(sight, *feet, (Vec3){0, -depth, 0});
    *feet = down.position;
    passed.min.y = feet->y;
    return down.hit_floor && !is_harmful(sight, passed);
}

bool footing_try_leap(const Sight *sight, Vec3 aim, bool jump, Vec3 *landing)
{
    Body body = *sight->body;
    body.locks = body.buttons = 0;
    for (int frame = 0; frame < LONGEST_LEAP_FRAMES; frame++) {
        Command command = stick_towards(sight, body.position, aim);
        command.buttons = jump && frame == 0 ? BUTTON_JUMP : 0;
        BodyStep step = body_step(&body, command, sight->space);
        if (body.position.y < sight->map->y_limit || is_harmful(sight, body_box(&body)))
            return false;
        *landing = body.position;
        if (step.landed || step.spring || (body.grounded && frame >= FRAMES_TO_STEP_OFF))
            return true;
    }
    return false;
}
