#include "server/content/tiled/picture.h"

#include <json.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>

#include "server/content/art/reading.h"
#include "server/content/tiled/palette.h"

enum { MAX_PIXEL = 1 << 30, CELL_BYTES = 4 };

typedef struct Painter {
    Loader *loader;
    const TiledMap *map;
    Palette palette;
} Painter;

static int32_t to_pixel(double length)
{
    return (int32_t)lround(fmin(fmax(length, -MAX_PIXEL), MAX_PIXEL));
}

static bool read_switch(const TiledLayer *layer, const char *name, bool fallback)
{
    Json *value = json_loose_member(layer->properties.values, name);
    if (!value ||
        (!json_object_get_boolean(value) && json_loose_member(layer->properties.defaults, name)))
        return fallback;
    const char *text = json_scalar(value);
    int choice = text ? text_find_loosely((const char *const[]){"false", "true", NULL}, text) : -1;
    if (choice < 0)
        report_error(layer->origin, "the property \"%s\" must be a bool", name);
    return choice == 1;
}

/* As in "Above" and "Above Player". */
static bool is_named_above(const TiledLayer *layer)
{
    for (; layer; layer = layer->group)
        if (strncasecmp(layer->name, "above", strlen("above")) == 0 ||
            text_equal_loosely(layer->class_name, "above"))
            return true;
    return false;
}

static bool serve_cells(Painter *painter, const TiledLayer *layer, const uint8_t *cells,
                        size_t size, ArtInfo *file)
{
    uLongf packed_size = compressBound(size);
    uint8_t *packed = NEW_ARRAY(uint8_t, packed_size);
    bool packs = compress2(packed, &packed_size, cells, size, Z_BEST_SPEED) == Z_OK &&
                 packed_size <= MAX_ART_FILE_BYTES;
    if (!packs)
        report_error(layer->origin,
                     "its tiles take more than %d MiB when compressed; split the map",
                     MAX_ART_FILE_BYTES >> 20);
    bool served = packs && art_add_cells(painter->loader, layer->origin, packed, packed_size, file);
    free(packed);
    return served;
}

static bool read_grid(Painter *painter, const TiledLayer *layer, TileLayer *drawn)
{
    size_t count = (size_t)layer->area.width * (size_t)layer->area.height;
    uint8_t *cells = NEW_ARRAY(uint8_t, count * CELL_BYTES);
    bool painted = false;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = (uint32_t)palette_cell(&painter->palette, layer->gids[i]);
        painted |= cell != 0;
        for (size_t byte = i * CELL_BYTES; cell; cell >>= 8)
            cells[byte++] = (uint8_t)cell;
    }
    drawn->x = to_pixel(layer->offset.x + (double)layer->area.column * painter->map->tile_width);
    drawn->y = to_pixel(layer->offset.y + (double)layer->area.row * painter->map->tile_height);
    drawn->columns = layer->area.width;
    drawn->rows = layer->area.height;
    bool served = painted && serve_cells(painter, layer, cells, count * CELL_BYTES, &drawn->cells);
    free(cells);
    return served;
}

/* A tile's offset grows with the object, and turns with it. */
static Stamp stamp_of(const TiledObject *object, int32_t cell, const Tile *tile)
{
    double width = object->width > 0 ? object->width : tile->width;
    double height = object->height > 0 ? object->height : tile->height;
    TiledPoint foot = {object->corner.x + tile->offset_x * width / tile->width,
                       object->corner.y + object->height + tile->offset_y * height / tile->height};
    foot = tiled_object_point(object, foot);
    return (Stamp){cell,
                   to_pixel(foot.x),
                   to_pixel(foot.y),
                   to_pixel(width),
                   to_pixel(height),
                   to_pixel(fmod(object->rotation, 360) * 1000)};
}

static int from_the_top(const void *first, const void *second)
{
    const TiledObject *a = *(const TiledObject *const *)first;
    const TiledObject *b = *(const TiledObject *const *)second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a > b) - (a < b);
}

