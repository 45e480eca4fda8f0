#include "server/sim/core/strike.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"

/* The grid knows entities by their feet. One without a collider is hit at most this far from them.
 */
enum { GRID_MARGIN = 4 * UNIT };

enum { STRIKE_DISTANCE = UNIT, STRIKE_WIDTH = 3 * UNIT / 2 };

static void add_target(EntityArray *targets, Entity *entity)
{
    if (!entity || !entity->behaviour->strike)
        return;
    ARRAY_EACH (Entity *, known, *targets)
        if (*known == entity)
            return;
    ARRAY_PUSH(*targets, entity);
}

static void find_by_collider(Map *map, Box box, int32_t inside, EntityArray *targets)
{
    SpaceQuery query = space_query(&map->space, box, inside);
    for (const Collider *found; (found = space_next(&query));)
        add_target(targets, map_entity(map, found->entity));
}

static void find_by_grid(Map *map, Box box, int32_t inside, EntityArray *targets)
{
    Vec3 half = vec_scale(vec_sub(box.max, box.min), 0.5);
    const EntityArray *near = map_near_level(map, vec_add(box.min, half),
                                             vec_length(half) + GRID_MARGIN, half.y + GRID_MARGIN);
    ARRAY_EACH (Entity *const, found, *near) {
        Entity *entity = *found;
        if (insides_meet(entity->inside, inside) &&
            box_overlaps(box, box_standing(entity->position, entity_info(entity).size)))
            add_target(targets, entity);
    }
}

static bool strike_targets(Map *map, Box box, int32_t inside, Strike strike, bool only_one)
{
    /* Listed first, because a hit may move or remove entities. */
    EntityArray targets = {0};
    find_by_collider(map, box, inside, &targets);
    find_by_grid(map, box, inside, &targets);
    bool turned_back = false;
    ARRAY_EACH (Entity *, target, targets)
        if (!(only_one && turned_back) && entity_exists(*target) &&
            (*target)->behaviour->strike(*target, strike))
            turned_back = true;
    ARRAY_FREE(targets);
    return turned_back;
}

bool strike_box(Map *map, Box box, int32_t inside, Strike strike)
{
    return strike_targets(map, box, inside, strike, false);
}

bool strike_first(Map *map, Box box, int32_t inside, Strike strike)
{
    return strike_targets(map, box, inside, strike, true);
}

/* It goes only as far as the body itself could, so that no blow lands through a wall. */
Box strike_reach(const Player *player)
{
    const Body *body = &player->body;
    Hull hull = {{2 * BODY_RADIUS, BODY_HEIGHT, 2 * BODY_RADIUS}, STEP_HEIGHT, body->inside};
    Vec3 ahead = facing_vector(body->facing, STRIKE_DISTANCE);
    Vec3 centre = slide(&player->map->space, hull, body->position, ahead).position;
    return box_standing(centre, (Vec3){STRIKE_WIDTH, BODY_HEIGHT, STRIKE_WIDTH});
}
