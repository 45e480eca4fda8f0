/* Draws a solid box of the map. */
#pragma once

#include "client-sample/play/scene/pen.h"

typedef enum Form {
    FORM_BOX,
    FORM_STEP,   /* of a ramp */
    FORM_POST,   /* round, with rings on top */
    FORM_CAP,    /* round */
    FORM_CUTOUT, /* a look, stretched to the box */
} Form;

/* What a collider's `look` stands for. Any of its art may be NULL. */
typedef struct Material {
    Form form;
    const SbArt *top, *side;
    bool fringed; /* the top hangs over the sides a little */
} Material;

typedef struct Block {
    Pictures *pictures;
    const Camera *camera;
    Tint tint;
    Bounds box;
    Material material;
    Color color;
    float time;
} Block;

/* A plain material stands in for an unknown look. */
Material material_find(const Shelf *shelf, const char *look, Bounds box, bool step);

/* Whether it is drawn with its corners. */
bool material_is_square(Material material);

void block_draw(const Block *block);
