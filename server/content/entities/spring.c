#include "server/content/entities/spring.h"

#include "server/content/entities/door.h"
#include "server/content/entities/reader.h"

enum { DEFAULT_ARC = 10 * UNIT, MAX_MULTIPLIER = 99 };

static int32_t clamp_multiplier(Node node, double written)
{
    double clamped = written < 1 ? 1 : written > MAX_MULTIPLIER ? MAX_MULTIPLIER : written;
    if (clamped != written)
        report_warning(node_origin(node), "a multiplier is from 1 to %d, so this one acts as %g",
                       MAX_MULTIPLIER, clamped);
    return round_to_int(clamped * MULTIPLIER_ONE);
}

/* A speed that is not above 1 stands for the jump speed of whatever is launched. */
static int32_t launch_speed(int32_t written)
{
    return written > UNIT_PER_SECOND ? written : 0;
}

static void add_spring(Placing placing, Spring spring)
{
    spring.position = placing.def->position;
    spring.from_above = placing.map->springs_only_from_above;
    PLACING_OWN(placing, SpringDef)->launch = spring;
    placing_add_collider(placing, COLLIDER_SPRING)->spring = spring;
}

static void warn_without_target(Node node)
{
    if (node_given(node))
        report_warning(node_origin(node), "this has no effect without \"jump_to\"");
}

static void read_spring(Placing placing)
{
    Node node = placing.node;
    Node height = node_get(node, "height");
    Node target = node_get(node, "jump_to");
    Node multiplier = node_get(node, "multiplier");
    bool falling_only = node_bool(node_get(node, "falling_only"), false);
    Spring spring = {
        .trigger = falling_only ? SPRING_WHEN_FALLING : SPRING_ON_TOUCH,
        .jump_to = node_given(target),
        .multiplier = MULTIPLIER_ONE,
    };
    if (spring.jump_to) {
        spring.target = placing_point(placing, target, placing.def->position);
        spring.arc = node_length(height, DEFAULT_ARC);
        spring.multiplier = clamp_multiplier(multiplier, node_real(multiplier, -1e9, 1e9, 1));
    } else {
        spring.speed = launch_speed(node_speed(height, 0));
        warn_without_target(multiplier);
        warn_without_target(node_get(node, "door"));
    }
    add_spring(placing, spring);
}

static SpringTrigger read_raw_trigger(Node node)
{
    int32_t written = node_int(node, INT32_MIN, INT32_MAX, 0);
    if (written == 0 || written == 1)
        return written ? SPRING_WHEN_FALLING : SPRING_ON_TOUCH;
    report_warning(node_origin(node), "this is neither 0 nor 1, so the spring never launches");
    return SPRING_NEVER;
}

static void read_raw_spring(Placing placing)
{
    Node node = placing.node;
    Node height = placing_vectordata(placing, 0);
    Node target = placing_vectordata(placing, 1);
    Node multiplier = placing_vectordata(placing, 2);
    int32_t length = node_vec(height, (Vec3){0}).x;
    Spring spring = {.multiplier = MULTIPLIER_ONE};
    spring.jump_to = node_int(placing_data(placing, 0), INT32_MIN, INT32_MAX, 0) == 1;
    spring.trigger = read_raw_trigger(placing_data(placing, 1));
    if (spring.jump_to) {
        if (!node_given(target))
            report_error(node_origin(node), "data[0] is 1, so vectordata[1] must give the target");
        spring.target = node_vec(target, placing.def->position);
        spring.arc = length;
        spring.multiplier =
            clamp_multiplier(multiplier, node_vec(multiplier, (Vec3){UNIT, 0, 0}).x / (double)UNIT);
    } else if (length > MAX_SPEED_UNITS * UNIT) {
        report_error(node_origin(height), "a launch speed is at most %d", MAX_SPEED_UNITS);
    } else {
        spring.speed = launch_speed(round_to_int(length / (double)FRAMES_PER_SECOND));
    }
    if (!node_given(node_get(node, "boxcol")) && !node_given(node_get(node, "size")))
        report_error(node_origin(node), "a JumpSpring needs \"boxcol\" or \"size\"");
    node_get(node, "animid"); /* its model, which is of no use here */
    add_spring(placing, spring);
}

static bool is_raw(Node node)
{
    return node_given(node_get(node, "objecttype"));
}

static void link_spring(Placing placing)
{
    SpringDef *spring = PLACING_OWN(placing, SpringDef);
    if (!spring->launch.jump_to)
        return;
    Node door = is_raw(placing.node) ? placing_data(placing, 2) : node_get(placing.node, "door");
    spring->door = placing_find(placing, door, &DOOR_READER);
}

/* A door takes whoever is outdoors into its inside, and anyone else out. */
static void check_spring(const Ground *ground, Node node, const EntityDef *def)
{
    const SpringDef *spring = as_spring(def);
    if (!spring->launch.jump_to)
        return;
    Node place = node_get(node, is_raw(node) ? "vectordata" : "jump_to");
    Vec3 target = spring->launch.target;
    if (!spring->door) {
        footing_check_player(ground, place, target, def->inside);
        return;
    }
    const DoorDef *door = as_door(&ground->map->entities.items[spring->door - FIRST_PLACED_ID]);
    bool sound = !insides_meet(def->inside, INSIDE_OUTDOORS) ||
                 footing_check_player(ground, place, target, door->to_inside);
    if (sound && def->inside != INSIDE_OUTDOORS)
        footing_check_player(ground, place, target, INSIDE_OUTDOORS);
}

const EntityReader SPRING_READER = {
    .name = "spring",
    .objecttype = "JumpSpring",
    .objecttype_number = 15,
    .size = {3 * UNIT / 2, UNIT, 3 * UNIT / 2},
    .read = read_spring,
    .read_raw = read_raw_spring,
    .link = link_spring,
    .check = check_spring,
};
