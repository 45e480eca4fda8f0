/* All that is in view this frame, in the order to paint it. */
#pragma once

#include "client-sample/play/scene/figure.h"
#include "client-sample/play/scene/terrain/block.h"

/* A solid or an entity. */
typedef struct Piece {
    Bounds box;
    Frame frame;
    Color color;
    const SbEntity *entity; /* NULL for a block */
    Material material;      /* of a block */
    const SbArt *look;      /* see Figure */
    Bounds whole;           /* its box, in view or not */
    SbVec feet;             /* where the entity is drawn */
    const SbSprite *sprite; /* of a companion */
    float ground;           /* the height of what lies under an upright figure */
    bool dimmed;            /* it is outside the interior that the viewer is in */
    bool ordered;
} Piece;

/* All zeroes is empty. */
typedef struct Layout {
    Piece *pieces;
    size_t *order; /* indexes of pieces, the hindmost first */
    size_t count, capacity;
} Layout;

/* `inside` is the viewer's. The pieces last until the next sb_update. */
void layout_build(Layout *layout, const Shelf *shelf, const Camera *camera, int32_t inside);
void layout_free(Layout *layout);

bool piece_is_upright(const Piece *piece);

/* The z by which it is in front of a standing tile or behind it. */
float piece_depth(const Piece *piece);

/* Whether shadows fall on its top. */
bool piece_is_ground(const Piece *piece);
