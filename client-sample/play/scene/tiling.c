#include "client-sample/play/scene/tiling.h"

#include <math.h>

static const float MOST_REACH = 128, LEAST_REPEAT = 4;

static float within(float value, float least, float most)
{
    return fminf(fmaxf(value, least), most);
}

static void draw(const Tiling *tiling, const Placed *placed)
{
    Picture picture = pictures_tile(tiling->pictures, placed->tile,
                                    fabsf(placed->rect.w) / (float)placed->tile->width);
    picture.shade = placed->shade;
    Rect rect = placed->rect;
    Point middle = {rect.x + rect.w / 2, rect.y + rect.h / 2};
    bool flip_x = placed->cell & SB_CELL_FLIP_X, flip_y = placed->cell & SB_CELL_FLIP_Y;
    Point size = {flip_x ? -rect.w : rect.w, flip_y ? -rect.h : rect.h};
    float angle = placed->angle;
    if (placed->cell & SB_CELL_FLIP_DIAGONAL) { /* that is a mirroring and a quarter turn */
        size = (Point){flip_y ? -rect.h : rect.h, flip_x ? rect.w : -rect.w};
        angle += TURN / 4;
    }
    canvas_picture(pictures_canvas(tiling->pictures), picture,
                   (Rect){middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y}, angle);
}

/* Whether it covers a piece, or a tile that does. It is then brought as far forward as that tile,
 * so that the scenery does not change as somebody walks by. */
static bool must_wait(const Tiling *tiling, Placed *placed)
{
    const float seam = 0.1f; /* neighbours only touch, whatever the rounding */
    Frame frame = placed->frame;
    frame = (Frame){frame.left + seam, frame.top + seam, frame.right - seam, frame.bottom - seam};
    for (size_t i = tiling->held_count; i-- > 0;) {
        if (frames_overlap(tiling->held[i].frame, frame)) {
            placed->foot = fminf(placed->foot, tiling->held[i].foot);
            return true;
        }
    }
    for (size_t i = 0; i < tiling->layout->count; i++) {
        const Piece *piece = &tiling->layout->pieces[i];
        if (piece_depth(piece) > placed->foot && frames_overlap(piece->frame, frame))
            return true;
    }
    return false;
}

static void place(Tiling *tiling, const SbTileLayer *layer, Placed *placed, bool stands)
{
    const Camera *camera = tiling->camera;
    if (!frames_overlap(placed->frame, (Frame){0, 0, camera->width, camera->height}))
        return;
    if (!stands || layer->above || layer->flat || tiling->held_count == MAX_HELD_TILES ||
        !must_wait(tiling, placed)) {
        draw(tiling, placed);
        return;
    }
    size_t at = tiling->held_count++;
    for (; at > 0 && tiling->held[at - 1].foot < placed->foot; at--)
        tiling->held[at] = tiling->held[at - 1];
    tiling->held[at] = *placed;
}

/* `corner` is its bottom left one, in the map's pixels, and so is `size`. */
static Placed placed_at(const Tiling *tiling, Point corner, Point size, float angle)
{
    float wide = size.x * tiling->zoom, high = size.y * tiling->zoom;
    float cosine = cosf(angle), sine = sinf(angle);
    Point origin = tiling->camera->origin;
    Point middle = {origin.x + corner.x * tiling->zoom + (wide * cosine + high * sine) / 2,
                    origin.y + corner.y * tiling->zoom + (wide * sine - high * cosine) / 2};
    Point half = {(fabsf(wide * cosine) + fabsf(high * sine)) / 2,
                  (fabsf(wide * sine) + fabsf(high * cosine)) / 2};
    return (Placed){
        .rect = {middle.x - wide / 2, middle.y - high / 2, wide, high},
        .angle = angle,
        .frame = {middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y}};
}

static float z_of(const Tiling *tiling, float y)
{
    return -y * tiling->map->tile_size / (float)tiling->map->tile_height;
}

/* What is on the screen, in pixels from the layer's corner. */
static Frame view_of(const Tiling *tiling, const SbTileLayer *layer)
{
    const Camera *camera = tiling->camera;
    float left = -camera->origin.x / tiling->zoom - (float)layer->x;
    float top = -camera->origin.y / tiling->zoom - (float)layer->y;
    return (Frame){left, top, left + camera->width / tiling->zoom,
                   top + camera->height / tiling->zoom};
}

static void place_cell(Tiling *tiling, const SbTileLayer *layer, uint32_t cell, Point corner,
                       Color shade)
{
    const SbTile *tile = sb_tile(tiling->client, cell, tiling->now);
    if (!tile)
        return;
    Point size = {(float)tile->width, (float)tile->height};
    if (tile->fit)
        size = (Point){(float)tiling->map->tile_width, (float)tiling->map->tile_height};
    else if (cell & SB_CELL_FLIP_DIAGONAL)
        size = (Point){size.y, size.x};
    Point moved = {corner.x + (float)tile->offset_x, corner.y + (float)tile->offset_y};
    Placed placed = placed_at(tiling, moved, size, 0);
    placed.tile = tile;
    placed.cell = cell;
    placed.shade = shade;
    placed.foot = z_of(tiling, corner.y);
    place(tiling, layer, &placed, size.y > (float)tiling->map->tile_height);
}

