#include "client-sample/lib/art/mosaic.h"

#include <zlib.h>

#include "client-sample/lib/art/gallery.h"
#include "client-sample/lib/convert.h"

_Static_assert((int)SB_CELL_FLIP_DIAGONAL == CELL_FLIP_DIAGONAL &&
                   (int)SB_CELL_FLIP_Y == CELL_FLIP_Y && (int)SB_CELL_FLIP_X == CELL_FLIP_X,
               "the public bits are the protocol's");

typedef struct Grid {
    SbArt file;
    const uint32_t *cells;
    bool settled; /* it has been unpacked, or cannot be */
} Grid;

static SbArt file_of(const ArtInfo *info)
{
    return (SbArt){.name = or_empty(info->name),
                   .hash = info->hash,
                   .type = or_empty(info->type),
                   .bytes = (size_t)info->bytes,
                   .width = info->width,
                   .height = info->height,
                   .frame_width = info->width,
                   .frame_height = info->height,
                   .color = ""};
}

static bool tile_is_sound(const MapTiles *map, const Tile *tile)
{
    if (tile->image < 0 || (size_t)tile->image >= map->images.count)
        return false;
    ARRAY_EACH (const TileFrame, frame, tile->frames)
        if (frame->ms <= 0 || frame->tile <= 0 || (size_t)frame->tile > map->tiles.count)
            return false;
    const ArtInfo *file = &map->images.items[tile->image].file;
    return art_can_be_fetched(file) && file->width <= MAX_PICTURE_PIXELS &&
           file->height <= MAX_PICTURE_PIXELS && tile->x >= 0 && tile->y >= 0 && tile->width > 0 &&
           tile->height > 0 && (int64_t)tile->x + tile->width <= file->width &&
           (int64_t)tile->y + tile->height <= file->height;
}

static bool is_sound(const MapTiles *map)
{
    ARRAY_EACH (const Tile, tile, map->tiles)
        if (!tile_is_sound(map, tile))
            return false;
    int64_t total = 0;
    ARRAY_EACH (const TileLayer, layer, map->layers) {
        int64_t cells = (int64_t)layer->columns * layer->rows;
        if (layer->columns < 0 || layer->rows < 0 || cells > MAX_LAYER_CELLS ||
            (cells > 0 && !art_can_be_fetched(&layer->cells)))
            return false;
        total += cells;
    }
    return total <= MAX_DRAWN_CELLS && map->tile_size > 0 && map->tile_width > 0 &&
           map->tile_height > 0;
}

static const SbTile *convert_tiles(const MapTiles *map, Arena *arena)
{
    SbArt *images = ARENA_ARRAY(arena, SbArt, map->images.count);
    for (size_t i = 0; i < map->images.count; i++)
        images[i] = file_of(&map->images.items[i].file);
    SbTile *tiles = ARENA_ARRAY(arena, SbTile, map->tiles.count);
    for (size_t i = 0; i < map->tiles.count; i++) {
        const Tile *tile = &map->tiles.items[i];
        tiles[i] = (SbTile){.image = &images[tile->image],
                            .transparent = or_empty(map->images.items[tile->image].transparent),
                            .x = tile->x,
                            .y = tile->y,
                            .width = tile->width,
                            .height = tile->height,
                            .offset_x = tile->offset_x,
                            .offset_y = tile->offset_y,
                            .fit = tile->fit};
    }
    return tiles;
}

static SbTileLayer convert_layer(const TileLayer *layer, Arena *arena)
{
    SbStamp *stamps = ARENA_ARRAY(arena, SbStamp, layer->stamps.count);
    for (size_t i = 0; i < layer->stamps.count; i++) {
        const Stamp *stamp = &layer->stamps.items[i];
        stamps[i] = (SbStamp){(uint32_t)stamp->cell, stamp->x,      stamp->y,
                              stamp->width,          stamp->height, (float)stamp->rotation / 1000};
    }
    return (SbTileLayer){.name = or_empty(layer->name),
                         .x = layer->x,
                         .y = layer->y,
                         .opacity = fminf(fmaxf((float)layer->opacity / OPACITY_WHOLE, 0), 1),
                         .tint = or_empty(layer->tint),
                         .above = layer->above,
                         .flat = layer->flat,
                         .repeat_x = layer->repeat_x,
                         .repeat_y = layer->repeat_y,
                         .columns = layer->columns,
                         .rows = layer->rows,
                         .stamps = stamps,
                         .stamp_count = layer->stamps.count};
}

