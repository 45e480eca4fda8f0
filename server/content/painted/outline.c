/* Slanting and round shapes, cut into the upright strips that the collision index can hold. */
#include <math.h>

#include "server/content/painted/relief.h"

enum { STRIPS_IN_A_TILE = 4, FENCES_IN_A_TILE = 8, STEPS_FOR_A_RUN = 8 };

/* Turning by a right angle is not exact. */
static const double SLACK = 1e-6;

typedef struct Run {
    double left, right;
} Run;

typedef ARRAY(Run) Runs;

static TiledRect bounds_of(const TiledPoint *points, size_t count)
{
    TiledRect bounds = {points->x, points->y, points->x, points->y};
    for (size_t i = 1; i < count; i++)
        bounds = (TiledRect){fmin(bounds.left, points[i].x), fmin(bounds.top, points[i].y),
                             fmax(bounds.right, points[i].x), fmax(bounds.bottom, points[i].y)};
    return bounds;
}

static bool is_upright(TiledPoint a, TiledPoint b)
{
    return fabs(a.x - b.x) < SLACK || fabs(a.y - b.y) < SLACK;
}

static bool is_upright_rect(const TiledPoint *points, size_t count)
{
    for (size_t i = 0; count == 4 && i < count; i++)
        if (!is_upright(points[i], points[(i + 1) % count]))
            return false;
    return count == 4;
}

static double x_at(TiledPoint a, TiledPoint b, double y)
{
    return a.x + (b.x - a.x) * fmin(fmax((y - a.y) / (b.y - a.y), 0), 1);
}

static int by_left(const void *first, const void *second)
{
    const Run *a = first;
    const Run *b = second;
    return (a->left > b->left) - (a->left < b->left);
}

static void sort_runs(Runs *runs)
{
    if (runs->count > 1)
        qsort(runs->items, runs->count, sizeof(Run), by_left);
}

/* Replaces `runs` with the parts of the line at `y` that are within the polygon. */
static void find_interior(Runs *runs, const TiledPoint *points, size_t count, double y)
{
    runs->count = 0;
    for (size_t i = 0; i < count; i++) {
        TiledPoint a = points[i];
        TiledPoint b = points[(i + 1) % count];
        if ((a.y <= y) != (b.y <= y))
            ARRAY_PUSH(*runs, (Run){.left = x_at(a, b, y)});
    }
    sort_runs(runs);
    runs->count /= 2;
    for (size_t i = 0; i < runs->count; i++)
        runs->items[i] = (Run){runs->items[2 * i].left, runs->items[2 * i + 1].left};
}

/* Adds where the edges run between two heights, so that a thin shape has no gaps. */
static void add_edges(Runs *runs, const TiledPoint *points, size_t count, double top, double bottom)
{
    for (size_t i = 0; i < count; i++) {
        TiledPoint a = points[i];
        TiledPoint b = points[(i + 1) % count];
        if (fmax(a.y, b.y) <= top + SLACK || fmin(a.y, b.y) >= bottom - SLACK)
            continue;
        double from = a.y == b.y ? a.x : x_at(a, b, top);
        double to = a.y == b.y ? b.x : x_at(a, b, bottom);
        ARRAY_PUSH(*runs, (Run){fmin(from, to), fmax(from, to)});
    }
    sort_runs(runs);
}

static void add_runs(Relief *relief, const Runs *runs, TiledRect strip, int32_t top)
{
    for (size_t i = 0; i < runs->count;) {
        strip.left = runs->items[i].left;
        strip.right = runs->items[i++].right;
        for (; i < runs->count && runs->items[i].left <= strip.right; i++)
            strip.right = fmax(strip.right, runs->items[i].right);
        relief_add_rect(relief, strip, top);
    }
}

void relief_add_polygon(Relief *relief, const TiledPoint *points, size_t count, int32_t top)
{
    if (count < 3)
        return;
    TiledRect bounds = bounds_of(points, count);
    if (is_upright_rect(points, count)) {
        relief_add_rect(relief, bounds, top);
        return;
    }
    TiledRect edges = relief_edges(relief);
    double first = fmax(bounds.top, edges.top);
    double last = fmin(bounds.bottom, edges.bottom);
    if (first >= last)
        return;
    bool pit = top == PIT_TOP;
    double depth = relief->map->tile_height / (pit ? 1.0 : STRIPS_IN_A_TILE);
    Runs runs = {0};
    for (int32_t i = (int32_t)floor(first / depth); i * depth < last; i++) {
        TiledRect strip = {.top = fmax(i * depth, first), .bottom = fmin((i + 1) * depth, last)};
        find_interior(&runs, points, count,
                      pit ? (i + 0.5) * depth : (strip.top + strip.bottom) / 2);
        if (!pit)
            add_edges(&runs, points, count, strip.top, strip.bottom);
        if (!relief_spend(relief, (int64_t)(count + runs.count * STEPS_FOR_A_RUN)))
            break;
        add_runs(relief, &runs, strip, top);
    }
    ARRAY_FREE(runs);
}

void relief_add_fence(Relief *relief, const TiledPoint *points, size_t count, int32_t top)
{
    double half_width = relief->map->tile_width / (2.0 * FENCES_IN_A_TILE);
    double half_depth = relief->map->tile_height / (2.0 * FENCES_IN_A_TILE);
    for (size_t i = 0; i + 1 < count; i++) {
        TiledPoint a = points[i];
        TiledPoint b = points[i + 1];
        if (is_upright(a, b)) {
            TiledRect line = bounds_of(&points[i], 2);
            relief_add_rect(relief,
                            (TiledRect){line.left - half_width, line.top - half_depth,
                                        line.right + half_width, line.bottom + half_depth},
                            top);
            continue;
        }
        double length = hypot(b.x - a.x, b.y - a.y);
        TiledPoint side = {(a.y - b.y) / length * half_width, (b.x - a.x) / length * half_depth};
        const TiledPoint corners[] = {{a.x + side.x, a.y + side.y},
                                      {b.x + side.x, b.y + side.y},
                                      {b.x - side.x, b.y - side.y},
                                      {a.x - side.x, a.y - side.y}};
        relief_add_polygon(relief, corners, COUNT_OF(corners), top);
    }
}
