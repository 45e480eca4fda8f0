/* The eye stands south of its focus and above it. Its picture plane is upright, so the size of a
 * thing depends on z alone, and a face that looks south is a rectangle on the screen. */
#pragma once

#include <springberry.h>

#include "client-sample/play/draw/canvas.h"

typedef struct Bounds {
    SbVec min, max;
} Bounds;

typedef struct Frame {
    float left, top, right, bottom;
} Frame;

typedef struct Camera {
    SbVec focus;
    float floor; /* the height it keeps to, so that a jump does not shake the view */
    float width, height;
    Point jolt;  /* how far a shake has moved the picture */
    bool placed; /* clear it to cut to the player rather than glide */

    /* Over a map of tiles there is no perspective, and height moves a thing up the screen. */
    bool overhead;
    float zoom;   /* pixels to the unit */
    float squash; /* how long a unit of z looks beside one of x */
    Point origin; /* where the world's is on the screen */
} Camera;

/* Looks down on the focus, but no further out than the map's edges; or with NULL, does not.
 * `density` is the canvas's scale. Call it after camera_follow. */
void camera_look_down(Camera *camera, const SbTiles *map, float density);

void camera_follow(Camera *camera, SbVec at, bool grounded, float seconds);
SbVec camera_eye(const Camera *camera);

/* Pixels to the unit at that depth. */
float camera_scale(const Camera *camera, float z);
Point camera_project(const Camera *camera, SbVec point);
Frame camera_frame(const Camera *camera, Bounds box);

/* Cuts a box down to the surroundings of the view. False if none of it can be on the screen. */
bool camera_crop(const Camera *camera, Bounds *box);

/* Whether the box stands between the eye and a point. */
bool camera_is_blocked(const Camera *camera, Bounds box, SbVec point);

Bounds bounds_standing(SbVec feet, SbVec size);
bool frames_overlap(Frame a, Frame b);

static inline float vec_axis(SbVec vec, int axis)
{
    return axis == 0 ? vec.x : axis == 1 ? vec.y : vec.z;
}
