/* The walls, ledges and pits of a map while they are gathered, and their merging into few boxes.
 * Points and rectangles are in the map's pixels. */
#pragma once

#include "server/content/loader.h"
#include "server/content/tiled/model.h"

/* A top is the height of a ledge in subunits, or one of the first two. */
enum {
    PIT_TOP = -1,
    WALL_TOP = 20000 * UNIT, /* above the reach of the strongest spring */
    MAX_LEDGE_UNITS = 1000,
    FLOOR_DEPTH = 4 * UNIT,
};

typedef ARRAY(Box) Boxes;

typedef struct Relief {
    const TiledMap *map;
    int32_t tile_size;
    int32_t *tops; /* of whole cells, row by row; 0 is the floor */
    bool *pits;
    Boxes pieces;  /* what does not fill a cell */
    int64_t spent; /* see relief_spend */
} Relief;

Relief relief_new(const TiledMap *map, int32_t tile_size);
void relief_free(Relief *relief);

/* The map's edges. */
TiledRect relief_edges(const Relief *relief);

/* Counts steps of work. False once the map has had its share, and all that is added is dropped. */
bool relief_spend(Relief *relief, int64_t steps);

/* Each leaves out what is beyond the map's edges. */
void relief_add_cell(Relief *relief, int32_t column, int32_t row, int32_t top);
void relief_add_rect(Relief *relief, TiledRect rect, int32_t top);

/* outline.c: a closed shape, and a line that blocks. */
void relief_add_polygon(Relief *relief, const TiledPoint *points, size_t count, int32_t top);
void relief_add_fence(Relief *relief, const TiledPoint *points, size_t count, int32_t top);

/* The floor, the walls round it and all that was added, for the caller to free. Call it once. */
Boxes relief_merge(Relief *relief);
