/* Springs. */
#include "server/content/entities/reader.h"

enum { DEFAULT_ARC = 10 * UNIT, MAX_MULTIPLIER = 99 };

static int32_t read_multiplier(Node node)
{
    double written = node_real(node, -1e9, 1e9, 1);
    double clamped = written < 1 ? 1 : written > MAX_MULTIPLIER ? MAX_MULTIPLIER : written;
    if (clamped != written)
        report_warning(node_origin(node), "a multiplier is from 1 to %d, so this one acts as %g",
                       MAX_MULTIPLIER, clamped);
    return round_to_int(clamped * MULTIPLIER_ONE);
}

static void read_spring(Placing placing)
{
    Node node = placing.node;
    EntityDef *entity = placing.def;
    Node height = node_get(node, "height");
    Node target = node_get(node, "jump_to");
    Node multiplier = node_get(node, "multiplier");
    bool falling_only = node_bool(node_get(node, "falling_only"), false);
    Spring spring = {
        .position = entity->position,
        .trigger = falling_only ? SPRING_WHEN_FALLING : SPRING_ON_TOUCH,
        .jump_to = node_given(target),
        .multiplier = MULTIPLIER_ONE,
    };
    if (spring.jump_to) {
        spring.target = node_vec(target, entity->position);
        spring.arc = node_length(height, DEFAULT_ARC);
        spring.multiplier = read_multiplier(multiplier);
    } else {
        int32_t speed = node_speed(height, 0);
        spring.speed = speed > UNIT_PER_SECOND ? speed : 0;
        if (node_given(multiplier))
            report_warning(node_origin(multiplier), "this has no effect without \"jump_to\"");
    }
    entity->spring = spring;
    placing_add_collider(placing, COLLIDER_SPRING)->spring = spring;
}

static void check_spring(const Ground *ground, Node node, const EntityDef *def)
{
    if (def->spring.jump_to)
        footing_check_player(ground, node_get(node, "jump_to"), def->spring.target, def->inside);
}

const EntityReader SPRING_READER = {
    .name = "spring",
    .type = PLACED_SPRING,
    .size = {3 * UNIT / 2, UNIT, 3 * UNIT / 2},
    .read = read_spring,
    .check = check_spring,
};
