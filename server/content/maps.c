#include "server/content/maps.h"

#include "server/content/actors/reading.h"
#include "server/content/art/reading.h"
#include "server/content/entities/hazard.h"
#include "server/content/entities/reader.h"
#include "server/content/findings.h"
#include "server/content/ramp.h"
#include "server/content/script/reading.h"

enum {
    DEFAULT_Y_LIMIT = -50 * UNIT,
    HOLE_Y_LIMIT = -150 * UNIT,
    MAX_AREA = 9999,
    PIT_DEPTH = 3 * UNIT, /* seen from above, a longer fall would only be a wait */
};

static Box read_standing(MapLoader *map, Node solid)
{
    Vec3 position = places_read(map->loader, map->map, node_require(solid, "position"), (Vec3){0});
    Box box = box_standing(position, node_size(node_require(solid, "size"), (Vec3){1, 1, 1}));
    if (box.min.x < -MAX_COORDINATE || box.min.z < -MAX_COORDINATE || box.max.x > MAX_COORDINATE ||
        box.max.y > MAX_COORDINATE || box.max.z > MAX_COORDINATE)
        report_error(node_origin(solid), "it reaches more than %d from the origin",
                     MAX_COORDINATE / UNIT);
    return box;
}

static bool gives_either(Node node, const char *key, const char *other_key)
{
    bool first = node_given(node_get(node, key));
    return node_given(node_get(node, other_key)) || first;
}

static void read_solid(MapLoader *map, Node node)
{
    if (!node_object(node))
        return;
    Collider solid = {.kind = COLLIDER_SOLID};
    bool corners = gives_either(node, "min", "max");
    if (corners == gives_either(node, "position", "size"))
        report_error(node_origin(node),
                     "a solid has either \"min\" and \"max\", or \"position\" and \"size\"");
    else
        solid.box = corners ? read_corners(node) : read_standing(map, node);
    solid.inside = read_inside(node_get_either(node, "inside", "insideid"), INSIDE_EVERYWHERE);
    solid.look = art_read_look(map->loader, node_get(node, "look"), ART_TERRAIN, ART_LOOK);
    solid.color = node_color(node_get_either(node, "color", "colour"), NULL);
    Node ramp = node_get(node, "ramp");
    node_finish(node);
    if (node_given(ramp))
        ramp_add(map, solid, ramp);
    else
        ARRAY_PUSH(map->colliders, solid);
}

/* Returns whether all could be read. */
static bool read_solids(MapLoader *map, Node list)
{
    size_t errors = loader_errors(map->loader);
    size_t count = node_count(list, MAX_SOLIDS);
    for (size_t i = 0; i < count; i++)
        read_solid(map, node_at(list, i));
    return loader_errors(map->loader) == errors;
}

static void add_painted_solids(MapLoader *map, const Painting *painting)
{
    ARRAY_EACH (const Box, box, painting->solids)
        ARRAY_PUSH(map->colliders, (Collider){.box = *box,
                                              .kind = COLLIDER_SOLID,
                                              .inside = INSIDE_EVERYWHERE,
                                              .look = "none"});
}

/* The node of each entity: those that are painted, and then those of the list. */
static NodeList list_entities(const Painting *painting, Node list)
{
    size_t painted = painting ? painting->entities.count : 0;
    size_t count = painted + node_count(list, MAX_PLACED_ENTITIES - painted);
    Node *nodes = ARENA_ARRAY(&list.file->scratch, Node, count);
    for (size_t i = 0; i < count; i++)
        nodes[i] = i < painted ? painting->entities.items[i].node : node_at(list, i - painted);
    return (NodeList){nodes, count};
}