static void place_grid(Tiling *tiling, const SbTileLayer *layer, const uint32_t *cells, Color shade)
{
    float wide = (float)tiling->map->tile_width, high = (float)tiling->map->tile_height;
    float columns = (float)layer->columns, rows = (float)layer->rows;
    Frame view = view_of(tiling, layer), reach = tiling->reach;
    size_t left = (size_t)within(view.left / wide - reach.right, 0, columns);
    size_t right = (size_t)within(view.right / wide + reach.left + 1, 0, columns);
    size_t top = (size_t)within(view.top / high - reach.bottom, 0, rows);
    size_t bottom = (size_t)within(view.bottom / high + reach.top + 1, 0, rows);
    for (size_t row = top; row < bottom; row++)
        for (size_t column = left; column < right; column++)
            place_cell(tiling, layer, cells[row * (size_t)layer->columns + column],
                       (Point){(float)layer->x + (float)column * wide,
                               (float)layer->y + (float)(row + 1) * high},
                       shade);
}

/* Moves `start` to the first copy that is in view, and returns how many are. */
static int repeat(const Tiling *tiling, float *start, float pitch, float from, float to)
{
    if (pitch * tiling->zoom < LEAST_REPEAT)
        return 1;
    *start += floorf((from - *start) / pitch) * pitch;
    return (int)((to - from) / pitch) + 3;
}

static void place_stamp(Tiling *tiling, const SbTileLayer *layer, const SbStamp *stamp, Color shade)
{
    const SbTile *tile = sb_tile(tiling->client, stamp->cell, tiling->now);
    if (!tile)
        return;
    Frame view = view_of(tiling, layer);
    Point first = {(float)stamp->x, (float)stamp->y};
    Point size = {(float)stamp->width, (float)stamp->height};
    int columns = layer->repeat_x ? repeat(tiling, &first.x, size.x, view.left, view.right) : 1;
    int rows = layer->repeat_y ? repeat(tiling, &first.y, size.y, view.top, view.bottom) : 1;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Point corner = {(float)layer->x + first.x + (float)column * size.x,
                            (float)layer->y + first.y + (float)row * size.y};
            Placed placed = placed_at(tiling, corner, size, stamp->rotation * TURN / 360);
            placed.tile = tile;
            placed.cell = stamp->cell;
            placed.shade = shade;
            placed.foot = z_of(tiling, corner.y);
            place(tiling, layer, &placed, true);
        }
    }
}

static void place_layers(Tiling *tiling, bool above)
{
    for (size_t i = 0; i < tiling->map->layer_count; i++) {
        const SbTileLayer *layer = &tiling->map->layers[i];
        if (layer->above != above)
            continue;
        Color shade = color_fade(color_multiply(color_parse(layer->tint, DAYLIGHT), tiling->light),
                                 layer->opacity);
        const uint32_t *cells = sb_tile_cells(tiling->client, i);
        if (cells)
            place_grid(tiling, layer, cells, shade);
        for (size_t k = 0; k < layer->stamp_count; k++)
            place_stamp(tiling, layer, &layer->stamps[k], shade);
    }
}

static Frame reach_of(const SbTiles *map)
{
    float wide = (float)map->tile_width, high = (float)map->tile_height;
    Frame reach = {0};
    for (const SbTile *tile = map->tiles; tile < map->tiles + map->tile_count; tile++) {
        float side = (float)(tile->width > tile->height ? tile->width : tile->height);
        float x = (float)tile->offset_x, y = (float)tile->offset_y;
        reach.left = within(-x / wide, reach.left, MOST_REACH);
        reach.right = within((x + fmaxf(side, wide)) / wide - 1, reach.right, MOST_REACH);
        reach.top = within((fmaxf(side, high) - y) / high - 1, reach.top, MOST_REACH);
        reach.bottom = within(y / high, reach.bottom, MOST_REACH);
    }
    return reach;
}

void tiling_draw_ground(Tiling *tiling)
{
    const Camera *camera = tiling->camera;
    const SbTiles *map = tiling->map = sb_tiles(tiling->client);
    tiling->zoom = camera->zoom * map->tile_size / (float)map->tile_width;
    tiling->reach = reach_of(map);
    tiling->held_count = tiling->held_drawn = 0;
    canvas_rect(pictures_canvas(tiling->pictures), (Rect){0, 0, camera->width, camera->height},
                color_multiply(color_parse(map->background, color_rgb(0x14121c)), tiling->light));
    place_layers(tiling, false);
}

static void draw_held(Tiling *tiling, float nearest)
{
    while (tiling->held_drawn < tiling->held_count &&
           tiling->held[tiling->held_drawn].foot >= nearest)
        draw(tiling, &tiling->held[tiling->held_drawn++]);
}

void tiling_draw_behind(Tiling *tiling, const Piece *piece)
{
    draw_held(tiling, piece_depth(piece));
}

void tiling_draw_rest(Tiling *tiling)
{
    draw_held(tiling, -INFINITY);
    place_layers(tiling, true);
}