static bool read_stamps(Painter *painter, const TiledLayer *layer, TileLayer *drawn)
{
    ARRAY(const TiledObject *) objects = {0};
    for (size_t i = 0; i < layer->object_count; i++)
        if (layer->objects[i].gid && layer->objects[i].visible)
            ARRAY_PUSH(objects, &layer->objects[i]);
    if (objects.count > 1 && !layer->index_order)
        qsort((void *)objects.items, objects.count, sizeof(const TiledObject *), from_the_top);
    ARRAY(Stamp) stamps = {0};
    ARRAY_EACH (const TiledObject *, object, objects) {
        int32_t cell = palette_cell(&painter->palette, (*object)->gid);
        if (cell)
            ARRAY_PUSH(stamps, stamp_of(*object, cell, palette_tile(&painter->palette, cell)));
    }
    ARRAY_FREE(objects);
    LIST_KEEP(drawn->stamps, stamps, &painter->loader->world->arena);
    return drawn->stamps.count > 0;
}

static bool read_image(Painter *painter, const TiledLayer *layer, TileLayer *drawn)
{
    int32_t cell = palette_image_cell(&painter->palette, &layer->image, layer->origin);
    if (!cell)
        return false;
    const Tile *tile = palette_tile(&painter->palette, cell);
    Stamp *stamp = ARENA_NEW(&painter->loader->world->arena, Stamp);
    *stamp = (Stamp){cell, .y = tile->height, .width = tile->width, .height = tile->height};
    LIST_SET(drawn->stamps, stamp, 1);
    drawn->repeat_x = layer->repeat_x;
    drawn->repeat_y = layer->repeat_y;
    return true;
}

/* False if there is nothing in it to draw. */
static bool read_layer(Painter *painter, const TiledLayer *layer, TileLayer *drawn)
{
    const uint32_t white = 0xffffff;
    Arena *arena = &painter->loader->world->arena;
    uint32_t tint = layer->tint & white;
    *drawn = (TileLayer){
        .name = id_is_valid(layer->name) ? arena_text(arena, layer->name) : "",
        .x = to_pixel(layer->offset.x),
        .y = to_pixel(layer->offset.y),
        .opacity = to_pixel(fmin(layer->opacity, 1) * (layer->tint >> 24) / 255 * OPACITY_WHOLE),
        .tint = tint == white ? NULL : arena_format(arena, "#%06x", tint),
        .above = read_switch(layer, "above", is_named_above(layer))};
    drawn->flat = read_switch(layer, "flat", layer->kind == TILED_IMAGE) && !drawn->above;
    if (layer->kind == TILED_TILES)
        return read_grid(painter, layer, drawn);
    return layer->kind == TILED_OBJECTS ? read_stamps(painter, layer, drawn)
                                        : read_image(painter, layer, drawn);
}

void tiles_read(Loader *loader, const MapDef *map, const TiledMap *tiled, int32_t tile_size)
{
    Arena *arena = &loader->world->arena;
    MapTiles *kept = ARENA_NEW(arena, MapTiles);
    *kept = (MapTiles){.map = map->id,
                       .tile_size = tile_size,
                       .tile_width = tiled->tile_width,
                       .tile_height = tiled->tile_height,
                       .x = to_pixel((double)tiled->area.column * tiled->tile_width),
                       .y = to_pixel((double)tiled->area.row * tiled->tile_height),
                       .width = to_pixel((double)tiled->area.width * tiled->tile_width),
                       .height = to_pixel((double)tiled->area.height * tiled->tile_height),
                       .background = arena_text(arena, tiled->background)};
    Painter painter = {loader, tiled, .palette = {loader, .map = tiled}};
    ARRAY(TileLayer) layers = {0};
    for (size_t i = 0; i < tiled->layer_count; i++) {
        const TiledLayer *layer = &tiled->layers[i];
        TileLayer drawn;
        if (layer->visible && layer->opacity > 0 && read_layer(&painter, layer, &drawn))
            ARRAY_PUSH(layers, drawn);
    }
    LIST_KEEP(kept->layers, layers, arena);
    palette_finish(&painter.palette, kept);
    name_table_put(&loader->world->art.tiles, kept->map, kept);
}
