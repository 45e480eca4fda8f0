/* The files in maps/. */
#include <float.h>
#include <string.h>
#include <unistd.h>

#include "server/content/actors/reading.h"
#include "server/content/art/reading.h"
#include "server/content/entities/hazard.h"
#include "server/content/entities/reader.h"
#include "server/content/ramp.h"
#include "server/content/script/reading.h"

enum {
    DEFAULT_Y_LIMIT = -50 * UNIT,
    HOLE_Y_LIMIT = -150 * UNIT,
    MAX_AREA = 9999,
    MAX_MAP_NUMBER = 1000000,
};

static Box read_standing(Node solid)
{
    Vec3 position = node_vec(node_require(solid, "position"), (Vec3){0});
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
        solid.box = corners ? read_corners(node) : read_standing(node);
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

/* Returns for each entity its reader, or NULL if it had an error. */
static const EntityReader **read_entities(MapLoader *map, Node list)
{
    Loader *loader = map->loader;
    size_t count = node_count(list, MAX_PLACED_ENTITIES);
    EntityDef *entities = ARENA_ARRAY(&loader->world->arena, EntityDef, count);
    const EntityReader **readers = ARENA_ARRAY(&list.file->scratch, const EntityReader *, count);
    Node *nodes = ARENA_ARRAY(&list.file->scratch, Node, count);
    bool *sound = ARENA_ARRAY(&list.file->scratch, bool, count);
    LIST_SET(map->map->entities, entities, count);
    for (size_t i = 0; i < count; i++) {
        size_t errors = loader_errors(loader);
        nodes[i] = node_at(list, i);
        readers[i] = entity_read(map, nodes[i], &entities[i], FIRST_PLACED_ID + (int32_t)i);
        sound[i] = loader_errors(loader) == errors;
        if (entities[i].name && !loose_table_get(&map->entities, entities[i].name))
            loose_table_put(&map->entities, entities[i].name, &entities[i]);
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

static int32_t read_number(Node node)
{
    return node_int(node, 0, MAX_MAP_NUMBER, -1);
}

static void check_number(const Loader *loader, const MapDef *map, Node node)
{
    int32_t number = read_number(node);
    const MapDef *owner = world_map_numbered(loader->world, number);
    if (owner && owner != map)
        report_error(node_origin(node), "the map \"%s\" already has the number %d", owner->id,
                     number);
}

/* Returns whether its solids could be read. */
static bool read_map(Loader *loader, MapDef *map, Node root)
{
    map->name = node_name(node_get(root, "name"), map->id);
    map->area = node_int(node_get(root, "area"), 0, MAX_AREA, 0);
    check_number(loader, map, node_get(root, "number"));
    Node start = node_get(root, "start");
    map->start = node_vec(start, (Vec3){0});
    map->start_is_given = node_given(start);
    if (node_given(start))
        footing_check_later(loader, start, map, map->start, INSIDE_OUTDOORS);

    art_read_map(loader, map, root);
    map->lines = lines_read(loader, map, node_get(root, "lines"));

    MapLoader reading = {.loader = loader, .map = map};
    reading.springs_only_from_above = node_bool(node_get(root, "springs_only_from_above"), false);
    bool solid = read_solids(&reading, node_get(root, "solids"));
    Node entities = node_get(root, "entities");
    const EntityReader **readers = read_entities(&reading, entities);
    map->rules = rules_read(loader, map, node_get(root, "rules"));
    map->y_limit = node_length(node_get(root, "y_limit"), usual_y_limit(map));
    Node scale = node_get(root, "scale");
    Node rooms = node_get(root, "rooms");
    node_finish(root);

    Arena *arena = &loader->world->arena;
    size_t count = reading.colliders.count;
    const Collider *colliders = arena_copy(arena, reading.colliders.items, count, sizeof(Collider));
    map->terrain = terrain_build(colliders, count, arena);
    if (map->terrain.moving_count > MAX_MOVING_SOLIDS)
        report_error(node_origin(entities), "%zu of them are solids that move, and the limit is %d",
                     map->terrain.moving_count, MAX_MOVING_SOLIDS);
    ARRAY_EACH (const Collider, collider, reading.colliders)
        map->has_sensors |= collider->kind == COLLIDER_SENSOR;
    ARRAY_FREE(reading.colliders);
    loose_table_free(&reading.entities);

    Ground ground = {map, loader->everything};
    for (size_t i = 0; solid && i < map->entities.count; i++)
        if (readers[i] && readers[i]->check)
            readers[i]->check(&ground, node_at(entities, i), &map->entities.items[i]);

    map_tables_read(loader, map, scale, rooms, solid);
    if (!map->start_is_given)
        map->start = map_tables_start(&map->tables);
    return solid;
}

static bool read_file(Loader *loader, MapDef *map, const char *path)
{
    JsonFile file;
    bool opened = json_file_open(&file, path, &loader->world->arena, loader->diagnostics);
    bool readable = opened && node_object(json_file_root(&file));
    bool solid = readable && read_map(loader, map, json_file_root(&file));
    if (!readable)
        name_table_put(&loader->incomplete_maps, map->id, map);
    if (opened)
        json_file_close(&file);
    return solid;
}

typedef struct MapFile {
    const char *id, *path;
} MapFile;

static int by_id(const void *first, const void *second)
{
    const MapFile *a = first;
    const MapFile *b = second;
    int order = strcmp(a->id, b->id);
    return order ? order : strcmp(a->path, b->path);
}

static void name_map(Loader *loader, MapDef *map, MapFile file)
{
    Origin origin = {loader->diagnostics, file.path, ""};
    map->id = file.id;
    const MapDef *rival = loose_table_get(&loader->maps, map->id);
    if (rival) {
        report_error(origin, "another file already defines the map \"%s\"", rival->id);
        return;
    }
    if (!id_is_valid(map->id))
        report_error(origin,
                     "a map's id is its file's name, which must be printable UTF-8 of at most %d "
                     "bytes with no space at either end",
                     MAX_ID_BYTES);
    loose_table_put(&loader->maps, map->id, map);
    name_table_put(&loader->world->maps_by_id, map->id, map);
}

/* Looks ahead into the file. Its faults are reported when it is read in full. */
static void number_map(Loader *loader, MapDef *map, const char *path)
{
    World *world = loader->world;
    Diagnostics unheard = {0};
    JsonFile file;
    if (json_file_open(&file, path, &world->arena, &unheard)) {
        Node root = json_file_root(&file);
        int32_t number = node_object(root) ? read_number(node_get(root, "number")) : -1;
        if (number >= 0 && !world_map_numbered(world, number))
            name_table_put(&world->maps_by_number, arena_format(&world->arena, "%d", number), map);
        json_file_close(&file);
    } else {
        loader->map_numbers_incomplete = true;
    }
    diagnostics_free(&unheard);
}

/* Every map is named and numbered before any is read, so that one can refer to another. */
static void read_files(Loader *loader, const char *const *paths, size_t count)
{
    World *world = loader->world;
    MapFile *files = ARENA_ARRAY(&loader->scratch, MapFile, count);
    for (size_t i = 0; i < count; i++)
        files[i] = (MapFile){path_stem(paths[i], &world->arena), paths[i]};
    qsort(files, count, sizeof *files, by_id);

    MapDef *maps = ARENA_ARRAY(&world->arena, MapDef, count);
    LIST_SET(world->maps, maps, count);
    for (size_t i = 0; i < count; i++) {
        name_map(loader, &maps[i], files[i]);
        number_map(loader, &maps[i], files[i].path);
    }
    for (size_t i = 0; i < count; i++)
        if (!read_file(loader, &maps[i], files[i].path))
            loader->solids_incomplete = true;
    footing_check_arrivals(loader);
}

const MapDef *maps_find(Loader *loader, Node reference)
{
    double number = node_is_number(reference) ? node_real(reference, -DBL_MAX, DBL_MAX, -1) : -1;
    bool fits = number >= 0 && number <= MAX_MAP_NUMBER && number == (int32_t)number;
    const MapDef *map = fits ? world_map_numbered(loader->world, (int32_t)number) : NULL;
    if (map || (fits && loader->map_numbers_incomplete))
        return map;
    return loader_find(loader, &loader->maps, "map", reference);
}

void maps_load(Loader *loader)
{
    const char *folder = folder_path(&loader->listings, loader->folder, "maps");
    Origin origin = {loader->diagnostics, folder, ""};
    FileSearch search = {
        .endings = JSON_ENDINGS, .diagnostics = loader->diagnostics, .arena = &loader->scratch};
    if (access(folder, F_OK) == 0)
        file_search_add(&search, folder);
    loader->maps_refused = search.paths.count > MAX_MAPS;
    if (search.paths.count == 0)
        report_error(origin, "a world needs at least one map, such as maps/meadow.json");
    else if (loader->maps_refused)
        report_error(origin, "it has %zu maps, and the limit is %d", search.paths.count, MAX_MAPS);
    else
        read_files(loader, search.paths.items, search.paths.count);
    file_search_free(&search);
}
