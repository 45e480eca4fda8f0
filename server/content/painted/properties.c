/* Tiled's properties as the keys of a map file. They are copied, since reading marks a value. */
#include <json.h>
#include <math.h>
#include <string.h>

#include "server/content/json/parse.h"
#include "server/content/painted/objects.h"

/* A template's properties are copied for each object that uses it, so the copies are limited. */
enum { BYTES_FOR_A_VALUE = 16 };

const char *objects_alias(const Objects *objects, int32_t id)
{
    return arena_format(&objects->loader->scratch, "object %d of map %td", id,
                        objects->map - objects->loader->world->maps.items);
}

static int32_t to_length(double subunits)
{
    return round_to_int(fmax(fmin(subunits, MAX_COORDINATE), -MAX_COORDINATE));
}

Vec3 objects_point(const Objects *objects, const TiledLayer *layer, TiledPoint point)
{
    const TiledMap *tiled = objects->painting->tiled;
    double size = objects->painting->settings->tile_size;
    return (Vec3){to_length((point.x + layer->offset.x) * size / tiled->tile_width), 0,
                  to_length(-(point.y + layer->offset.y) * size / tiled->tile_height)};
}

Json *point_to_json(Vec3 point)
{
    Json *list = json_object_new_array_ext(3);
    json_object_array_add(list, json_object_new_double((double)point.x / UNIT));
    json_object_array_add(list, json_object_new_double((double)point.y / UNIT));
    json_object_array_add(list, json_object_new_double((double)point.z / UNIT));
    return list;
}

static bool may_copy(Objects *objects, size_t values)
{
    bool had_room = objects->values <= MAX_JSON_VALUES;
    objects->values += values;
    if (had_room && objects->values > MAX_JSON_VALUES)
        report_error(objects->painting->tiled->origin,
                     "its objects' properties hold more than %d values", MAX_JSON_VALUES);
    return objects->values <= MAX_JSON_VALUES;
}

static const Placed *referred_to(const Objects *objects, Json *value)
{
    int32_t id = tiled_reference(value);
    return id ? name_table_get(&objects->by_alias, objects_alias(objects, id)) : NULL;
}

static Json *from_reference(const Objects *objects, Node node)
{
    const Placed *target = referred_to(objects, node.value);
    if (!target) {
        report_error(node_origin(node), "it refers to object %d, which is deleted or ignored",
                     tiled_reference(node.value));
        return NULL;
    }
    const char *name = target->object->name;
    bool will_do = places_has_one(objects->loader, objects->map, name);
    double number = 0;
    return json_object_new_string(will_do && !text_to_real(name, &number) ? name : target->alias);
}

/* Speech may start with a bracket too, so what does not parse stays a text. */
static Json *from_text(Objects *objects, const char *text)
{
    const char *first = text + strspn(text, " \t\r\n");
    if (!*first || !may_copy(objects, strlen(text) / BYTES_FOR_A_VALUE))
        return NULL;
    Json *parsed = NULL;
    if (*first == '[' || *first == '{') {
        Diagnostics unheard = {0};
        if (!may_copy(objects, strlen(text) / 4) ||
            !json_source_parse(&(Source){{&unheard, "", ""}, text, strlen(text)}, &parsed))
            parsed = NULL;
        diagnostics_free(&unheard);
    }
    return parsed ? parsed : json_object_new_string(text);
}

static Json *from_value(Objects *objects, Node node);

static Json *from_compound(Objects *objects, Node node)
{
    bool is_list = node_is_list(node);
    NodeList members = is_list ? (NodeList){0} : node_members(node, SIZE_MAX);
    size_t count = is_list ? node_count(node, SIZE_MAX) : members.count;
    Json *copy = NULL;
    for (size_t i = 0; i < count; i++) {
        Json *value = from_value(objects, is_list ? node_at(node, i) : members.items[i]);
        if (value && !copy)
            copy = is_list ? json_object_new_array() : json_object_new_object();
        if (value && is_list)
            json_object_array_add(copy, value);
        else if (value)
            json_object_object_add(copy, node_key(members.items[i]), value);
    }
    return copy;
}

/* NULL for what is empty. */
static Json *from_value(Objects *objects, Node node)
{
    if (!may_copy(objects, 1))
        return NULL;
    if (tiled_reference(node.value))
        return from_reference(objects, node);
    if (node_is_list(node) || node_is_object(node))
        return from_compound(objects, node);
    if (json_object_is_type(node.value, json_type_string))
        return from_text(objects, json_object_get_string(node.value));
    return json_object_get(node.value);
}

/* The corners of the line that a `path` refers to, or NULL if it refers to none. */
static Json *from_line(Objects *objects, Node node, Vec3 from)
{
    const Placed *line = referred_to(objects, node.value);
    if (!line || !line->object->point_count || !may_copy(objects, 4 * line->object->point_count))
        return NULL;
    Json *stops = json_object_new_array();
    for (size_t i = 0; i < line->object->point_count; i++) {
        TiledPoint corner = tiled_object_point(line->object, line->object->points[i]);
        Vec3 stop = objects_point(objects, line->layer, corner);
        stop.y = from.y;
        /* The line is usually drawn from the platform, whose place is a stop already. */
        if (i > 0 || !vec_closer_than(stop, from, objects->painting->settings->tile_size / 2))
            json_object_array_add(stops, point_to_json(stop));
    }
    return stops;
}

static bool is_zero(Json *value)
{
    JSON_EACH (entry, value)
        if (!is_zero(lh_entry_v(entry)))
            return false;
    bool number =
        json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    return number ? json_object_get_double(value) == 0
                  : json_object_is_type(value, json_type_object);
}

Node properties_to_keys(Objects *objects, TiledProperties properties, Origin origin, Vec3 from)
{
    JsonFile *file = &objects->painting->file;
    Json *keys = json_object_new_object();
    json_object_array_add(file->root, keys);
    NodeList members = {0};
    if (may_copy(objects, 1))
        members = node_members(node_adopt(file, properties.values, origin), SIZE_MAX);
    ARRAY_EACH (const Node, member, members) {
        const char *key = node_key(*member);
        if (json_object_object_get(properties.defaults, key) && is_zero(member->value))
            continue;
        Json *value = text_equal_loosely(key, "path") ? from_line(objects, *member, from) : NULL;
        value = value ? value : from_value(objects, *member);
        if (value)
            json_object_object_add(keys, key, value);
    }
    return node_adopt(file, keys, origin);
}
