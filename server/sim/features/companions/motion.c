#include "server/sim/features/companions/motion.h"

#include "protocol/motion/angle.h"
#include "server/sim/features/companions/direction.h"
#include "server/sim/features/companions/measure.h"

enum { HOVER_PIXELS = 96, OWNERS_VELOCITY = -1, SHORTEST_BOUNCE_TICKS = 2 };

static void turn(Motion *motion, const CompanionDef *def, Side side)
{
    motion->direction = direction_for(def->direction_mode, side, motion->direction);
    motion->facing = side_facing(side);
}

static void face_as_owner(Motion *motion, const CompanionDef *def, const Player *owner)
{
    turn(motion, def, side_of_facing(owner->body.facing));
    motion->facing = owner->body.facing;
}

Motion motion_start(const CompanionDef *def, const Player *owner)
{
    Motion motion = {.position = owner->body.position, .direction = FIRST_DIRECTION};
    if (def->motion >= MOTION_STATIC)
        face_as_owner(&motion, def, owner);
    return motion;
}

static bool is_gliding(const Motion *motion)
{
    return motion->glide.ticks_gone < motion->glide.ticks;
}

static void begin_glide(Motion *motion, const MotionArgs *args, Vec3 to)
{
    int32_t speed = args->velocity >= 0 ? from_pixels(args->velocity) : WALK_SPEED;
    int32_t ticks = ticks_until(args->rate);
    if (speed == 0)
        return;
    if (args->velocity >= OWNERS_VELOCITY)
        ticks = (vec_length(vec_sub(to, motion->position)) - 1) / speed + 1;
    motion->glide = (Glide){motion->position, to, ticks > 0 ? ticks : 1, 0};
    motion->ticks_rested = 0;
}

static void advance_glide(Motion *motion)
{
    Glide *glide = &motion->glide;
    double share = (double)++glide->ticks_gone / glide->ticks;
    motion->position = vec_add(glide->from, vec_scale(vec_sub(glide->to, glide->from), share));
}

static Vec3 jitter(Vec3 point, double pixels, Random *random)
{
    if (pixels <= 0)
        return point;
    double x = (2 * random_fraction(random) - 1) * pixels;
    double y = (2 * random_fraction(random) - 1) * pixels;
    return vec_add(point, on_ground((Pixels){x, y}));
}

static bool is_beyond(Vec3 way, double pixels)
{
    int64_t length = from_pixels(pixels);
    return vec_length_squared(way) > length * length;
}

static void follow(Motion *motion, const MotionArgs *args, Vec3 point, bool may_move,
                   Random *random)
{
    if (!is_gliding(motion)) {
        Vec3 way = vec_sub(point, motion->position);
        if (motion->ticks_rested < ticks_until(args->pause))
            motion->ticks_rested++;
        else if (is_beyond(way, args->max))
            motion->position = point;
        else if (may_move && is_beyond(way, args->min))
            begin_glide(motion, args, jitter(point, args->jitter, random));
    }
    if (may_move && is_gliding(motion))
        advance_glide(motion);
}

/* Returns whether it is on its perch or on the way there. */
static bool perch(Motion *motion, const CompanionDef *def, const Player *owner, bool disturbed)
{
    const MotionArgs *args = &def->args;
    if (def->motion != MOTION_HOVER || args->perching_timeout < 0)
        return false;
    if (disturbed) {
        if (motion->perch == PERCH_APPROACHING)
            motion->glide = (Glide){0};
        motion->perch = PERCH_NONE;
        motion->ticks_still = 0;
    } else if (motion->perch == PERCH_NONE &&
               ++motion->ticks_still >= ticks_until(args->perching_timeout)) {
        motion->perch = PERCH_APPROACHING;
        begin_glide(motion, args, vec_add(owner->body.position, on_ground(args->perching_offset)));
    }
    if (motion->perch == PERCH_APPROACHING && is_gliding(motion))
        advance_glide(motion);
    if (motion->perch == PERCH_APPROACHING && !is_gliding(motion))
        motion->perch = PERCH_SITTING;
    return motion->perch != PERCH_NONE;
}