/* Returns for each entity its reader, or NULL if it had an error. */
static const EntityReader **read_entities(MapLoader *map, const Painting *painting, NodeList list,
                                          Arena *scratch)
{
    Loader *loader = map->loader;
    const Node *nodes = list.items;
    size_t count = list.count;
    EntityDef *entities = ARENA_ARRAY(&loader->world->arena, EntityDef, count);
    const EntityReader **readers = ARENA_ARRAY(scratch, const EntityReader *, count);
    bool *sound = ARENA_ARRAY(scratch, bool, count);
    LIST_SET(map->map->entities, entities, count);
    for (size_t i = 0; i < count; i++) {
        size_t errors = loader_errors(loader);
        size_t listed = loader->diagnostics->list.count;
        readers[i] = entity_read(map, nodes[i], &entities[i], FIRST_PLACED_ID + (int32_t)i);
        sound[i] = loader_errors(loader) == errors;
        if (painting && i < painting->entities.count && !sound[i])
            painting_advise(&painting->entities.items[i], loader->diagnostics, listed);
        if (entities[i].name && !loose_table_get(&map->entities, entities[i].name))
            loose_table_put(&map->entities, entities[i].name, &entities[i]);
        if (painting && i < painting->entities.count)
            loose_table_put(&map->entities, painting->entities.items[i].alias, &entities[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (readers[i] && readers[i]->link)
            readers[i]->link(
                (Placing){map, nodes[i], &entities[i], FIRST_PLACED_ID + (int32_t)i, NULL});
        if (readers[i])
            node_finish(nodes[i]);
        if (!sound[i])
            readers[i] = NULL;
    }
    return readers;
}

static int32_t usual_y_limit(const MapDef *map)
{
    ARRAY_EACH (const EntityDef, def, map->entities)
        if (as_hazard(def) && as_hazard(def)->type == HAZARD_HOLE)
            return HOLE_Y_LIMIT;
    return DEFAULT_Y_LIMIT;
}

static int32_t painted_y_limit(const MapLoader *map, const Painting *painting)
{
    int32_t lowest = 0;
    for (size_t i = painting->solids.count; i < map->colliders.count; i++)
        if (map->colliders.items[i].box.min.y < lowest)
            lowest = map->colliders.items[i].box.min.y;
    return clamp_int(lowest - PIT_DEPTH, -MAX_COORDINATE, 0);
}

static void check_number(const Loader *loader, const MapDef *map, Node node)
{
    int32_t number = node_int(node, 0, MAX_MAP_NUMBER, -1);
    const MapDef *owner = world_map_numbered(loader->world, number);
    if (owner && owner != map)
        report_error(node_origin(node), "the map \"%s\" already has the number %d", owner->id,
                     number);
}

static Node either(Node written, Node painted)
{
    if (written.value && painted.value)
        report_warning(node_origin(painted), "this has no effect, since %s gives \"%s\" too",
                       written.file->origin.file, node_key(written));
    return written.value || !painted.value ? written : painted;
}

/* A key of the JSON file, or else a property of the Tiled map. */
static Node map_key(MapSource source, const char *key)
{
    Node written = node_get(source.root, key);
    return source.painting ? either(written, node_get(source.painting->keys, key)) : written;
}

static void read_start(Loader *loader, MapDef *map, MapSource source)
{
    Node start = map_key(source, "start");
    if (source.painting)
        start = either(start, source.painting->start);
    size_t errors = loader_errors(loader);
    map->start = places_read(loader, map, start, (Vec3){0});
    map->start_is_given = node_given(start);
    if (node_given(start) && loader_errors(loader) == errors)
        footing_check_later(loader, start, map, map->start, INSIDE_OUTDOORS);
}

static void build_terrain(MapLoader *reading, Node entities)
{
    MapDef *map = reading->map;
    Arena *arena = &reading->loader->world->arena;
    size_t count = reading->colliders.count;
    const Collider *colliders =
        arena_copy(arena, reading->colliders.items, count, sizeof(Collider));
    map->terrain = terrain_build(colliders, count, arena);
    if (map->terrain.moving_count > MAX_MOVING_SOLIDS)
        report_error(node_origin(entities), "%zu of them are solids that move, and the limit is %d",
                     map->terrain.moving_count, MAX_MOVING_SOLIDS);
    ARRAY_EACH (const Collider, collider, reading->colliders)
        map->has_sensors |= collider->kind == COLLIDER_SENSOR;
}

static void read_allowed(MapSource source)
{
    Node allow = map_key(source, "allow");
    findings_allow(allow, node_origin(source.root));
    if (source.painting) {
        Origin painted = node_origin(source.painting->keys);
        painted.place = "";
        findings_allow(allow, painted);
    }
}

bool map_read(Loader *loader, MapDef *map, MapSource source)
{
    Painting *painting = source.painting;
    read_allowed(source);
    map->written = loader_written(loader, node_origin(source.root));
    map->name = node_name(map_key(source, "name"), map->id);
    map->area = node_int(map_key(source, "area"), 0, MAX_AREA, 0);
    check_number(loader, map, map_key(source, "number"));
    read_start(loader, map, source);
    Node sky = map_key(source, "sky");
    art_read_map(loader, map, sky, map_key(source, "music"));
    map->lines = lines_read(loader, map, map_key(source, "lines"));

    MapLoader reading = {.loader = loader, .map = map, .painted = painting != NULL};
    reading.springs_only_from_above = node_bool(map_key(source, "springs_only_from_above"), false);
    if (painting)
        add_painted_solids(&reading, painting);
    bool solid = read_solids(&reading, map_key(source, "solids")) &&
                 (!painting || painting->solids.count > 0);
    Node list = map_key(source, "entities");
    NodeList entities = list_entities(painting, list);
    const EntityReader **readers = read_entities(&reading, painting, entities, &list.file->scratch);
    map->rules = rules_read(loader, map, map_key(source, "rules"));
    map->y_limit = node_length(map_key(source, "y_limit"),
                               painting ? painted_y_limit(&reading, painting) : usual_y_limit(map));
    Node scale = map_key(source, "scale");
    Node rooms = map_key(source, "rooms");
    node_finish(source.root);
    if (painting)
        node_finish(painting->keys);
    build_terrain(&reading, list);
    ARRAY_FREE(reading.colliders);
    loose_table_free(&reading.entities);

    Ground ground = {map, loader->everything};
    for (size_t i = 0; solid && i < entities.count; i++) {
        if (readers[i])
            footing_check_entity(&ground, entities.items[i], &map->entities.items[i]);
        if (readers[i] && readers[i]->check)
            readers[i]->check(&ground, entities.items[i], &map->entities.items[i]);
    }

    map_tables_read(loader, map, scale, rooms, solid);
    if (!map->start_is_given)
        map->start = map_tables_start(&map->tables);
    if (painting && solid && !map->start_is_given && !map->tables.appear_points.count)
        map->start = painting_open_floor(painting, &ground);
    if (painting && solid)
        painting_draw(loader, painting, map);
    return solid;
}
