#include "server/prove/moves/acting.h"

#include "server/prove/moves/footing.h"
#include "server/prove/moves/going.h"

enum {
    LONGEST_THROW = 7 * UNIT,
    THROW_FRAMES = 70, /* until it is back with what it caught */
    MOST_BLOWS = 40,
    MOST_MISSES = 2,
    MOST_PUSHES = 30,
    PUSH_PATIENCE = 40,
};

static bool is_beside(const Turn *turn, const Thing *thing)
{
    return vec_closer_than(turn->sight.body->position, thing->position, thing->reach);
}

static int32_t half_width(const Thing *thing)
{
    Vec3 size = thing->def ? thing->def->size : (Vec3){0};
    return (size.x > size.z ? size.x : size.z) / 2;
}

bool act_reach_and_interact(Turn *turn)
{
    Thing thing;
    if (!turn_target(turn, &thing) || !thing.reach)
        return false;
    /* Close up, since the button goes to whatever is nearest. */
    go_to_target(turn, clamp_int(half_width(&thing) + 3 * UNIT / 4, 0, thing.reach * 3 / 4));
    return turn_goes_on(turn) && turn_target(turn, &thing) && is_beside(turn, &thing) &&
           turn_hold(turn, (Command){.buttons = BUTTON_INTERACT}, 1) &&
           turn_hold(turn, (Command){0}, 1);
}

void act_interact(Turn *turn)
{
    act_reach_and_interact(turn);
}

/* Gets as near as `range` if it can, and faces the target if that is then within `furthest`. */
static bool take_aim(Turn *turn, int32_t range, int32_t furthest, Thing *thing)
{
    if (!turn_wait_until_ready(turn) && !turn_goes_on(turn))
        return false;
    if (turn_target(turn, thing) &&
        flat_distance(turn->sight.body->position, thing->position) > range)
        go_to_target(turn, range);
    if (!turn_wait_until_ready(turn) || !turn_target(turn, thing))
        return false;
    Vec3 feet = turn->sight.body->position;
    Command stick = stick_towards(&turn->sight, feet, thing->position);
    return flat_distance(feet, thing->position) <= furthest &&
           turn_hold(turn, (Command){(int8_t)(stick.x / 4), (int8_t)(stick.z / 4), 0}, 1);
}

void act_throw(Turn *turn)
{
    Thing thing;
    int32_t range = 2 * UNIT + turn_roll(turn, LONGEST_THROW - 2 * UNIT);
    if (!take_aim(turn, range, LONGEST_THROW + 2 * UNIT, &thing))
        return;
    turn_hold(turn, (Command){.buttons = BUTTON_THROW}, 1);
    turn_hold(turn, (Command){0}, 1);
    if (!turn_roll(turn, 8)) /* makes it hover, for those who have learnt to */
        turn_hold(turn, (Command){.buttons = BUTTON_THROW}, THROW_FRAMES);
    turn_hold(turn, (Command){0}, THROW_FRAMES);
}

void act_fight(Turn *turn, Request blow, int32_t range)
{
    Thing thing;
    if (!turn_target(turn, &thing))
        return;
    range += half_width(&thing);
    for (int blows = 0, misses = 0; blows < MOST_BLOWS && misses < MOST_MISSES; blows++) {
        int32_t health = sight_health(&turn->sight, thing.id);
        if (!take_aim(turn, range, 2 * range, &thing) || !turn_ask(turn, blow))
            return;
        if (!turn_target(turn, &thing) || !turn_wait_until_ready(turn) || !health)
            return;
        misses = sight_health(&turn->sight, thing.id) < health ? 0 : misses + 1;
    }
}

void act_strike(Turn *turn)
{
    StrikeKind kind = (StrikeKind)(STRIKE_HORN + turn_roll(turn, STRIKE_ICE - STRIKE_HORN + 1));
    act_fight(turn, (Request){REQUEST_STRIKE, .strike = kind}, UNIT);
}

/* Pushes the crate that many units along x or z, from behind. Returns whether it got there. */
static bool push_along(Turn *turn, bool along_x, int32_t units)
{
    Thing crate;
    if (!units || !turn_target(turn, &crate))
        return !units;
    int32_t sign = units > 0 ? 1 : -1;
    int32_t x = along_x ? sign : 0, z = along_x ? 0 : sign;
    int32_t back = (along_x ? crate.def->size.x : crate.def->size.z) / 2 + BODY_RADIUS + UNIT / 4;
    if (!go_to_point(turn, vec_sub(crate.position, (Vec3){x * back, 0, z * back}), UNIT / 5))
        return false;
    Vec3 start = crate.position;
    Command lean = {(int8_t)(x * FULL_STICK), (int8_t)(z * FULL_STICK), 0};
    for (int still = 0; flat_distance(start, crate.position) < abs(units) * UNIT; still++) {
        Vec3 before = crate.position;
        /* The last push finishes by itself, and leaning on would start another. */
        bool leans = flat_distance(start, before) <= (abs(units) - 1) * UNIT;
        if (still > PUSH_PATIENCE || !turn_hold(turn, leans ? lean : (Command){0}, 1) ||
            !turn_target(turn, &crate))
            return false;
        still = vec_equal(before, crate.position) ? still : 0;
    }
    return true;
}

static bool crate_on(const Sight *sight, const Thing *plate)
{
    Thing thing;
    SpaceQuery query = space_query(sight->space, plate->def->box, plate->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (sight_thing(sight, found->entity, &thing) && thing.kind == ENTITY_CRATE)
            return true;
    return false;
}

/* The way to one of the map's free plates, or else a few units in any direction. */
static Vec3 choose_push(Turn *turn, const Thing *crate)
{
    int32_t units = turn_roll(turn, 2) ? UNIT : -UNIT;
    units *= 1 + turn_roll(turn, 4);
    Vec3 way = turn_roll(turn, 2) ? (Vec3){units, 0, 0} : (Vec3){0, 0, units};
    if (!turn_roll(turn, 4))
        return way;
    int32_t plates = 0;
    ARRAY_EACH (const int32_t, index, turn->map->puzzle_parts) {
        Thing plate;
        if (sight_thing(&turn->sight, FIRST_PLACED_ID + *index, &plate) &&
            plate.kind == ENTITY_PLATE && !crate_on(&turn->sight, &plate) &&
            !turn_roll(turn, ++plates))
            way = flat_way(crate->position, plate.position);
    }
    return way;
}

void act_push(Turn *turn)
{
    Thing crate;
    if (!turn_target(turn, &crate) || crate.kind != ENTITY_CRATE)
        return;
    Vec3 way = choose_push(turn, &crate);
    int32_t x = clamp_int(round_to_int((double)way.x / UNIT), -MOST_PUSHES, MOST_PUSHES);
    int32_t z = clamp_int(round_to_int((double)way.z / UNIT), -MOST_PUSHES, MOST_PUSHES);
    bool x_first = turn_roll(turn, 2);
    if (push_along(turn, x_first, x_first ? x : z))
        push_along(turn, !x_first, x_first ? z : x);
}
