#include "server/content/painted/relief.h"

#include <math.h>

enum { MAX_STEPS = 100000000, STEPS_FOR_A_PIECE = 50 };

static size_t cell_count(const Relief *relief)
{
    return (size_t)relief->map->area.width * (size_t)relief->map->area.height;
}

Relief relief_new(const TiledMap *map, int32_t tile_size)
{
    Relief relief = {.map = map, .tile_size = tile_size};
    relief.tops = NEW_ARRAY(int32_t, cell_count(&relief));
    relief.pits = NEW_ARRAY(bool, cell_count(&relief));
    return relief;
}

void relief_free(Relief *relief)
{
    free(relief->tops);
    free(relief->pits);
    ARRAY_FREE(relief->pieces);
}

TiledRect relief_edges(const Relief *relief)
{
    TiledArea area = relief->map->area;
    double width = relief->map->tile_width;
    double height = relief->map->tile_height;
    return (TiledRect){area.column * width, area.row * height, (area.column + area.width) * width,
                       (area.row + area.height) * height};
}

bool relief_spend(Relief *relief, int64_t steps)
{
    relief->spent += steps;
    return relief->spent <= MAX_STEPS;
}

void relief_add_cell(Relief *relief, int32_t column, int32_t row, int32_t top)
{
    TiledArea area = relief->map->area;
    int64_t x = (int64_t)column - area.column;
    int64_t y = (int64_t)row - area.row;
    if (x < 0 || y < 0 || x >= area.width || y >= area.height)
        return;
    int64_t index = y * area.width + x;
    if (top == PIT_TOP)
        relief->pits[index] = true;
    else if (top > relief->tops[index])
        relief->tops[index] = top;
}

/* Adds each cell whose middle is in a rectangle that is given in cells. */
static void add_cells(Relief *relief, TiledRect cells, int32_t top)
{
    int32_t left = (int32_t)ceil(cells.left - 0.5);
    int32_t right = (int32_t)ceil(cells.right - 0.5);
    int32_t bottom = (int32_t)ceil(cells.bottom - 0.5);
    for (int32_t row = (int32_t)ceil(cells.top - 0.5); row < bottom; row++) {
        if (!relief_spend(relief, 1 + right - left))
            return;
        for (int32_t column = left; column < right; column++)
            relief_add_cell(relief, column, row, top);
    }
}

static Box box_of_cells(const Relief *relief, TiledRect cells, int32_t top)
{
    double size = relief->tile_size;
    return (Box){
        {round_to_int(cells.left * size), -FLOOR_DEPTH, round_to_int(-cells.bottom * size)},
        {round_to_int(cells.right * size), top, round_to_int(-cells.top * size)}};
}

static bool is_one_cell(TiledRect cells)
{
    return cells.left == floor(cells.left) && cells.top == floor(cells.top) &&
           cells.right == cells.left + 1 && cells.bottom == cells.top + 1;
}

void relief_add_rect(Relief *relief, TiledRect rect, int32_t top)
{
    TiledRect edges = relief_edges(relief);
    double width = relief->map->tile_width;
    double height = relief->map->tile_height;
    TiledRect cells = {fmax(rect.left, edges.left) / width, fmax(rect.top, edges.top) / height,
                       fmin(rect.right, edges.right) / width,
                       fmin(rect.bottom, edges.bottom) / height};
    if (cells.left >= cells.right || cells.top >= cells.bottom)
        return;
    if (top == PIT_TOP || is_one_cell(cells)) {
        add_cells(relief, cells, top);
        return;
    }
    Box box = box_of_cells(relief, cells, top);
    if (box.min.x < box.max.x && box.min.z < box.max.z && relief_spend(relief, STEPS_FOR_A_PIECE))
        ARRAY_PUSH(relief->pieces, box);
}

static bool is_run(const int32_t *cells, int32_t length, int32_t value)
{
    while (length > 0 && cells[length - 1] == value)
        length--;
    return length == 0;
}

/* Empties the grid into boxes, each as wide and then as deep as cells of one top allow. */
static void take_cells(Relief *relief, bool as_floor, Boxes *boxes)
{
    TiledArea area = relief->map->area;
    size_t stride = (size_t)area.width;
    for (size_t index = 0, count = cell_count(relief); index < count; index++) {
        int32_t *first = &relief->tops[index];
        int32_t top = *first;
        if (!top)
            continue;
        int32_t x = (int32_t)(index % stride);
        int32_t y = (int32_t)(index / stride);
        int32_t width = 1;
        int32_t depth = 0;
        while (x + width < area.width && first[width] == top)
            width++;
        for (; y + depth < area.height && is_run(first, width, top); depth++, first += stride)
            for (int32_t i = 0; i < width; i++)
                first[i] = 0;
        x += area.column;
        y += area.row;
        TiledRect cells = {x, y, x + width, y + depth};
        ARRAY_PUSH(*boxes, box_of_cells(relief, cells, as_floor ? 0 : top));
    }
}

static int compare(int32_t a, int32_t b)
{
    return (a > b) - (a < b);
}

static int by_strip(const Box *a, const Box *b)
{
    return a->max.y != b->max.y   ? compare(a->max.y, b->max.y)
           : a->min.z != b->min.z ? compare(a->min.z, b->min.z)
                                  : compare(a->max.z, b->max.z);
}

static int by_strip_then_x(const void *first, const void *second)
{
    const Box *a = first;
    const Box *b = second;
    int order = by_strip(a, b);
    return order ? order : compare(a->min.x, b->min.x);
}

/* Joins boxes that continue one another along x, and then swaps x and z. */
static void join_and_turn(Boxes *boxes)
{
    if (boxes->count == 0)
        return;
    qsort(boxes->items, boxes->count, sizeof(Box), by_strip_then_x);
    Box *last = boxes->items;
    ARRAY_EACH (const Box, box, *boxes) {
        if (by_strip(last, box) != 0 || box->min.x > last->max.x)
            *++last = *box;
        else if (box->max.x > last->max.x)
            last->max.x = box->max.x;
    }
    boxes->count = (size_t)(last - boxes->items) + 1;
    ARRAY_EACH (Box, box, *boxes)
        *box = (Box){{box->min.z, box->min.y, box->min.x}, {box->max.z, box->max.y, box->max.x}};
}

static void add_border(const Relief *relief, Boxes *boxes)
{
    TiledArea area = relief->map->area;
    double left = area.column;
    double top = area.row;
    double right = left + area.width;
    double bottom = top + area.height;
    const TiledRect sides[] = {{left - 1, top - 1, right + 1, top},
                               {left - 1, bottom, right + 1, bottom + 1},
                               {left - 1, top, left, bottom},
                               {right, top, right + 1, bottom}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        ARRAY_PUSH(*boxes, box_of_cells(relief, sides[i], WALL_TOP));
}

Boxes relief_merge(Relief *relief)
{
    Boxes boxes = relief->pieces;
    relief->pieces = (Boxes){0};
    take_cells(relief, false, &boxes);
    join_and_turn(&boxes);
    join_and_turn(&boxes);
    for (size_t i = 0, count = cell_count(relief); i < count; i++)
        relief->tops[i] = !relief->pits[i];
    take_cells(relief, true, &boxes);
    add_border(relief, &boxes);
    return boxes;
}