static void advance_cycle(Motion *motion, const CompanionDef *def)
{
    if (def->args.period <= 0)
        return;
    double period = exact_ticks(def->args.period);
    if (def->motion != MOTION_BOUNCE) {
        double laps = def->motion == MOTION_ORBIT ? 2 : 1;
        double cycle = motion->cycle + (period > 1 ? 1 / period : 1);
        motion->cycle = motion->perch == PERCH_SITTING ? 0 : cycle >= laps ? cycle - laps : cycle;
    } else if (motion->moving || motion->cycle > 0) {
        motion->cycle += 1 / (period > SHORTEST_BOUNCE_TICKS ? period : SHORTEST_BOUNCE_TICKS);
        if (motion->cycle >= 1)
            motion->cycle = 0;
    }
}

static void step_lerp(Motion *motion, const CompanionDef *def, const Player *owner,
                      bool owner_moved, const Anchor *anchor)
{
    const MotionArgs *args = &def->args;
    Vec3 before = motion->position;
    bool on_owner = anchor->mode == ANCHOR_OWNER;
    bool synced = args->move_sync_all || (args->move_sync && on_owner);
    if (!perch(motion, def, owner, owner_moved || !on_owner))
        follow(motion, args, anchor->point, owner_moved || !synced, &owner->session->random);
    motion->moving = !vec_equal(before, motion->position);

    Vec3 way = vec_sub(anchor->point, before);
    if (motion->perch == PERCH_SITTING)
        face_as_owner(motion, def, owner);
    else if (motion->moving && (way.x || way.z))
        turn(motion, def, side_of_way(def->direction_mode, way));
}

void motion_step(Motion *motion, const CompanionDef *def, const Player *owner, bool owner_moved,
                 const Anchor *anchor)
{
    if (def->motion < MOTION_STATIC) {
        step_lerp(motion, def, owner, owner_moved, anchor);
    } else {
        motion->position = anchor->point;
        motion->moving = owner_moved;
        face_as_owner(motion, def, owner);
    }
    advance_cycle(motion, def);
}

static double height_of(const Motion *motion, const CompanionDef *def)
{
    const MotionArgs *args = &def->args;
    const Glide *glide = &motion->glide;
    if (def->motion == MOTION_HOVER)
        return HOVER_PIXELS - args->magnitude * turn_sine(motion->cycle / 2);
    if (def->motion == MOTION_BOUNCE)
        return args->max_height * turn_sine(motion->cycle / 2);
    if (def->motion == MOTION_HOP && is_gliding(motion))
        return args->max_height * turn_sine(0.5 * glide->ticks_gone / glide->ticks);
    return def->motion == MOTION_ORBIT ? args->height : 0;
}

Vec3 motion_shown_at(const Motion *motion, const CompanionDef *def)
{
    Pixels aside = {0};
    if (def->motion == MOTION_ORBIT)
        aside = (Pixels){def->args.radius_x * turn_cosine(motion->cycle / 2),
                         def->args.radius_y * turn_sine(motion->cycle / 2)};
    if (def->motion == MOTION_RELATIVE)
        aside = def->args.offsets[side_of_facing(motion->facing)];
    Vec3 at = vec_add(motion->position, vec_add(on_ground(def->offset), on_ground(aside)));
    at.y += from_pixels(height_of(motion, def));
    return (Vec3){clamp_int(at.x, -MAX_COORDINATE, MAX_COORDINATE),
                  clamp_int(at.y, -MAX_COORDINATE, MAX_COORDINATE),
                  clamp_int(at.z, -MAX_COORDINATE, MAX_COORDINATE)};
}

const char *motion_clip_key(const Motion *motion, const CompanionDef *def)
{
    if (motion->perch == PERCH_SITTING)
        return "Perching";
    bool jumping = def->motion == MOTION_HOP
                       ? is_gliding(motion)
                       : def->motion == MOTION_BOUNCE && (motion->moving || motion->cycle > 0);
    return jumping ? "Jump" : NULL;
}
