#include "server/content/entities/platform.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/body.h"
#include "protocol/motion/platform.h"
#include "server/content/entities/reader.h"
#include "server/content/script/reading.h"

enum { MAX_STOPS = MAX_LEGS / 4, WIDEST = 100 * UNIT };

/* Its own position is the first. */
typedef struct Stops {
    Vec3 items[MAX_STOPS];
    size_t count;
} Stops;

static Stops read_stops(Placing placing)
{
    Stops stops = {{placing.def->position}, 1};
    Node to = node_get(placing.node, "to"), path = node_get(placing.node, "path");
    size_t count = node_count(path, MAX_STOPS - 1);
    for (size_t i = 0; i < count; i++)
        stops.items[stops.count++] = placing_point(placing, node_at(path, i), (Vec3){0});
    if (node_given(to) == (count > 0))
        report_error(node_origin(placing.node),
                     "a platform has either \"to\", a position, or \"path\", a list of them");
    else if (node_given(to))
        stops.items[stops.count++] = placing_point(placing, to, (Vec3){0});
    return stops;
}

/* Each stop has a leg for waiting there, and one to the next. */
static Legs read_route(Placing placing)
{
    Node node = placing.node;
    Stops stops = read_stops(placing);
    double speed = node_real(node_get(node, "speed"), 0.1, 20, 3) * UNIT_PER_SECOND;
    int32_t wait = round_to_int(node_real(node_get(node, "wait"), 0, 600, 1) * FRAMES_PER_SECOND);
    size_t trips = node_bool(node_get(node, "loop"), false) ? stops.count : 2 * stops.count - 2;

    Leg *legs = ARENA_ARRAY(&placing.map->loader->world->arena, Leg, 2 * trips);
    size_t count = 0;
    int64_t total = 0;
    Vec3 from = stops.items[0];
    for (size_t trip = 1; trip <= trips; trip++) {
        Vec3 to = stops.items[trip < stops.count ? trip : trips - trip];
        int32_t frames = round_to_int(vec_length(vec_sub(to, from)) / speed);
        legs[count++] = (Leg){to, frames > 0 ? frames : 1};
        total += legs[count - 1].frames + wait;
        if (wait)
            legs[count++] = (Leg){to, wait};
        from = to;
    }
    if (total > LONGEST_ROUTE)
        report_error(node_origin(node), "one round of its route takes more than an hour");
    return (Legs){legs, count};
}

static void read_platform(Placing placing)
{
    EntityDef *def = placing.def;
    def->look = def->look ? def->look : "wood"; /* or older clients draw the bars of a gate */
    if (def->size.x > WIDEST || def->size.y > WIDEST || def->size.z > WIDEST)
        report_error(node_origin(node_get(placing.node, "size")),
                     "a platform is at most %d units each way", WIDEST / UNIT);
    PLACING_OWN(placing, PlatformDef)->runs =
        query_read(placing.map->loader, node_get(placing.node, "while"));
    Collider *solid = placing_add_collider(placing, COLLIDER_MOVING);
    solid->route = read_route(placing);
    solid->look = def->look;
    solid->color = def->color;
}

static bool has_headroom(const Ground *ground, const EntityDef *def, Vec3 stop)
{
    Space space = {.terrain = &ground->map->terrain, .exists = ground->exists};
    Body rider = {.position = {stop.x, stop.y + def->size.y, stop.z}};
    SpaceQuery query = space_query(&space, body_box(&rider), def->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SOLID && !found->entity)
            return false;
    return true;
}

static void check_platform(const Ground *ground, Node node, const EntityDef *def)
{
    const MapDef *map = ground->map;
    const Collider *solid = map->terrain.moving;
    while (solid->entity != FIRST_PLACED_ID + (def - map->entities.items))
        solid++;
    ARRAY_EACH (const Leg, leg, solid->route) {
        if (has_headroom(ground, def, leg->to))
            continue;
        report_warning(node_origin(node), "a rider would be inside a solid at its stop %g, %g, %g",
                       (double)leg->to.x / UNIT, (double)leg->to.y / UNIT,
                       (double)leg->to.z / UNIT);
        return;
    }
}

const EntityReader PLATFORM_READER = {
    .name = "platform",
    .size = {3 * UNIT, UNIT / 2, 3 * UNIT},
    .read = read_platform,
    .check = check_platform,
};
