/* One side of a box, to draw on in world units. Whatever is drawn is cut off at its edges. */
#pragma once

#include "client-sample/play/scene/pen.h"

/* u and v are x and z on a top, x and y on a front, and z and y on a flank. */
typedef enum FaceSide { FACE_TOP, FACE_FRONT, FACE_FLANK } FaceSide;

typedef struct Face {
    Canvas *canvas;
    const Camera *camera;
    Tint tint;
    FaceSide side;
    float level; /* where it lies on the remaining axis */
    Point from, to;
    Color color;
    float time;
} Face;

/* Decorates the cell whose lowest corner is u, v. `luck` is the cell's own number from 0 to 1. */
typedef void CellPainter(const Face *face, float u, float v, float luck);

typedef struct Pattern {
    CellPainter *paint;
    float width, height;
} Pattern;

Face face_top(Canvas *canvas, const Camera *camera, Bounds box, Tint tint);

void face_fill(const Face *face);
void face_patch(const Face *face, float u, float v, float width, float height, Color color);
void face_disc(const Face *face, float u, float v, float radius, Color color);

/* Covers the face with cells, far ones first, in rows that are staggered like bricks. */
void face_tile(const Face *face, Pattern pattern);

/* A pen for something that stands at u, v. False if that is not on the face. */
bool face_pen(const Face *face, float u, float v, Pen *pen);
