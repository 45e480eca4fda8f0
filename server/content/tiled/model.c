#include "server/content/tiled/model.h"

#include <json.h>
#include <math.h>

const TiledTilesetUse *tiled_tileset_of(const TiledMap *map, uint32_t gid)
{
    gid &= TILED_GID_MASK;
    size_t low = 0;
    for (size_t high = map->tileset_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (map->tilesets[middle].first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &map->tilesets[low - 1] : NULL;
}

const TiledTile *tiled_tile(const TiledTileset *tileset, uint32_t id)
{
    for (size_t low = 0, high = tileset->described_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tileset->tiles[middle].id == id)
            return &tileset->tiles[middle];
        if (tileset->tiles[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const TiledTile *tiled_tile_of(const TiledMap *map, uint32_t gid)
{
    const TiledTilesetUse *use = tiled_tileset_of(map, gid);
    return use ? tiled_tile(use->tileset, (gid & TILED_GID_MASK) - use->first_gid) : NULL;
}

uint32_t tiled_gid_at(const TiledLayer *layer, int32_t column, int32_t row)
{
    int64_t across = (int64_t)column - layer->area.column;
    int64_t down = (int64_t)row - layer->area.row;
    if (across < 0 || down < 0 || across >= layer->area.width || down >= layer->area.height)
        return 0;
    return layer->gids[down * layer->area.width + across];
}

TiledPoint tiled_object_point(const TiledObject *object, TiledPoint point)
{
    /* Rounded, so that quarter turns are exact and every maths library agrees. */
    const double steps = 1 << 30;
    double angle = fmod(object->rotation, 360) * M_PI / 180;
    double cosine = round(cos(angle) * steps) / steps;
    double sine = round(sin(angle) * steps) / steps;
    return (TiledPoint){object->x + point.x * cosine - point.y * sine,
                        object->y + point.x * sine + point.y * cosine};
}

int32_t tiled_reference(Json *value)
{
    Json *id = NULL;
    return json_object_object_get_ex(value, "$object", &id) ? json_object_get_int(id) : 0;
}
