#include "server/prove/moves/going.h"

#include "protocol/motion/angle.h"
#include "server/content/entities/platform.h"
#include "server/prove/moves/footing.h"
#include "server/prove/moves/walker.h"

enum {
    ON_THE_SPOT = UNIT / 5,
    LONGEST_BOUNCING = 4 * FRAMES_PER_SECOND,
    LONGEST_WAITING = 45 * FRAMES_PER_SECOND,
    MOST_INTERRUPTIONS = 3, /* by a text box or a respawn, in one walk */
    LONGEST_HANG = 40,      /* frames of rising straight up, to clear an overhang */
};

/* Most ways are short and many goals are out of reach, so a long look for a path is rare. */
static Walker new_walker(Turn *turn)
{
    int32_t luck = turn_roll(turn, 256);
    int32_t effort = luck == 0 ? MOST_PATH_EFFORT : luck < 16 ? 2000 : luck < 128 ? 300 : 80;
    bool reckless = !turn_roll(turn, 16);
    bool has_purpose = turn->move.kind != MOVE_ROAM && turn->move.kind != MOVE_CLIMB;
    bool patient = turn->move.kind == MOVE_RIDE || !turn_roll(turn, has_purpose ? 2 : 8);
    return (Walker){effort, reckless, .patience = patient ? LONGEST_WAITING : 0};
}

/* Where to stand so as to touch it, or to be on top of a platform. */
static Vec3 place_of(const Thing *thing, Vec3 feet)
{
    if (as_platform(thing->def))
        return vec_add(thing->position, (Vec3){0, thing->def->size.y, 0});
    if (!thing->def || !vec_equal(thing->position, thing->def->position))
        return thing->position;
    Box box = thing->def->box;
    return (Vec3){box.min.x + (box.max.x - box.min.x) / 2, clamp_int(feet.y, box.min.y, box.max.y),
                  box.min.z + (box.max.z - box.min.z) / 2};
}

/* Goes to `point`, or if that is NULL to the target, wherever it moves. */
static bool go(Turn *turn, const Vec3 *point, int32_t near)
{
    Walker walker = new_walker(turn);
    if (turn->sight.body->spring_cooldown && turn_roll(turn, 2))
        turn_hold(turn, (Command){0}, turn_roll(turn, LONGEST_HANG));
    for (int32_t aloft = 0, interruptions = 0;
         turn_wait_until_free(turn) && aloft < LONGEST_BOUNCING;) {
        const Body *body = turn->sight.body;
        Thing thing = {0};
        if (!point && !turn_target(turn, &thing))
            return false;
        Vec3 goal = point ? *point : place_of(&thing, body->position);
        Command command;
        Walking walking = walker_step(&walker, &turn->sight, goal, near, &command);
        if (walking != WALKING)
            return walking == WALK_ARRIVED;
        if (walker.path.arrives)
            turn_prolong(turn, 1); /* a way that is known to lead there is followed to its end */
        aloft = body->grounded ? 0 : aloft + 1;
        int32_t rise = body->rise;
        turn_hold(turn, command, 1);

        /* What to do with a launch is for the next move. */
        body = turn->sight.body;
        bool launched = body->mode == BODY_FLYING || (body->spring_cooldown && body->rise > rise);
        if (launched && thing.kind == ENTITY_SPRING &&
            (body->mode == BODY_FLYING || flat_distance(body->position, goal) < 2 * UNIT))
            return false;
        if (turn->sight.locked && ++interruptions > MOST_INTERRUPTIONS)
            return false;
    }
    return false;
}

bool go_to_point(Turn *turn, Vec3 point, int32_t near)
{
    return go(turn, &point, near);
}

bool go_to_target(Turn *turn, int32_t near)
{
    return go(turn, NULL, near);
}

static Vec3 along_target(const Turn *turn, int32_t length)
{
    return facing_vector((int32_t)((uint32_t)turn->move.target % FACINGS), length);
}

/* Looks ahead at a jump, and at every few frames of a walk. */
static bool is_safe(const Sight *sight, Command command, int32_t frame)
{
    enum { FRAMES_AHEAD = 4, DEEPEST_DROP = 100 * UNIT };
    Vec3 feet = sight->body->position;
    Vec3 way = {command.x * UNIT / FULL_STICK, 0, command.z * UNIT / FULL_STICK};
    if (command.buttons & BUTTON_JUMP)
        return footing_try_leap(sight, vec_add(feet, vec_scale(way, 100)), true, &feet);
    if (frame % FRAMES_AHEAD)
        return true;
    feet = footing_slide(sight, feet, vec_scale(way, 0.6)).position;
    return footing_below(sight, &feet, DEEPEST_DROP);
}

void go_wander(Turn *turn)
{
    static const uint8_t BUTTONS[] = {
        0, 0, 0, BUTTON_JUMP, BUTTON_JUMP, BUTTON_JUMP, BUTTON_INTERACT, BUTTON_THROW};
    Vec3 stick = along_target(turn, FULL_STICK);
    Command command = {(int8_t)stick.x, (int8_t)stick.z,
                       BUTTONS[turn_roll(turn, COUNT_OF(BUTTONS))]};
    /* Falling takes long and seldom leads anywhere. */
    bool careful = turn_roll(turn, 8);
    for (int32_t frame = 0; frame <= turn->move.frames; frame++) {
        if (careful && turn->sight.body->grounded && !is_safe(&turn->sight, command, frame))
            return;
        if (!turn_hold(turn, command, 1))
            return;
        command.buttons = 0;
    }
}

