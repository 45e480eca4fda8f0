/* Draws an entity from its look. */
#pragma once

#include "client-sample/play/art/goods.h"
#include "client-sample/play/art/pose.h"
#include "client-sample/play/scene/pen.h"

typedef struct Figure {
    Pen pen; /* at its feet */
    const Camera *camera;
    const SbEntity *entity;
    const SbArt *look;      /* NULL for an item that is drawn as its icon */
    const SbItem *item;     /* what an item is, or what a player was last given; may be NULL */
    const SbSprite *sprite; /* of a companion */
    Goods worn[SLOT_COUNT]; /* by a player */
    Bounds box;             /* the part of its box that is in view */
    Bounds whole;           /* and all of it */
    Color color;
    Color backing; /* of the star behind what a player holds up */
    Moment moment;
} Figure;

void figure_draw(const Figure *figure);

/* Whether it is one cut-out, rather than a box or a bed of thorns. */
bool figure_is_upright(const SbEntity *entity, const SbArt *look);

/* The size of a cut-out's picture. */
Point figure_size(const SbEntity *entity, const SbArt *look);

/* One of the looks that go with figures, such as "talk", with its anchor at the pen. */
void figure_draw_extra(Pen pen, const char *name, Color color, float time);

/* Centred on the pen, about one unit across, and turned clockwise by `angle` radians. */
void figure_draw_icon(Pen pen, Goods goods, float angle, float time);

Color player_color(const SbEntity *player);
