#include "client-sample/play/scene/terrain/face.h"

#include <math.h>

enum { DISC_CORNERS = 16 };
static const float LEAST_TILE = 0.25f;
static const float LONGEST_CELL = 2.7f; /* a longer one would show that it lacks perspective */

Face face_top(Pictures *pictures, const Camera *camera, Bounds box, Tint tint)
{
    return (Face){.pictures = pictures,
                  .camera = camera,
                  .tint = tint,
                  .side = FACE_TOP,
                  .level = box.max.y,
                  .from = {box.min.x, box.min.z},
                  .to = {box.max.x, box.max.z}};
}

size_t faces_in_sight(Pictures *pictures, const Camera *camera, Bounds box, Tint tint,
                      Face faces[FACE_SIDES])
{
    SbVec eye = camera_eye(camera);
    size_t count = 0;
    if (eye.x < box.min.x || eye.x > box.max.x)
        faces[count++] = (Face){pictures,
                                camera,
                                color_multiply(tint, color_rgb(0xaeacc2)),
                                FACE_FLANK,
                                eye.x < box.min.x ? box.min.x : box.max.x,
                                {box.min.z, box.min.y},
                                {box.max.z, box.max.y}};
    faces[count++] = (Face){pictures,
                            camera,
                            color_multiply(tint, color_rgb(0xcecddb)),
                            FACE_FRONT,
                            box.min.z,
                            {box.min.x, box.min.y},
                            {box.max.x, box.max.y}};
    if (eye.y >= box.max.y)
        faces[count++] = face_top(pictures, camera, box, tint);
    return count;
}

static SbVec locate(const Face *face, float u, float v)
{
    u = fminf(fmaxf(u, face->from.x), face->to.x);
    v = fminf(fmaxf(v, face->from.y), face->to.y);
    if (face->side == FACE_TOP)
        return (SbVec){u, face->level, v};
    return face->side == FACE_FRONT ? (SbVec){u, v, face->level} : (SbVec){face->level, v, u};
}

static Point project(const Face *face, float u, float v)
{
    return camera_project(face->camera, locate(face, u, v));
}

static bool reaches(const Face *face, float u, float v, float width, float height)
{
    return u < face->to.x && u + width > face->from.x && v < face->to.y &&
           v + height > face->from.y;
}

void face_patch(const Face *face, float u, float v, float width, float height, Color color)
{
    if (!reaches(face, u, v, width, height))
        return;
    Point corners[] = {project(face, u, v), project(face, u + width, v),
                       project(face, u + width, v + height), project(face, u, v + height)};
    canvas_polygon(pictures_canvas(face->pictures), corners, COUNT_OF(corners),
                   color_multiply(face->tint, color));
}

void face_disc(const Face *face, float u, float v, float radius, Color color)
{
    if (!reaches(face, u - radius, v - radius, 2 * radius, 2 * radius))
        return;
    Point corners[DISC_CORNERS];
    for (int i = 0; i < DISC_CORNERS; i++) {
        float angle = TURN * (float)i / DISC_CORNERS;
        corners[i] = project(face, u + cosf(angle) * radius, v + sinf(angle) * radius);
    }
    canvas_polygon(pictures_canvas(face->pictures), corners, DISC_CORNERS,
                   color_multiply(face->tint, color));
}

static Point on_face(const Face *face, SbVec point)
{
    return (Point){face->side == FACE_FLANK ? point.z : point.x,
                   face->side == FACE_TOP ? point.z : point.y};
}

/* Where a picture lies: one copy's lowest corner and size, and the cells that it is cut into. */
typedef struct Grid {
    Point origin, tile;
    int columns, rows;
    int quarter_turns;
} Grid;

static Grid grid_of(const Face *face, Cover cover)
{
    Grid grid = {.tile = {fmaxf(cover.tile.x, LEAST_TILE), fmaxf(cover.tile.y, LEAST_TILE)}};
    if (cover.tile.x <= 0 || cover.tile.y <= 0) {
        Point far = on_face(face, cover.whole.max);
        grid.origin = on_face(face, cover.whole.min);
        grid.tile =
            (Point){fmaxf(far.x - grid.origin.x, 0.01f), fmaxf(far.y - grid.origin.y, 0.01f)};
        grid.quarter_turns = cover.quarter_turns;
    }
    grid.columns = (int)ceilf(grid.tile.x / LONGEST_CELL);
    grid.rows = (int)ceilf(grid.tile.y / LONGEST_CELL);
    return grid;
}

static void draw_cell(const Face *face, Picture picture, const Grid *grid, int column, int row)
{
    static const int CORNERS[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Point copy = {floorf((float)column / (float)grid->columns),
                  floorf((float)row / (float)grid->rows)};
    Point corners[4], spots[4];
    for (size_t i = 0; i < 4; i++) {
        float u =
            grid->origin.x + grid->tile.x * (float)(column + CORNERS[i][0]) / (float)grid->columns;
        float v = grid->origin.y + grid->tile.y * (float)(row + CORNERS[i][1]) / (float)grid->rows;
        SbVec at = locate(face, u, v);
        Point kept = on_face(face, at);
        corners[i] = camera_project(face->camera, at);
        spots[i] = (Point){(kept.x - grid->origin.x) / grid->tile.x - copy.x,
                           1 - ((kept.y - grid->origin.y) / grid->tile.y - copy.y)};
        for (int turn = 0; turn < grid->quarter_turns; turn++)
            spots[i] = (Point){1 - spots[i].y, spots[i].x};
    }
    canvas_mapped(pictures_canvas(face->pictures), picture, corners, spots, 4);
}

void face_cover(const Face *face, Cover cover)
{
    Grid grid = grid_of(face, cover);
    float scale = camera_scale(face->camera, face->camera->focus.z);
    Picture picture =
        pictures_frame(face->pictures, cover.art, cover.frame, cover.color, grid.tile.y * scale);
    if (!picture.texture) {
        if (cover.solid)
            face_patch(face, face->from.x, face->from.y, face->to.x - face->from.x,
                       face->to.y - face->from.y, cover.color);
        return;
    }
    picture.shade = color_multiply(picture.shade, face->tint);
    Point cell = {grid.tile.x / (float)grid.columns, grid.tile.y / (float)grid.rows};
    Point from = {(face->from.x - grid.origin.x) / cell.x, (face->from.y - grid.origin.y) / cell.y};
    Point to = {(face->to.x - grid.origin.x) / cell.x, (face->to.y - grid.origin.y) / cell.y};
    for (int row = (int)floorf(from.y); row < (int)ceilf(to.y); row++)
        for (int column = (int)floorf(from.x); column < (int)ceilf(to.x); column++)
            draw_cell(face, picture, &grid, column, row);
}
