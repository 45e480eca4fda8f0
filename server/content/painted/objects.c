#include "server/content/painted/objects.h"

#include <json.h>

#include "server/content/entities/reader.h"
#include "server/content/entities/spring.h"

static Terrain index_ledges(const Boxes *solids, Arena *arena)
{
    size_t count = 0;
    ARRAY_EACH (const Box, box, *solids)
        count += box->max.y > 0 && box->max.y != WALL_TOP;
    Collider *ledges = ARENA_ARRAY(arena, Collider, count);
    Collider *next = ledges;
    ARRAY_EACH (const Box, box, *solids)
        if (box->max.y > 0 && box->max.y != WALL_TOP)
            *next++ = (Collider){.box = *box, .kind = COLLIDER_SOLID, .inside = INSIDE_EVERYWHERE};
    return terrain_build(ledges, count, arena);
}

static int32_t ground_below(const Terrain *ledges, Vec3 point)
{
    Space space = {.terrain = ledges};
    Box line = {{point.x, 0, point.z - 1}, {point.x + 1, WALL_TOP, point.z}};
    SpaceQuery query = space_query(&space, line, INSIDE_OUTDOORS);
    int32_t top = 0;
    for (const Collider *found; (found = space_next(&query));)
        top = found->box.max.y > top ? found->box.max.y : top;
    return top;
}

static Vec3 position_of(const Objects *objects, const Placed *placed, const Terrain *ledges)
{
    const TiledObject *object = placed->object;
    TiledRect bounds = object->bounds;
    TiledPoint middle = {(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2};
    Vec3 position = objects_point(objects, placed->layer, middle);
    Node keys = node_adopt(&objects->painting->file, object->properties.values, object->origin);
    Node y = node_peek(keys, "y");
    position.y = node_is_blank(y) ? 0 : node_length(y, 0);
    if (node_is_blank(y) || (!position.y && json_loose_key(object->properties.defaults, "y")))
        position.y = ground_below(ledges, position);
    return position;
}

static void warn_of_class(const TiledObject *object, LooseTable *warned)
{
    if (loose_table_get(warned, object->class_name))
        return;
    loose_table_put(warned, object->class_name, warned);
    const char *nearest = role_nearest_class(object->class_name);
    report_warning(object->origin,
                   "unknown class \"%s\"; %s%s%ssay what it stands for, such as \"item\" or "
                   "\"place\", in \"tiled.classes\" of world.json",
                   object->class_name, nearest ? "did you mean \"" : "", nearest ? nearest : "",
                   nearest ? "\"? If not, " : "");
}

static void list_objects(Objects *objects)
{
    const Painting *painting = objects->painting;
    Arena arena = {0};
    Terrain ledges = index_ledges(&painting->solids, &arena);
    LooseTable warned = {0};
    for (size_t i = 0; i < painting->tiled->layer_count; i++) {
        const TiledLayer *layer = &painting->tiled->layers[i];
        Role of_layer = role_of_layer(painting->settings, layer);
        for (size_t j = 0; j < layer->object_count; j++) {
            const TiledObject *object = &layer->objects[j];
            Placed placed = {object, layer, role_of_object(painting->settings, of_layer, object),
                             .alias = objects_alias(objects, object->id)};
            if (placed.role.kind == ROLE_IGNORED)
                continue;
            if (placed.role.kind == ROLE_UNKNOWN)
                warn_of_class(object, &warned);
            placed.position = position_of(objects, &placed, &ledges);
            ARRAY_PUSH(objects->placed, placed);
        }
    }
    loose_table_free(&warned);
    arena_free(&arena);
}

/* A property of that name wins. */
static void offer(Node keys, const char *key, Json *value)
{
    if (json_loose_key(keys.value, key))
        json_object_put(value);
    else
        json_object_object_add(keys.value, key, value);
}

static void take_out(Node keys, const char *key)
{
    const char *spelling = json_loose_key(keys.value, key);
    if (spelling)
        json_object_object_del(keys.value, spelling);
}

static Vec3 size_of(const Objects *objects, const Placed *placed, Node keys)
{
    TiledRect bounds = placed->object->bounds;
    Vec3 near = objects_point(objects, placed->layer, (TiledPoint){bounds.left, bounds.bottom});
    Vec3 far = objects_point(objects, placed->layer, (TiledPoint){bounds.right, bounds.top});
    Vec3 size = placed->role.entity->size;
    size.x = far.x > near.x ? far.x - near.x : size.x;
    size.z = far.z > near.z ? far.z - near.z : size.z;
    if (placed->role.entity != &SPRING_READER) {
        double usual = (double)size.y / UNIT;
        size.y =
            round_to_int(node_real(node_peek(keys, "height"), 0.01, MAX_LEDGE_UNITS, usual) * UNIT);
        take_out(keys, "height");
    }
    return size;
}

static void add_entity(Objects *objects, const Placed *placed)
{
    const TiledObject *object = placed->object;
    Node keys = properties_to_keys(objects, object->properties, object->origin, placed->position);
    take_out(keys, "y");
    offer(keys, "type", json_object_new_string(placed->role.entity->name));
    offer(keys, "position", point_to_json(placed->position));
    offer(keys, "size", point_to_json(size_of(objects, placed, keys)));
    if (*object->name)
        offer(keys, "name", json_object_new_string(object->name));
    const char *look =
        json_loose_key(keys.value, "look") ? NULL : objects_tile_look(objects, placed);
    if (look)
        offer(keys, "look", json_object_new_string(look));
    const char *class_name = object->class_name;
    bool by_name = text_equal_loosely(class_name, placed->role.entity->name);
    ARRAY_PUSH(objects->painting->entities,
               (PaintedEntity){keys, placed->alias, by_name ? class_name : NULL});
}

static void add_start(Painting *painting, const Placed *placed)
{
    if (painting->start.value) {
        report_warning(placed->object->origin, "this has no effect: the map's start is %s",
                       node_origin(painting->start).place);
        return;
    }
    Json *point = point_to_json(placed->position);
    json_object_array_add(painting->file.root, point);
    painting->start = node_adopt(&painting->file, point, placed->object->origin);
}

void painted_objects_read(Loader *loader, const MapDef *map, Painting *painting)
{
    Objects objects = {.loader = loader, .map = map, .painting = painting};
    list_objects(&objects);
    ARRAY_EACH (Placed, placed, objects.placed) {
        name_table_put(&objects.by_alias, placed->alias, placed);
        places_add(loader, map, placed->alias, placed->position);
        if (*placed->object->name)
            places_add(loader, map, placed->object->name, placed->position);
    }
    const TiledMap *tiled = painting->tiled;
    painting->keys = properties_to_keys(&objects, tiled->properties, tiled->origin, (Vec3){0});
    size_t entities = 0;
    ARRAY_EACH (const Placed, placed, objects.placed)
        entities += placed->role.kind == ROLE_ENTITY;
    if (entities > MAX_PLACED_ENTITIES)
        report_error(tiled->origin, "%zu of its objects are entities, and the limit is %d",
                     entities, MAX_PLACED_ENTITIES);
    ARRAY_EACH (const Placed, placed, objects.placed) {
        if (placed->role.kind == ROLE_ENTITY && entities <= MAX_PLACED_ENTITIES)
            add_entity(&objects, placed);
        else if (placed->role.kind == ROLE_START)
            add_start(painting, placed);
    }
    ARRAY_FREE(objects.placed);
    name_table_free(&objects.by_alias);
}
