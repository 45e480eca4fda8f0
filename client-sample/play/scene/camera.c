#include "client-sample/play/scene/camera.h"

#include <math.h>

static const float EYE_BACK = 44, EYE_UP = 27;
static const float UNITS_HIGH = 17, UNITS_WIDE = 22; /* the least that a window shows */
static const float FOCUS_LINE = 0.62f;               /* how far down the screen the focus is */
static const float CUT_DISTANCE = 25, FLOOR_SLACK = 3;
static const SbVec REACH = {48, 48, 64};
static const float OVERHEAD_UNITS = 24; /* about how many the window's shorter side shows */
static const float OVERHEAD_EYE = 1000, LEAST_CELL_PIXELS = 4;

void camera_follow(Camera *camera, SbVec at, bool grounded, float seconds)
{
    SbVec *focus = &camera->focus;
    if (!camera->placed || hypotf(at.x - focus->x, at.z - focus->z) > CUT_DISTANCE) {
        *focus = at;
        camera->floor = at.y;
        camera->placed = true;
    }
    camera->floor = grounded ? at.y : fmaxf(fminf(camera->floor, at.y), at.y - FLOOR_SLACK);
    float pull = 1 - expf(-5 * seconds);
    focus->x += (at.x - focus->x) * pull;
    focus->y += (camera->floor - focus->y) * pull;
    focus->z += (at.z - focus->z) * pull;
}

/* Where 0 is on a screen of `span` that is centred on `at`, or on a map too small to fill it. */
static float origin_along(float span, float at, float start, float length)
{
    if (length <= span)
        return (span - length) / 2 - start;
    return span / 2 - fminf(fmaxf(at, start + span / 2), start + length - span / 2);
}

void camera_look_down(Camera *camera, const SbTiles *map, float density)
{
    camera->overhead = map != NULL;
    if (!map)
        return;
    /* A cell takes whole pixels of the screen, and so does each of its own if there is room. */
    float wide = (float)map->tile_width, high = (float)map->tile_height;
    float cell = fminf(camera->width, camera->height) * density / OVERHEAD_UNITS * map->tile_size;
    cell = cell >= wide * 0.75f ? roundf(cell / wide) * wide : roundf(cell);
    cell = fmaxf(cell, ceilf(LEAST_CELL_PIXELS * fmaxf(wide / high, 1))) / density;
    float pixel = cell / wide;
    camera->zoom = cell / map->tile_size;
    camera->squash = high / wide;
    SbVec at = camera->focus;
    float x = origin_along(camera->width, at.x * camera->zoom, (float)map->x * pixel,
                           (float)map->width * pixel);
    float y = origin_along(camera->height, -(at.z * camera->squash + at.y) * camera->zoom,
                           (float)map->y * pixel, (float)map->height * pixel);
    camera->origin = (Point){roundf((x + camera->jolt.x) * density) / density,
                             roundf((y + camera->jolt.y) * density) / density};
}

SbVec camera_eye(const Camera *camera)
{
    if (camera->overhead)
        return (SbVec){camera->focus.x, camera->focus.y + OVERHEAD_EYE * camera->squash,
                       camera->focus.z - OVERHEAD_EYE};
    return (SbVec){camera->focus.x, camera->focus.y + EYE_UP, camera->focus.z - EYE_BACK};
}

float camera_scale(const Camera *camera, float z)
{
    if (camera->overhead)
        return camera->zoom;
    float at_focus = fminf(camera->height / UNITS_HIGH, camera->width / UNITS_WIDE);
    return at_focus * EYE_BACK / fmaxf(z - camera->focus.z + EYE_BACK, 1);
}

Point camera_project(const Camera *camera, SbVec point)
{
    if (camera->overhead)
        return (Point){camera->origin.x + point.x * camera->zoom,
                       camera->origin.y - (point.z * camera->squash + point.y) * camera->zoom};
    SbVec eye = camera_eye(camera);
    float scale = camera_scale(camera, point.z);
    float horizon = camera->height * FOCUS_LINE - EYE_UP * camera_scale(camera, camera->focus.z);
    return (Point){camera->width / 2 + camera->jolt.x + (point.x - eye.x) * scale,
                   horizon + camera->jolt.y + (eye.y - point.y) * scale};
}

Frame camera_frame(const Camera *camera, Bounds box)
{
    Point near_low = camera_project(camera, box.min), far_high = camera_project(camera, box.max);
    Point near_high = camera_project(camera, (SbVec){box.max.x, box.max.y, box.min.z});
    Point far_low = camera_project(camera, (SbVec){box.min.x, box.min.y, box.max.z});
    return (Frame){fminf(near_low.x, far_low.x), fminf(near_high.y, far_high.y),
                   fmaxf(near_high.x, far_high.x), fmaxf(near_low.y, far_low.y)};
}

bool camera_crop(const Camera *camera, Bounds *box)
{
    SbVec at = camera->focus;
    /* At a map's edge, an overhead focus is at the side of the screen. */
    float aside = camera->overhead ? fmaxf(camera->width / camera->zoom, REACH.x) : REACH.x;
    float before = camera->overhead ? REACH.z : EYE_BACK / 2;
    box->min = (SbVec){fmaxf(box->min.x, at.x - aside), fmaxf(box->min.y, at.y - REACH.y),
                       fmaxf(box->min.z, at.z - before)};
    box->max = (SbVec){fminf(box->max.x, at.x + aside), fminf(box->max.y, at.y + REACH.y),
                       fminf(box->max.z, at.z + REACH.z)};
    float margin = camera_scale(camera, at.z) * 2; /* figures overhang their boxes */
    Frame screen = {-margin, -margin, camera->width + margin, camera->height + margin};
    return box->min.x <= box->max.x && box->min.y <= box->max.y && box->min.z <= box->max.z &&
           frames_overlap(camera_frame(camera, *box), screen);
}

bool camera_is_blocked(const Camera *camera, Bounds box, SbVec point)
{
    SbVec eye = camera_eye(camera);
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        float from = vec_axis(point, axis), run = vec_axis(eye, axis) - from;
        if (fabsf(run) < 1e-4f)
            run = 1e-4f;
        float a = (vec_axis(box.min, axis) - from) / run;
        float b = (vec_axis(box.max, axis) - from) / run;
        enter = fmaxf(enter, fminf(a, b));
        leave = fminf(leave, fmaxf(a, b));
    }
    return enter < leave;
}

Bounds bounds_standing(SbVec feet, SbVec size)
{
    return (Bounds){{feet.x - size.x / 2, feet.y, feet.z - size.z / 2},
                    {feet.x + size.x / 2, feet.y + size.y, feet.z + size.z / 2}};
}

bool frames_overlap(Frame a, Frame b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
