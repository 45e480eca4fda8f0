#include "server/prove/reason/ground/sheet.h"

#include "protocol/motion/angle.h"
#include "server/content/entities/hazard.h"

enum { FAR = 2 * MAX_COORDINATE };

/* A node of the tree of cells. What lies before `at` is under the fork that follows it. */
typedef struct Fork {
    bool along_x;
    int32_t at;
    int32_t after; /* the fork for the rest, or 0 in a leaf */
    int32_t cell;  /* a leaf's */
} Fork;

typedef struct Block {
    Box box;
    const Collider *gate; /* NULL for a fixed solid */
} Block;

typedef struct Cutting {
    Sheet *sheet;
    ARRAY(Block) blocks;
    Indexes stack; /* the blocks that meet each cell on the way down the tree */
    ARRAY(Box) column;
    int32_t bottom;
    int64_t budget;
} Cutting;

Box box_touched_from(Box box, int32_t height)
{
    box = box_grown(box, BODY_RADIUS - 1, -1);
    box.min.y -= height;
    return box;
}

bool box_meets(Box a, Box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

int32_t box_distance(Box a, Box b)
{
    int32_t x = clamp_int(greater(a.min.x - b.max.x, b.min.x - a.max.x), 0, MAX_COORDINATE);
    int32_t z = clamp_int(greater(a.min.z - b.max.z, b.min.z - a.max.z), 0, MAX_COORDINATE);
    return x && z ? vec_length((Vec3){x, 0, z}) : x + z;
}

static Vec3 least_of(Vec3 a, Vec3 b)
{
    return (Vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static Vec3 most_of(Vec3 a, Vec3 b)
{
    return (Vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

Box box_common(Box a, Box b)
{
    return (Box){most_of(a.min, b.min), least_of(a.max, b.max)};
}

Box box_around(Box a, Box b)
{
    return (Box){least_of(a.min, b.min), most_of(a.max, b.max)};
}

Box box_grown(Box box, int32_t sideways, int32_t vertically)
{
    Vec3 by = {sideways, vertically, sideways};
    return (Box){vec_sub(box.min, by), vec_add(box.max, by)};
}

static int32_t *along(Vec3 *point, bool along_x)
{
    return along_x ? &point->x : &point->z;
}

static int compare_bottoms(const void *a, const void *b)
{
    int32_t one = ((const Box *)a)->min.y, other = ((const Box *)b)->min.y;
    return (one > other) - (one < other);
}

static void add_layers(Cutting *cutting)
{
    Sheet *sheet = cutting->sheet;
    if (cutting->column.count > 1)
        qsort(cutting->column.items, cutting->column.count, sizeof(Box), compare_bottoms);
    Layer layer = {.cell = (int32_t)sheet->cells.count, .floor = cutting->bottom};
    ARRAY_EACH (const Box, solid, cutting->column) {
        layer.ceiling = solid->min.y - 1;
        if (layer.floor <= layer.ceiling)
            ARRAY_PUSH(sheet->layers, layer);
        layer.has_floor |= solid->max.y >= layer.floor;
        layer.floor = greater(layer.floor, solid->max.y + 1);
    }
    layer.ceiling = FAR;
    ARRAY_PUSH(sheet->layers, layer);
}

static void add_cell(Cutting *cutting, Box box, size_t first)
{
    Sheet *sheet = cutting->sheet;
    Cell cell = {box, .layers.first = (int32_t)sheet->layers.count,
                 .gates.first = (int32_t)sheet->gates.count};
    cutting->column.count = 0;
    for (size_t i = first; i < cutting->stack.count; i++) {
        const Block *block = &cutting->blocks.items[cutting->stack.items[i]];
        if (block->gate)
            ARRAY_PUSH(sheet->gates, block->gate);
        else
            ARRAY_PUSH(cutting->column, block->box);
    }
    add_layers(cutting);
    cell.layers.end = (int32_t)sheet->layers.count;
    cell.gates.end = (int32_t)sheet->gates.count;
    ARRAY_PUSH(sheet->forks, (Fork){.cell = (int32_t)sheet->cells.count});
    ARRAY_PUSH(sheet->cells, cell);
}

typedef struct Edges {
    int64_t least, most, nearest;
} Edges;

/* The edges of blocks that lie within a cell, and the one nearest to `aim`. */
static Edges edges_within(const Cutting *cutting, Box box, size_t first, bool along_x, int64_t aim)
{
    Edges edges = {INT32_MAX, INT32_MIN, 4 * (int64_t)INT32_MAX};
    for (size_t i = first; i < cutting->stack.count; i++) {
        Box *block = &cutting->blocks.items[cutting->stack.items[i]].box;
        int32_t both[] = {*along(&block->min, along_x), *along(&block->max, along_x) + 1};
        for (size_t side = 0; side < COUNT_OF(both); side++) {
            int32_t edge = both[side];
            if (edge <= *along(&box.min, along_x) || edge > *along(&box.max, along_x))
                continue;
            edges.least = edge < edges.least ? edge : edges.least;
            edges.most = edge > edges.most ? edge : edges.most;
            if (llabs(edge - aim) < llabs(edges.nearest - aim))
                edges.nearest = edge;
        }
    }
    return edges;
}

static void cut(Cutting *cutting, Box box, size_t first);

static void cut_part(Cutting *cutting, Box part, size_t first)
{
    size_t end = cutting->stack.count;
    for (size_t i = first; i < end; i++) {
        int32_t block = cutting->stack.items[i];
        if (box_meets(cutting->blocks.items[block].box, part))
            ARRAY_PUSH(cutting->stack, block);
    }
    cut(cutting, part, end);
    cutting->stack.count = end;
}

/* Each cut halves the spread of the edges along one axis, so the tree is at most 64 deep. */
static void cut(Cutting *cutting, Box box, size_t first)
{
    Sheet *sheet = cutting->sheet;
    cutting->budget -= 8 + (int64_t)(cutting->stack.count - first);
    if (cutting->budget < 0)
        return;
    Edges x = edges_within(cutting, box, first, true, 0);
    Edges z = edges_within(cutting, box, first, false, 0);
    bool along_x = x.most - x.least > z.most - z.least;
    Edges edges = along_x ? x : z;
    if (edges.least > edges.most) {
        add_cell(cutting, box, first);
        return;
    }
    edges = edges_within(cutting, box, first, along_x, (edges.least + edges.most) / 2);
    size_t fork = sheet->forks.count;
    ARRAY_PUSH(sheet->forks, (Fork){along_x, .at = (int32_t)edges.nearest});
    Box before = box, after = box;
    *along(&before.max, along_x) = (int32_t)edges.nearest - 1;
    *along(&after.min, along_x) = (int32_t)edges.nearest;
    cut_part(cutting, before, first);
    sheet->forks.items[fork].after = (int32_t)sheet->forks.count;
    cut_part(cutting, after, first);
}

static void gather_cells(const Sheet *sheet, int32_t index, Box *box, Indexes *found)
{
    const Fork *fork = &sheet->forks.items[index];
    if (!fork->after) {
        ARRAY_PUSH(*found, fork->cell);
        return;
    }
    if (*along(&box->min, fork->along_x) < fork->at)
        gather_cells(sheet, index + 1, box, found);
    if (*along(&box->max, fork->along_x) >= fork->at)
        gather_cells(sheet, fork->after, box, found);
}

void sheet_cells_in(const Sheet *sheet, Box box, Indexes *found)
{
    found->count = 0;
    gather_cells(sheet, 0, &box, found);
}

/* A body moves along one axis at a time, so cells that share only a corner are no neighbours. */
static void find_neighbours(Sheet *sheet)
{
    Indexes near = {0};
    ARRAY_EACH (Cell, cell, sheet->cells) {
        cell->neighbours.first = (int32_t)sheet->neighbours.count;
        sheet_cells_in(sheet, box_grown(cell->box, 1, 0), &near);
        ARRAY_EACH (const int32_t, other, near) {
            Box common = box_common(cell->box, sheet->cells.items[*other].box);
            if ((common.min.x <= common.max.x) != (common.min.z <= common.max.z))
                ARRAY_PUSH(sheet->neighbours, *other);
        }
        cell->neighbours.end = (int32_t)sheet->neighbours.count;
    }
    ARRAY_FREE(near);
}

/* Of the solids that come and go, only gates are obstacles: a tree, say, may be felled. */
static void list_blocks(Cutting *cutting, const MapDef *map)
{
    for (size_t i = 0; i < map->terrain.count; i++) {
        const Collider *solid = &map->terrain.colliders[i];
        if (solid->kind != COLLIDER_SOLID || !insides_meet(solid->inside, cutting->sheet->inside) ||
            (solid->entity &&
             map->entities.items[solid->entity - FIRST_PLACED_ID].type != &GATE_READER))
            continue;
        ARRAY_PUSH(cutting->stack, (int32_t)cutting->blocks.count);
        ARRAY_PUSH(cutting->blocks, (Block){box_touched_from(solid->box, LEAST_HEIGHT),
                                            solid->entity ? solid : NULL});
    }
}

Sheet sheet_build(const MapDef *map, int32_t inside, int64_t *budget)
{
    Sheet sheet = {.inside = inside};
    Cutting cutting = {&sheet, .bottom = map->y_limit - 2 * FASTEST_FALL,
                       .budget = *budget - (int64_t)map->terrain.count};
    list_blocks(&cutting, map);
    cut(&cutting, (Box){{-FAR, -FAR, -FAR}, {FAR, FAR, FAR}}, 0);
    *budget = cutting.budget;
    if (*budget >= 0)
        find_neighbours(&sheet);
    ARRAY_FREE(cutting.blocks);
    ARRAY_FREE(cutting.stack);
    ARRAY_FREE(cutting.column);
    return sheet;
}

int32_t sheet_layer_at(const Sheet *sheet, Vec3 feet)
{
    const Fork *fork = sheet->forks.items;
    while (fork->after)
        fork =
            *along(&feet, fork->along_x) < fork->at ? fork + 1 : &sheet->forks.items[fork->after];
    Stretch layers = sheet->cells.items[fork->cell].layers;
    for (int32_t i = layers.first; i < layers.end; i++)
        if (sheet->layers.items[i].floor <= feet.y && feet.y <= sheet->layers.items[i].ceiling)
            return i;
    return -1;
}

void sheet_free(Sheet *sheet)
{
    ARRAY_FREE(sheet->forks);
    ARRAY_FREE(sheet->cells);
    ARRAY_FREE(sheet->layers);
    ARRAY_FREE(sheet->gates);
    ARRAY_FREE(sheet->neighbours);
}
