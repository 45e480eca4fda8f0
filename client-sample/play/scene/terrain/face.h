/* One side of a box, to draw on in world units. Whatever is drawn is cut off at its edges. */
#pragma once

#include "client-sample/play/scene/pen.h"

/* u and v are z and y on a flank, x and y on a front, and x and z on a top. */
typedef enum FaceSide { FACE_FLANK, FACE_FRONT, FACE_TOP, FACE_SIDES } FaceSide;

typedef struct Face {
    Pictures *pictures;
    const Camera *camera;
    Tint tint;
    FaceSide side;
    float level; /* where it lies on the remaining axis */
    Point from, to;
} Face;

/* A picture to lay over a face. */
typedef struct Cover {
    const SbArt *art; /* may be NULL */
    int32_t frame;
    Color color;
    Point tile; /* its size if it repeats; with 0 it is stretched over a side of `whole` */
    Bounds whole;
    int quarter_turns; /* anticlockwise, if it is stretched */
    bool solid;        /* its colour stands in for it until it is there */
} Cover;

Face face_top(Pictures *pictures, const Camera *camera, Bounds box, Tint tint);

/* Lists those that the eye sees, in the order of FaceSide. The sides are in shade. */
size_t faces_in_sight(Pictures *pictures, const Camera *camera, Bounds box, Tint tint,
                      Face faces[FACE_SIDES]);

void face_cover(const Face *face, Cover cover);
void face_patch(const Face *face, float u, float v, float width, float height, Color color);
void face_disc(const Face *face, float u, float v, float radius, Color color);
