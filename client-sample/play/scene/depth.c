#include "client-sample/play/scene/depth.h"

#include <math.h>

static const float TOUCHING = -0.001f;

static float gap_along(Bounds a, Bounds b, int axis)
{
    return fmaxf(vec_axis(a.min, axis) - vec_axis(b.max, axis),
                 vec_axis(b.min, axis) - vec_axis(a.max, axis));
}

/* Whether the eye is on b's side of the plane that parts the two. */
static bool eye_is_with_b(Bounds a, Bounds b, SbVec eye, int axis)
{
    float a_low = vec_axis(a.min, axis), a_high = vec_axis(a.max, axis);
    float b_low = vec_axis(b.min, axis), b_high = vec_axis(b.max, axis);
    if (a_low + a_high < b_low + b_high)
        return vec_axis(eye, axis) > fmaxf(a_high, b_low);
    return vec_axis(eye, axis) < fminf(a_low, b_high);
}

bool depth_is_behind(Bounds a, Bounds b, SbVec eye)
{
    int loosest = 0;
    for (int axis = 0; axis < 3; axis++) {
        float gap = gap_along(a, b, axis);
        if (gap > TOUCHING && !eye_is_with_b(a, b, eye, axis))
            return false;
        if (gap > gap_along(a, b, loosest))
            loosest = axis;
    }
    if (gap_along(a, b, loosest) > TOUCHING)
        return true;
    return eye_is_with_b(a, b, eye, loosest);
}
