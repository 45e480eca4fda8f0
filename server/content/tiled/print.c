#include "server/content/tiled/print.h"

#include <json.h>

#include "server/content/tiled/read.h"

static const char *const SHAPE_NAMES[] = {
    [TILED_RECTANGLE] = "rectangle", [TILED_POINT] = "point",     [TILED_ELLIPSE] = "ellipse",
    [TILED_CAPSULE] = "capsule",     [TILED_POLYGON] = "polygon", [TILED_POLYLINE] = "polyline",
    [TILED_TEXT] = "text",           [TILED_TILE] = "tile",
};

static void append_value(TextBuffer *out, Json *value)
{
    const char *separator = "";
    if (json_object_is_type(value, json_type_object)) {
        text_append(out, "{");
        JSON_EACH (entry, value) {
            text_append(out, separator);
            text_append_json(out, lh_entry_k(entry));
            text_append(out, ": ");
            append_value(out, lh_entry_v(entry));
            separator = ", ";
        }
        text_append(out, "}");
    } else if (json_object_is_type(value, json_type_array)) {
        text_append(out, "[");
        for (size_t i = 0; i < json_object_array_length(value); i++) {
            text_append(out, i > 0 ? ", " : "");
            append_value(out, json_object_array_get_idx(value, i));
        }
        text_append(out, "]");
    } else if (json_object_is_type(value, json_type_string)) {
        text_append_json(out, json_object_get_string(value));
    } else {
        text_append(out, json_object_to_json_string(value));
    }
}

static void append_text(TextBuffer *out, const char *key, const char *text)
{
    text_append_format(out, "\"%s\": ", key);
    text_append_json(out, text);
    text_append(out, ", ");
}

static void append_area(TextBuffer *out, TiledArea area)
{
    text_append_format(out, "\"column\": %d, \"row\": %d, \"width\": %d, \"height\": %d, ",
                       area.column, area.row, area.width, area.height);
}

static void append_properties(TextBuffer *out, TiledProperties properties)
{
    text_append(out, "\"properties\": ");
    append_value(out, properties.values);
}

static void append_tile_layer(TextBuffer *out, const TiledLayer *layer)
{
    append_text(out, "name", layer->name);
    append_text(out, "class", layer->class_name);
    append_area(out, layer->area);
    text_append_format(out, "\"offset\": [%.15g, %.15g], \"opacity\": %.15g, \"visible\": %s, ",
                       layer->offset.x, layer->offset.y, layer->opacity,
                       layer->visible ? "true" : "false");
    append_properties(out, layer->properties);
    text_append(out, ", \"tiles\": [");
    for (int32_t i = 0; i < layer->area.width * layer->area.height; i++)
        text_append_format(out, "%s%s%u", i > 0 ? "," : "", i % layer->area.width ? "" : "\n      ",
                           layer->gids[i]);
    text_append(out, "]");
}

static void append_object(TextBuffer *out, const TiledLayer *layer, const TiledObject *object)
{
    text_append_format(out, "\"id\": %d, ", object->id);
    append_text(out, "name", object->name);
    append_text(out, "class", object->class_name);
    append_text(out, "layer", layer->name);
    append_text(out, "shape", SHAPE_NAMES[object->shape]);
    text_append_format(out,
                       "\"x\": %.15g, \"y\": %.15g, \"width\": %.15g, \"height\": %.15g, "
                       "\"rotation\": %.15g, \"visible\": %s, ",
                       object->x, object->y, object->width, object->height, object->rotation,
                       object->visible ? "true" : "false");
    if (object->shape == TILED_TILE)
        text_append_format(out, "\"gid\": %u, ", object->gid);
    if (object->shape == TILED_TEXT)
        append_text(out, "text", object->text);
    for (size_t i = 0; i < object->point_count; i++)
        text_append_format(out, "%s[%.15g, %.15g]%s, ", i == 0 ? "\"points\": [" : "",
                           object->points[i].x, object->points[i].y,
                           i + 1 == object->point_count ? "]" : "");
    append_properties(out, object->properties);
}

static void append_map(TextBuffer *out, const TiledMap *map)
{
    text_append(out, "{\n  ");
    append_text(out, "class", map->class_name);
    append_area(out, map->area);
    text_append_format(out, "\"tile_width\": %d, \"tile_height\": %d,\n  ", map->tile_width,
                       map->tile_height);
    append_properties(out, map->properties);
    text_append(out, ",\n  \"tile_layers\": [");
    for (size_t i = 0, listed = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind != TILED_TILES)
            continue;
        text_append(out, listed++ ? ",\n    {" : "\n    {");
        append_tile_layer(out, &map->layers[i]);
        text_append(out, "}");
    }
    text_append(out, "\n  ],\n  \"objects\": [");
    for (size_t i = 0, listed = 0; i < map->layer_count; i++) {
        for (size_t j = 0; j < map->layers[i].object_count; j++) {
            text_append(out, listed++ ? ",\n    {" : "\n    {");
            append_object(out, &map->layers[i], &map->layers[i].objects[j]);
            text_append(out, "}");
        }
    }
    text_append(out, "\n  ]\n}");
}

void tiled_inspect(TextBuffer *out, Origin origin)
{
    TiledReader *reader = tiled_reader_for_lone_map(origin.file, origin.diagnostics);
    const TiledMap *map = tiled_read_map(reader, origin.file);
    if (map)
        append_map(out, map);
    tiled_reader_free(reader);
}
