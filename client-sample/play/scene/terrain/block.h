/* Draws a solid box of the map. */
#pragma once

#include "client-sample/play/scene/terrain/material.h"

typedef struct Block {
    Canvas *canvas;
    const Camera *camera;
    Tint tint;
    Bounds box;
    const Material *material;
    Color color;
    float time;
    bool step; /* of a ramp */
} Block;

void block_draw(const Block *block);

/* Whether a box of that material is drawn with its corners. */
bool block_is_square(const Material *material, Bounds box);
