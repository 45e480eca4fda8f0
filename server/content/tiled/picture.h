/* What clients draw of a Tiled map. The rules never see it. */
#pragma once

#include "server/content/loader.h"
#include "server/content/tiled/model.h"

/* Adds the map's visible layers to the world's art. `tile_size` is a cell's side in subunits. */
void tiles_read(Loader *loader, const MapDef *map, const TiledMap *tiled, int32_t tile_size);
