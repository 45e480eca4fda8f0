#include "client-sample/play/scene/terrain/face.h"

#include <math.h>

enum { DISC_CORNERS = 16 };

Face face_top(Canvas *canvas, const Camera *camera, Bounds box, Tint tint)
{
    return (Face){.canvas = canvas,
                  .camera = camera,
                  .tint = tint,
                  .side = FACE_TOP,
                  .level = box.max.y,
                  .from = {box.min.x, box.min.z},
                  .to = {box.max.x, box.max.z}};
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

void face_fill(const Face *face)
{
    face_patch(face, face->from.x, face->from.y, face->to.x - face->from.x,
               face->to.y - face->from.y, face->color);
}

void face_patch(const Face *face, float u, float v, float width, float height, Color color)
{
    if (!reaches(face, u, v, width, height))
        return;
    Point corners[] = {project(face, u, v), project(face, u + width, v),
                       project(face, u + width, v + height), project(face, u, v + height)};
    canvas_polygon(face->canvas, corners, COUNT_OF(corners), tint_apply(face->tint, color));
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
    canvas_polygon(face->canvas, corners, DISC_CORNERS, tint_apply(face->tint, color));
}

static bool is_in_view(const Face *face, float u, float v)
{
    const Camera *camera = face->camera;
    float margin = 3 * camera_scale(camera, camera->focus.z);
    Point at = project(face, u, v);
    return at.x > -margin && at.x < camera->width + margin && at.y > -margin &&
           at.y < camera->height + margin;
}

void face_tile(const Face *face, Pattern pattern)
{
    if (!pattern.paint)
        return;
    int first_row = (int)floorf(face->from.y / pattern.height);
    for (int row = (int)floorf(face->to.y / pattern.height); row >= first_row; row--) {
        float v = (float)row * pattern.height, shift = row % 2 ? 0.5f : 0;
        int last = (int)floorf(face->to.x / pattern.width - shift);
        for (int cell = (int)floorf(face->from.x / pattern.width - shift); cell <= last; cell++) {
            float u = ((float)cell + shift) * pattern.width;
            if (is_in_view(face, u, v))
                pattern.paint(face, u, v, scatter(u, v, 0));
        }
    }
}

bool face_pen(const Face *face, float u, float v, Pen *pen)
{
    *pen = pen_at(face->canvas, face->camera, locate(face, u, v), face->tint);
    return reaches(face, u, v, 0, 0);
}