void go_roam(Turn *turn)
{
    Vec3 way =
        along_target(turn, clamp_int((int64_t)turn->move.frames * WALK_SPEED, 0, 100 * UNIT));
    go_to_point(turn, vec_add(turn->sight.body->position, way), UNIT);
}

/* Somewhere along a side of a box, within a few steps of the point that is nearest. */
static int32_t spot_between(Turn *turn, int32_t min, int32_t max, int32_t from)
{
    if (max - min < 2 * UNIT)
        return min + (max - min) / 2;
    int64_t spot = (int64_t)clamp_int(from, min, max) + turn_roll(turn, 6 * UNIT) - 3 * UNIT;
    return clamp_int(spot, min + BODY_RADIUS, max - BODY_RADIUS);
}

void go_climb(Turn *turn)
{
    const Terrain *terrain = turn->sight.space->terrain;
    if ((size_t)turn->move.target >= terrain->count)
        return;
    Box box = terrain->colliders[turn->move.target].box;
    Vec3 feet = turn->sight.body->position;
    int32_t x = spot_between(turn, box.min.x, box.max.x, feet.x);
    int32_t z = spot_between(turn, box.min.z, box.max.z, feet.z);
    go_to_point(turn, (Vec3){x, box.max.y, z}, ON_THE_SPOT);
}

void go_touch(Turn *turn)
{
    Thing thing;
    if (!go_to_target(turn, ON_THE_SPOT) || !turn_target(turn, &thing))
        return;
    Vec3 feet = turn->sight.body->position;
    /* It hangs overhead, or is a spring that acts only on what falls onto it. */
    if (place_of(&thing, feet).y > feet.y + STEP_HEIGHT || thing.kind == ENTITY_SPRING) {
        turn_hold(turn, (Command){.buttons = BUTTON_JUMP}, 1);
        for (int frame = 0; frame < LONGEST_BOUNCING && !turn->sight.body->grounded &&
                            !turn->sight.body->spring_cooldown;
             frame++)
            turn_hold(turn, (Command){0}, 1);
    }
}

void go_ride(Turn *turn)
{
    if (go_to_target(turn, BODY_RADIUS))
        turn_hold(turn, (Command){0}, turn->move.frames);
}

/* The next entity of the same type after `id`, going round, or `id` itself if it is alone. */
static int32_t next_alike(const Sight *sight, const Thing *like, int32_t id)
{
    int32_t count = sight->id_end - FIRST_PLACED_ID;
    for (int32_t step = 1; like->def && step < count; step++) {
        Thing thing;
        int32_t other = FIRST_PLACED_ID + (id - FIRST_PLACED_ID + step) % count;
        if (other != like->id && sight_thing(sight, other, &thing) && thing.def &&
            thing.def->type == like->def->type)
            return other;
    }
    return id;
}

/* Returns whether that player has further to go. */
static bool steer_partner(Turn *turn, int seat, Walker *walker, int32_t target)
{
    Sight sight = sight_of(turn->play->session, seat);
    Thing thing;
    if (sight.map != turn->map || sight.wait == WAIT_CHOICE || !sight_thing(&sight, target, &thing))
        return false;
    if (sight.locked)
        return true;
    return !(thing.kind == ENTITY_SPRING && sight.body->spring_cooldown) &&
           walker_step(walker, &sight, place_of(&thing, sight.body->position), ON_THE_SPOT,
                       &turn->commands[seat]) == WALKING;
}

void go_together(Turn *turn)
{
    enum { LONGEST_MUSTER = 20 * FRAMES_PER_SECOND, MOST_SKIPPED = 4 };
    Thing first;
    if (!turn_target(turn, &first))
        return;
    Walker walkers[MAX_SEATS];
    int32_t targets[MAX_SEATS], target = first.id;
    bool spreads = turn->move.kind == MOVE_SPREAD;
    int32_t skip = spreads && turn_roll(turn, 2) ? turn_roll(turn, MOST_SKIPPED) : 0;
    while (skip--)
        target = next_alike(&turn->sight, &first, target);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        bool leads = seat == turn->move.seat;
        if (spreads && !leads && (turn->sight.here & seat_bit(seat)))
            target = next_alike(&turn->sight, &first, target);
        walkers[seat] = new_walker(turn);
        targets[seat] = leads ? first.id : target;
    }
    for (SeatSet going = turn->sight.here; going && turn->frames < LONGEST_MUSTER;) {
        for (int seat = 0; seat < MAX_SEATS; seat++)
            if ((going & seat_bit(seat)) &&
                !steer_partner(turn, seat, &walkers[seat], targets[seat]))
                going &= ~seat_bit(seat);
        turn_step(turn, NULL);
    }
}
