/* A map and its layers. */
#include <math.h>
#include <string.h>

#include "base/path.h"
#include "server/content/tiled/files/reading.h"

static const char *const LAYER_TAGS[] = {
    [TILED_TILES] = "layer",
    [TILED_OBJECTS] = "objectgroup",
    [TILED_IMAGE] = "imagelayer",
    "group",
    NULL,
};
static const char *const OTHER_TAGS[] = {"properties", "tileset", "editorsettings", NULL};

typedef struct MapReading {
    TiledMap *map;
    Palette palette;
    ARRAY(TiledLayer) layers;
    size_t layer_count, object_count; /* groups count as layers */
} MapReading;

static uint32_t multiply_tints(uint32_t a, uint32_t b)
{
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 127) / 255 << shift;
    return product;
}

/* What every kind of layer has, combined with its group's. */
static TiledLayer read_common(Part part, const TiledLayer *group)
{
    static const TiledLayer TOP = {
        .parallax = {1, 1}, .opacity = 1, .tint = UINT32_MAX, .visible = true};
    TiledLayer layer = group ? *group : TOP;
    TiledProperties inherited = layer.properties;
    layer.origin = part_origin(part);
    layer.group = group;
    layer.name = part_text(part, "name", "");
    layer.class_name = part_class(part, "");
    layer.properties = properties_read(part, layer.class_name, inherited.given, NULL);
    properties_add_defaults(part, &layer.properties, inherited.defaults);
    layer.offset.x += part_real(part, "offsetx", 0);
    layer.offset.y += part_real(part, "offsety", 0);
    layer.parallax.x *= part_real(part, "parallaxx", 1);
    layer.parallax.y *= part_real(part, "parallaxy", 1);
    layer.opacity *= fmin(fmax(part_real(part, "opacity", 1), 0), 1);
    layer.visible &= part_bool(part, "visible", true);
    uint32_t tint = 0;
    if (part_colour(part, "tintcolor", &tint))
        layer.tint = multiply_tints(layer.tint, tint);
    const char *mode = part_text(part, "mode", "normal");
    if (!text_equal(mode, "normal"))
        report_warning(layer.origin, "the blend mode %s is drawn as normal",
                       part_quote(part, mode));
    return layer;
}

static void read_contents(MapReading *reading, Part part, TiledLayer *layer)
{
    if (layer->kind == TILED_TILES) {
        cells_read(part, reading->map, &reading->palette, layer);
    } else if (layer->kind == TILED_IMAGE) {
        layer->image = image_read(part);
        layer->repeat_x = part_bool(part, "repeatx", false);
        layer->repeat_y = part_bool(part, "repeaty", false);
    } else {
        layer->index_order = text_equal(element_get(part.element, "draworder"), "index");
        reading->object_count += element_count(part.element, "object");
        if (reading->object_count > MAX_TILED_OBJECTS)
            report_error(layer->origin, "a map has at most %d objects", MAX_TILED_OBJECTS);
        else
            layer->objects = objects_read(part, &reading->palette, &layer->object_count);
    }
}

static void read_layers(MapReading *reading, Part parent, const TiledLayer *group)
{
    TiledReader *reader = parent.reader;
    for (const Element *element = parent.element->first; element; element = element->next) {
        Part part = {reader, element, ""};
        int kind = text_find_loosely(LAYER_TAGS, element->tag);
        if (kind < 0) {
            if (text_find_loosely(OTHER_TAGS, element->tag) < 0)
                report_warning(part_origin(part), "%s is unknown, and is left out",
                               part_quote(part, element->tag));
            continue;
        }
        if (++reading->layer_count == MAX_TILED_LAYERS + 1)
            report_error(part_origin(part), "a map has at most %d layers", MAX_TILED_LAYERS);
        if (reading->layer_count > MAX_TILED_LAYERS)
            return;
        part =
            part_within(part, element, "layer %s", part_quote(part, element_get(element, "name")));
        TiledLayer layer = read_common(part, group);
        if (kind > TILED_IMAGE) {
            read_layers(reading, part, arena_copy(&reader->arena, &layer, 1, sizeof layer));
            continue;
        }
        layer.kind = (TiledLayerKind)kind;
        read_contents(reading, part, &layer);
        ARRAY_PUSH(reading->layers, layer);
    }
}

static void read_header(Part part, TiledMap *map)
{
    map->origin = part.element->document->origin;
    const char *orientation = part_text(part, "orientation", "orthogonal");
    if (!text_equal_loosely(orientation, "orthogonal")) {
        report_error(map->origin, "this map is %s, and only orthogonal maps can be served",
                     text_equal(orientation, "staggered") ? "\"staggered\" isometric"
                                                          : part_quote(part, orientation));
        return;
    }
    map->class_name = part_class(part, "");
    map->properties = properties_read(part, map->class_name, NULL, NULL);
    map->infinite = part_bool(part, "infinite", false);
    map->area.width = part_required_int(part, "width", !map->infinite, MAX_TILED_PIXELS);
    map->area.height = part_required_int(part, "height", !map->infinite, MAX_TILED_PIXELS);
    map->tile_width = part_required_int(part, "tilewidth", 1, MAX_TILED_TILE_PIXELS);
    map->tile_height = part_required_int(part, "tileheight", 1, MAX_TILED_TILE_PIXELS);
    map->background = part_colour_text(part, "backgroundcolor");
    if (!map->infinite)
        area_check(part, map->area);
}

/* With nothing painted, an infinite map keeps the size that it was made with. */
static void measure_infinite(MapReading *reading, Part part)
{
    TiledArea painted = {0};
    ARRAY_EACH (const TiledLayer, layer, reading->layers)
        painted = area_join(painted, layer->area);
    TiledArea *area = &reading->map->area;
    if (painted.width > 0)
        *area = painted;
    else if (area->width == 0 || area->height == 0)
        *area = (TiledArea){0, 0, 1, 1};
    area_check(part, *area);
}

static const TiledMap *read_map(Part part)
{
    TiledReader *reader = part.reader;
    size_t errors = reader->diagnostics->errors;
    TiledMap *map = ARENA_NEW(&reader->arena, TiledMap);
    MapReading reading = {.map = map};
    reader->spoiled = false;
    read_header(part, map);
    if (reader->diagnostics->errors == errors)
        palette_read(&reading.palette, part);
    /* Without its tilesets, every tile of a map would be a fault. */
    if (reader->diagnostics->errors == errors && !reader->spoiled) {
        read_layers(&reading, part, NULL);
        if (map->infinite)
            measure_infinite(&reading, part);
    }
    map->tileset_count = reading.palette.uses.count;
    map->tilesets = arena_copy(&reader->arena, reading.palette.uses.items, map->tileset_count,
                               sizeof(TiledTilesetUse));
    map->layer_count = reading.layers.count;
    map->layers =
        arena_copy(&reader->arena, reading.layers.items, map->layer_count, sizeof(TiledLayer));
    ARRAY_FREE(reading.palette.uses);
    ARRAY_FREE(reading.layers);
    return reader->diagnostics->errors == errors && !reader->spoiled ? map : NULL;
}

const TiledMap *tiled_read_map(TiledReader *reader, const char *path)
{
    size_t length = strlen(reader->folder);
    const char *relative = reader->root && strncmp(path, reader->folder, length) == 0
                               ? path + length + strspn(path + length, "/")
                               : path_name(path, &reader->arena);
    Document document;
    const TiledMap *map = NULL;
    if (document_open(&document, reader, path, relative, "map"))
        map = read_map((Part){reader, document.root, ""});
    arena_free(&document.arena);
    return map;
}
