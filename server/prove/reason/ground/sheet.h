/* The free space of a map as seen from one inside. It is cut into upright cells over each of which
 * the fixed solids are the same, and each cell into the layers between them.
 *
 * Solids are grown by a body's radius, so that a body is a point: its feet. Every box here includes
 * its `max`, which keeps a gap that a body only just fits. */
#pragma once

#include "base/memory.h"
#include "protocol/motion/body.h"
#include "server/content/map_def.h"

/* Layers have room for something this high, as a beemerang or an item is. A body needs more. */
enum { LEAST_HEIGHT = UNIT, BODY_HEADROOM = BODY_HEIGHT - LEAST_HEIGHT };

typedef struct Layer {
    int32_t cell;
    int32_t floor, ceiling; /* the lowest and highest that feet can be */
    bool has_floor;         /* if not, `floor` is just below the map's y_limit */
} Layer;

typedef struct Stretch {
    int32_t first, end;
} Stretch;

typedef struct Cell {
    Box box;
    Stretch layers, gates, neighbours;
} Cell;

typedef ARRAY(int32_t) Indexes;

typedef struct Sheet {
    int32_t inside;
    ARRAY(struct Fork) forks;
    ARRAY(Cell) cells;
    ARRAY(Layer) layers;
    ARRAY(const Collider *) gates;
    Indexes neighbours;
} Sheet;

/* Takes its steps from `budget`. If that goes below 0, the sheet is unfinished. */
Sheet sheet_build(const MapDef *map, int32_t inside, int64_t *budget);
void sheet_free(Sheet *sheet);

/* Sets `found` to the cells that meet a box, whatever its height. */
void sheet_cells_in(const Sheet *sheet, Box box, Indexes *found);

/* The layer that a point is in, or -1. */
int32_t sheet_layer_at(const Sheet *sheet, Vec3 feet);

/* Where the feet are of something `height` high that overlaps a box of the map. */
Box box_touched_from(Box box, int32_t height);

/* These two ignore height. */
bool box_meets(Box a, Box b);
int32_t box_distance(Box a, Box b);

Box box_common(Box a, Box b);
Box box_around(Box a, Box b);
Box box_grown(Box box, int32_t sideways, int32_t vertically);

static inline int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}
