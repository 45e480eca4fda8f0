/* Draws on an upright plane in its own units: the origin is at a figure's feet and y is up. */
#pragma once

#include "client-sample/play/art/pictures.h"
#include "client-sample/play/scene/camera.h"

#define TURN 6.2831853f
#define INK ((Color){52, 38, 48, 255})
#define WHITE ((Color){255, 253, 245, 255})
#define GOLD ((Color){255, 205, 60, 255})
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The light on all that is drawn, which multiplies its colours. */
typedef Color Tint;
#define DAYLIGHT ((Tint){255, 255, 255, 255})

typedef struct Pen {
    Pictures *pictures;
    Point origin;
    float scale_x, scale_y; /* a negative one mirrors */
    Tint tint;
} Pen;

/* A number from 0 to 1 that depends only on its arguments. */
float scatter(float a, float b, int salt);

Pen pen_at(Pictures *pictures, const Camera *camera, SbVec feet, Tint tint);
Pen pen_moved(Pen pen, float x, float y);
Pen pen_scaled(Pen pen, float x, float y);

void pen_dot(Pen pen, float x, float y, float radius, Color color);
void pen_line(Pen pen, float x, float y, float to_x, float to_y, float width, Color color);
void pen_star(Pen pen, float x, float y, float radius, size_t points, float angle, Color color);

/* `rect` starts at the bottom left. `angle` turns it clockwise about its middle, in radians. */
void pen_picture(Pen pen, Picture picture, Rect rect, float angle);

/* A frame of a look, with its anchor at the origin. */
void pen_cutout(Pen pen, const SbArt *look, int32_t frame, Color color, Point size);
