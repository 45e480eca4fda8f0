/* What a collider's `look` stands for. */
#pragma once

#include "client-sample/play/scene/terrain/face.h"

typedef enum Form {
    FORM_BOX,
    FORM_POST,    /* a box, but round if it is narrow and upright */
    FORM_CAP,     /* always round */
    FORM_FOLIAGE, /* by its size a canopy, a lily pad, a flower or a stem */
    FORM_GEM,
} Form;

typedef struct Material {
    const char *look;
    uint32_t color;
    Form form;
    Pattern top, side;
    uint32_t soil; /* if set, the sides have this colour below a fringe of the top's */
} Material;

/* A plain material stands in for an unknown look. */
const Material *material_find(const char *look);
