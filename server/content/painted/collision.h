/* Finds what blocks the way in a Tiled map. */
#pragma once

#include "server/content/painted/relief.h"
#include "server/content/painted/roles.h"

/* The map's floor, walls and ledges, for the caller to free. None if the map is past a limit. */
Boxes collision_read(const PaintSettings *settings, const TiledMap *map);
