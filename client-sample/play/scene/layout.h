/* All that is in view this frame, in the order to paint it. */
#pragma once

#include "client-sample/play/scene/figures/figure.h"
#include "client-sample/play/scene/terrain/material.h"

/* A solid, which has a material, or an entity, which has a style. */
typedef struct Piece {
    Bounds box;
    Frame frame;
    Color color;
    const Material *material;
    const FigureStyle *style;
    const SbEntity *entity;
    SbVec feet;             /* where the entity is drawn */
    const SbSprite *sprite; /* of a companion */
    float ground;           /* the height of what lies under an upright figure */
    bool dimmed;            /* it is outside the interior that the viewer is in */
    bool step;              /* of a ramp */
    bool ordered;
} Piece;

/* All zeroes is empty. */
typedef struct Layout {
    Piece *pieces;
    size_t *order; /* indexes of pieces, the hindmost first */
    size_t count, capacity;
} Layout;

/* `inside` is the viewer's. The pieces last until the next sb_update. */
void layout_build(Layout *layout, SbClient *client, const Camera *camera, int32_t inside);
void layout_free(Layout *layout);

bool piece_is_upright(const Piece *piece);

/* Whether shadows fall on its top. */
bool piece_is_ground(const Piece *piece);
