#include "server/content/entities/puzzle.h"

#include "server/content/entities/reader.h"

enum { MAX_PUZZLE_PARTS = 1024 };

static void add_part(Placing placing)
{
    MapDef *map = placing.map->map;
    placing.map->loader->world->has_puzzles = true;
    if (map->puzzle_parts.count == MAX_PUZZLE_PARTS) {
        report_error(node_origin(placing.node),
                     "a map has at most %d plates, zones, switches and crates", MAX_PUZZLE_PARTS);
        return;
    }
    int32_t *ids = (int32_t *)map->puzzle_parts.items;
    if (!ids)
        ids = ARENA_ARRAY(&placing.map->loader->world->arena, int32_t, MAX_PUZZLE_PARTS);
    ids[map->puzzle_parts.count++] = placing.id - FIRST_PLACED_ID;
    map->puzzle_parts.items = ids;
}

static void add_sensor(Placing placing)
{
    node_require(placing.node, "name");
    placing_add_collider(placing, COLLIDER_SENSOR);
    add_part(placing);
}

static void read_crate(Placing placing)
{
    placing_add_collider(placing, COLLIDER_MOVING);
    add_part(placing);
}

static void read_plate(Placing placing)
{
    PLACING_OWN(placing, PlateDef)->weight =
        node_int(node_get(placing.node, "players"), 1, MAX_SEATS, 1);
    add_sensor(placing);
}

static void read_switch(Placing placing)
{
    PLACING_OWN(placing, SwitchDef)->stays_on =
        node_bool(node_get(placing.node, "stays_on"), false);
    add_sensor(placing);
}

/* It would come and go by its own doing. */
static void refuse_occupancy(Placing placing)
{
    if (query_kinds(&placing.def->exists) & FACT_OCCUPANCY)
        report_error(node_origin(node_get(placing.node, "condition")),
                     "who is where cannot decide whether a %s exists", placing.def->type->name);
}

const EntityReader PLATE_READER = {
    .name = "plate",
    .size = {3 * UNIT / 2, UNIT / 8, 3 * UNIT / 2},
    .read = read_plate,
    .link = refuse_occupancy,
};

const EntityReader NAMED_ZONE_READER = {
    .name = "zone",
    .size = {2 * UNIT, 2 * UNIT, 2 * UNIT},
    .read = add_sensor,
    .link = refuse_occupancy,
};

const EntityReader SWITCH_READER = {
    .name = "switch",
    .size = {UNIT, 3 * UNIT / 2, UNIT},
    .read = read_switch,
};

const EntityReader CRATE_READER = {
    .name = "crate",
    .size = {UNIT, UNIT, UNIT},
    .read = read_crate,
    .link = refuse_occupancy,
};