bool mosaic_apply_event(Mosaic *mosaic, const Event *event, Error *error)
{
    if (event->type == EVENT_MAP || event->type == EVENT_TILES)
        mosaic_free(mosaic);
    if (event->type != EVENT_TILES)
        return true;
    if (!is_sound(&event->tiles))
        return error_set(error, "the map's tiles are out of range");
    Arena *arena = &mosaic->arena;
    const MapTiles *map = &((Event *)shape_copy(&EVENT_SHAPE, event, 1, arena))->tiles;
    SbTileLayer *layers = ARENA_ARRAY(arena, SbTileLayer, map->layers.count);
    mosaic->grids = ARENA_ARRAY(arena, Grid, map->layers.count);
    for (size_t i = 0; i < map->layers.count; i++) {
        layers[i] = convert_layer(&map->layers.items[i], arena);
        mosaic->grids[i] = (Grid){file_of(&map->layers.items[i].cells),
                                  .settled = layers[i].columns == 0 || layers[i].rows == 0};
    }
    mosaic->present = true;
    mosaic->sources = map->tiles.items;
    mosaic->shown = (SbTiles){.tile_size = (float)map->tile_size / UNIT,
                              .tile_width = map->tile_width,
                              .tile_height = map->tile_height,
                              .x = map->x,
                              .y = map->y,
                              .width = map->width,
                              .height = map->height,
                              .background = or_empty(map->background),
                              .tiles = convert_tiles(map, arena),
                              .tile_count = map->tiles.count,
                              .layers = layers,
                              .layer_count = map->layers.count};
    return true;
}

const SbTile *mosaic_tile(const Mosaic *mosaic, uint32_t cell, double seconds)
{
    size_t number = cell >> CELL_TILE_SHIFT;
    if (number == 0 || number > mosaic->shown.tile_count)
        return NULL;
    const Tile *source = &mosaic->sources[number - 1];
    double length = 0;
    ARRAY_EACH (const TileFrame, frame, source->frames)
        length += frame->ms;
    double left = length > 0 ? fmod(seconds * 1000, length) : 0;
    ARRAY_EACH (const TileFrame, frame, source->frames) {
        if (left < frame->ms)
            return &mosaic->shown.tiles[frame->tile - 1];
        left -= frame->ms;
    }
    return &mosaic->shown.tiles[number - 1];
}

static const uint32_t *unpack(const void *file, size_t size, size_t count, Arena *arena)
{
    uint32_t *cells = ARENA_ARRAY(arena, uint32_t, count);
    uLongf unpacked = count * sizeof *cells;
    if (uncompress((Bytef *)cells, &unpacked, file, size) != Z_OK ||
        unpacked != count * sizeof *cells)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = (const uint8_t *)&cells[i];
        cells[i] = (uint32_t)at[3] << 24 | (uint32_t)at[2] << 16 | (uint32_t)at[1] << 8 | at[0];
    }
    return cells;
}

const uint32_t *mosaic_cells(Mosaic *mosaic, Fetcher *fetcher, size_t layer)
{
    if (layer >= mosaic->shown.layer_count)
        return NULL;
    Grid *grid = &mosaic->grids[layer];
    const void *file = grid->settled ? NULL : fetcher_get(fetcher, &grid->file);
    if (file) {
        const SbTileLayer *shown = &mosaic->shown.layers[layer];
        grid->cells = unpack(file, grid->file.bytes, (size_t)shown->columns * (size_t)shown->rows,
                             &mosaic->arena);
        grid->settled = true;
    }
    return grid->cells;
}

void mosaic_free(Mosaic *mosaic)
{
    arena_free(&mosaic->arena);
    *mosaic = (Mosaic){0};
}
