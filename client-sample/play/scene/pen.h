/* Draws a flat figure in its own units: the origin is at its feet and y is up. */
#pragma once

#include "client-sample/play/scene/camera.h"

#define TURN 6.2831853f
#define INK ((Color){52, 38, 48, 255})
#define WHITE ((Color){255, 253, 245, 255})
#define GOLD ((Color){255, 205, 60, 255})
#define WOOD ((Color){160, 108, 62, 255})
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A colour mixed into all that is drawn: a little for dusk, all of it for a silhouette. */
typedef struct Tint {
    Color color;
    float share;
} Tint;

typedef struct Pen {
    Canvas *canvas;
    Point origin;
    float scale_x, scale_y; /* a negative one mirrors */
    Tint tint;
} Pen;

Color tint_apply(Tint tint, Color color);

/* A number from 0 to 1 that depends only on its arguments. */
float scatter(float a, float b, int salt);

Pen pen_at(Canvas *canvas, const Camera *camera, SbVec feet, Tint tint);
Pen pen_moved(Pen pen, float x, float y);
Pen pen_scaled(Pen pen, float x, float y);

void pen_oval(Pen pen, float x, float y, float radius_x, float radius_y, Color color);
void pen_dot(Pen pen, float x, float y, float radius, Color color);
void pen_line(Pen pen, float x, float y, float to_x, float to_y, float width, Color color);
void pen_spike(Pen pen, float x, float y, float width, float lean, float height, Color color);
void pen_polygon(Pen pen, const Point *corners, size_t count, Color color);
void pen_ring(Pen pen, float x, float y, float radius_x, float radius_y, float width, Color color);
void pen_star(Pen pen, float x, float y, float radius, size_t points, float angle, Color color);

/* These have an outline. A leaf is a blob turned anticlockwise by `angle` radians. */
void pen_blob(Pen pen, float x, float y, float radius_x, float radius_y, Color color);
void pen_leaf(Pen pen, float x, float y, float radius_x, float radius_y, float angle, Color color);
void pen_stick(Pen pen, float x, float y, float to_x, float to_y, float width, Color color);
void pen_plate(Pen pen, const Point *corners, size_t count, Color color);
void pen_board(Pen pen, float x, float y, float width, float height, Color color);
