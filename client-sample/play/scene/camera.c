#include "client-sample/play/scene/camera.h"

#include <math.h>

static const float EYE_BACK = 44, EYE_UP = 27;
static const float UNITS_HIGH = 17, UNITS_WIDE = 22; /* the least that a window shows */
static const float FOCUS_LINE = 0.62f;               /* how far down the screen the focus is */
static const float CUT_DISTANCE = 25, FLOOR_SLACK = 3;
static const SbVec REACH = {48, 48, 64};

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

SbVec camera_eye(const Camera *camera)
{
    return (SbVec){camera->focus.x, camera->focus.y + EYE_UP, camera->focus.z - EYE_BACK};
}

float camera_scale(const Camera *camera, float z)
{
    float at_focus = fminf(camera->height / UNITS_HIGH, camera->width / UNITS_WIDE);
    return at_focus * EYE_BACK / fmaxf(z - camera->focus.z + EYE_BACK, 1);
}

Point camera_project(const Camera *camera, SbVec point)
{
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
    box->min = (SbVec){fmaxf(box->min.x, at.x - REACH.x), fmaxf(box->min.y, at.y - REACH.y),
                       fmaxf(box->min.z, at.z - EYE_BACK / 2)};
    box->max = (SbVec){fminf(box->max.x, at.x + REACH.x), fminf(box->max.y, at.y + REACH.y),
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
