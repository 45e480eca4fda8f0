#include "server/content/entities/door.h"

#include "server/content/entities/reader.h"

/* In the pages' form, a respawn point or jump height this small stands for none. */
enum { NEGLIGIBLE = UNIT / 10 };

static Node require_raw(Placing placing, Node value, const char *name)
{
    if (!node_given(value))
        report_error(node_origin(placing.node), "this objecttype needs %s", name);
    return value;
}

static void add_doorway(Placing placing)
{
    placing.def->inside = INSIDE_EVERYWHERE;
    placing_read_keyhole(placing);
    placing_add_collider(placing, COLLIDER_SENSOR);
}

/* Reads a point where a player is put. It is checked once every map has its terrain. */
static Vec3 read_target(Placing placing, Node node, const MapDef *map, int32_t inside)
{
    Loader *loader = placing.map->loader;
    size_t errors = loader_errors(loader);
    Vec3 point = places_read(loader, map, node, (Vec3){0});
    if (map && node_given(node) && loader_errors(loader) == errors)
        footing_check_later(loader, node, map, point, inside);
    return point;
}

static void define_door(Placing placing, Node to_inside, Node enter_to, Node leave_to)
{
    DoorDef *door = PLACING_OWN(placing, DoorDef);
    door->to_inside = node_int(to_inside, 0, MAX_INSIDE, 0);
    door->enter_to = read_target(placing, enter_to, placing.map->map, door->to_inside);
    door->leave_to = read_target(placing, leave_to, placing.map->map, INSIDE_OUTDOORS);
    add_doorway(placing);
}

static void read_door(Placing placing)
{
    Node to_inside = node_require(placing.node, "to_inside");
    Node enter_to = node_require(placing.node, "enter_to");
    define_door(placing, to_inside, enter_to, node_require(placing.node, "leave_to"));
}

static void read_raw_door(Placing placing)
{
    Node to_inside = require_raw(placing, placing_data(placing, 0), "data[0]");
    Node enter_to = require_raw(placing, placing_vectordata(placing, 0), "vectordata[0]");
    Node leave_to = require_raw(placing, placing_vectordata(placing, 1), "vectordata[1]");
    define_door(placing, to_inside, enter_to, leave_to);
}

typedef struct ExitNodes {
    Node map, walk_in, arrive, walk_out;
    bool walks_in;
} ExitNodes;

static void define_exit(Placing placing, ExitNodes nodes, int32_t jump_height)
{
    ExitDef *exit = PLACING_OWN(placing, ExitDef);
    exit->map = maps_find(placing.map->loader, nodes.map);
    exit->walks_in = nodes.walks_in;
    if (exit->walks_in)
        exit->walk_in = read_target(placing, nodes.walk_in, placing.map->map, INSIDE_OUTDOORS);
    exit->arrive = read_target(placing, nodes.arrive, exit->map, INSIDE_OUTDOORS);
    exit->walk_out = node_given(nodes.walk_out)
                         ? read_target(placing, nodes.walk_out, exit->map, INSIDE_OUTDOORS)
                         : exit->arrive;
    exit->jump_height = jump_height > NEGLIGIBLE ? jump_height : 0;
    add_doorway(placing);
}

static void read_exit(Placing placing)
{
    ExitNodes nodes;
    nodes.map = node_require(placing.node, "map");
    nodes.walk_in = node_get(placing.node, "walk_in");
    nodes.walks_in = node_given(nodes.walk_in);
    nodes.arrive = node_require(placing.node, "arrive");
    nodes.walk_out = node_get(placing.node, "walk_out");
    define_exit(placing, nodes, node_length(node_get(placing.node, "jump_height"), 0));
}

static void read_raw_exit(Placing placing)
{
    ExitNodes nodes;
    nodes.map = require_raw(placing, placing_data(placing, 0), "data[0]");
    nodes.walk_in = placing_vectordata(placing, 0);
    nodes.walks_in = node_given(nodes.walk_in) &&
                     node_int(placing_data(placing, 4), INT32_MIN, INT32_MAX, 0) != 1;
    nodes.arrive = require_raw(placing, placing_vectordata(placing, 1), "vectordata[1]");
    nodes.walk_out = placing_vectordata(placing, 2);
    define_exit(placing, nodes, node_vec(node_get(placing.node, "emoticonoffset"), (Vec3){0}).x);
}

static void read_zone(Placing placing)
{
    Node point = node_get(placing.node, "point");
    *PLACING_OWN(placing, ZoneDef) =
        (ZoneDef){node_given(point), placing_point(placing, point, (Vec3){0})};
    placing_add_collider(placing, COLLIDER_SENSOR);
}

static void read_raw_zone(Placing placing)
{
    Vec3 point = node_vec(placing_vectordata(placing, 0), (Vec3){0});
    *PLACING_OWN(placing, ZoneDef) =
        (ZoneDef){!vec_closer_than(point, (Vec3){0}, NEGLIGIBLE), point};
    placing_add_collider(placing, COLLIDER_SENSOR);
}

static void check_zone(const Ground *ground, Node node, const EntityDef *def)
{
    Node point = node_get(node, "point");
    if (as_zone(def)->has_point)
        footing_check_player(ground, node_given(point) ? point : node, as_zone(def)->point,
                             def->inside);
}

const EntityReader DOOR_READER = {
    .name = "door",
    .objecttype = "DoorSameMap",
    .objecttype_number = 9,
    .size = {UNIT, 2 * UNIT, UNIT},
    .read = read_door,
    .read_raw = read_raw_door,
};

const EntityReader EXIT_READER = {
    .name = "exit",
    .objecttype = "DoorOtherMap",
    .objecttype_number = 7,
    .size = {UNIT, 2 * UNIT, UNIT},
    .read = read_exit,
    .read_raw = read_raw_exit,
};

const EntityReader ZONE_READER = {
    .name = "respawn_zone",
    .objecttype = "SetPlayerRespawn",
    .objecttype_number = 8,
    .size = {UNIT, 2 * UNIT, UNIT},
    .read = read_zone,
    .read_raw = read_raw_zone,
    .check = check_zone,
};
