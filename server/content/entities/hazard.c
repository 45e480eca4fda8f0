#include "server/content/entities/hazard.h"

#include "server/content/entities/item.h"
#include "server/content/entities/reader.h"

enum { MAX_TOGGLE_FRAMES = 60 * 60 * FRAMES_PER_SECOND, MAX_RESPAWN_ENTITIES = 256 };

const char *const HAZARD_NAMES[] = {
    "spikes", "sand_funnel", "water", "hole", "walkable_spike", "honey", "temp_fire", NULL,
};

/* Like a solid, it is in every inside unless the file names one. */
static void add_geometry(Placing placing, ColliderKind kind)
{
    Node node = placing.node;
    if (!node_given(node_get(node, "inside")) && !node_given(node_get(node, "insideid")))
        placing.def->inside = INSIDE_EVERYWHERE;
    placing_add_collider(placing, kind);
}

static void read_hazard(Placing placing)
{
    HazardDef *hazard = PLACING_OWN(placing, HazardDef);
    Node speed = node_get(placing.node, "speed");
    hazard->type = (HazardType)node_choice(node_require(placing.node, "hazard"), HAZARD_NAMES, 0);
    hazard->toggle_frames = node_int(speed, 1, MAX_TOGGLE_FRAMES, FRAMES_PER_SECOND);
    hazard->player_only = node_bool(node_get(placing.node, "player_only"), false);
    if (node_given(speed) && hazard->type != HAZARD_TEMP_FIRE)
        report_warning(node_origin(speed), "this has no effect except on a temp_fire");
    add_geometry(placing, COLLIDER_SENSOR);
}

static void link_hazard(Placing placing)
{
    Node list = node_get(placing.node, "respawn_entities");
    size_t count = node_count(list, MAX_RESPAWN_ENTITIES);
    int32_t *ids = ARENA_ARRAY(&placing.map->loader->world->arena, int32_t, count);
    for (size_t i = 0; i < count; i++)
        ids[i] = placing_find(placing, node_at(list, i), &ITEM_READER);
    HazardDef *hazard = PLACING_OWN(placing, HazardDef);
    LIST_SET(hazard->respawn_entities, ids, count);
}

static void read_gate(Placing placing)
{
    enum { REACH = UNIT / 4 };
    add_geometry(placing, COLLIDER_SOLID);
    if (!placing_read_keyhole(placing))
        return;
    query_add(placing.exists, "!UNLOCKED $0", &(Argument){.text = placing.def->name});
    Box *sensor = &placing_add_collider(placing, COLLIDER_SENSOR)->box;
    sensor->min = vec_sub(sensor->min, (Vec3){REACH, 0, REACH});
    sensor->max = vec_add(sensor->max, (Vec3){REACH, REACH, REACH});
}

static void read_water(Placing placing)
{
    add_geometry(placing, COLLIDER_SENSOR);
}

const EntityReader HAZARD_READER = {
    .name = "hazard",
    .size = {UNIT, UNIT, UNIT},
    .read = read_hazard,
    .link = link_hazard,
};

const EntityReader GATE_READER = {
    .name = "gate",
    .size = {UNIT, 2 * UNIT, UNIT},
    .read = read_gate,
};

const EntityReader WATER_READER = {
    .name = "water",
    .size = {UNIT, UNIT / 2, UNIT},
    .read = read_water,
};
