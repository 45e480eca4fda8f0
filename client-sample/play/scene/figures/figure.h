/* How entities look. A new figure is a painter in the file of its subject and a row in figure.c. */
#pragma once

#include "client-sample/play/scene/pen.h"

typedef struct Figure {
    Pen pen; /* at its feet */
    const Camera *camera;
    const SbEntity *entity;
    const SbItem *item;     /* what an item is, or what a player was last given; may be NULL */
    const SbSprite *sprite; /* of a companion */
    Bounds box;             /* the part of its box that is in view */
    Color color;
    Color backing; /* of the star behind what a player holds up */
    float time;
    float since_wobble; /* seconds since it was last bounced on */
    bool indoors;       /* the viewer is */
} Figure;

typedef void FigurePainter(const Figure *figure);

/* The room that a figure takes in the order of depth. */
typedef enum Stance {
    STANCE_UPRIGHT, /* a cut-out standing at its position, with a shadow */
    STANCE_BOX,     /* its whole box */
    STANCE_FLAT,    /* the floor of its box */
    STANCE_POOL,    /* its whole box, which hides whatever is sunk in it */
} Stance;

typedef struct FigureStyle {
    SbEntityKind kind;
    const char *look; /* NULL matches any */
    FigurePainter *paint;
    uint32_t color; /* unless the entity has its own */
    Stance stance;
    float width, height; /* of a cut-out */
} FigureStyle;

/* NULL for an entity that is not seen. */
const FigureStyle *figure_style(const SbEntity *entity);

/* Its pen, mirrored if it faces left. */
Pen figure_facing(const Figure *figure);

/* The time, shifted so that no two figures move in step. */
float figure_clock(const Figure *figure);

/* bugs.c */
FigurePainter paint_player, paint_beetle, paint_moth, paint_ant, paint_grub;
Color player_color(int32_t entity);
void paint_eyes(Pen pen, float spacing, float time);

/* neighbours.c */
FigurePainter paint_snail, paint_frog, paint_sign;

/* spirits.c */
FigurePainter paint_ghost, paint_wisp, paint_butler, paint_imp;

/* vermin.c */
FigurePainter paint_bat, paint_spider, paint_rat;

/* furnishings.c */
FigurePainter paint_candle, paint_fountain;

/* companions.c */
FigurePainter paint_companion;
bool is_firefly(const SbSprite *sprite);

/* items.c. An icon is centred on the pen and about one unit across. */
FigurePainter paint_item;
void paint_icon(Pen pen, const SbItem *item, float time);
void paint_backing(Pen pen, Color color, float time);

/* devices.c */
FigurePainter paint_spring, paint_coil, paint_beemerang, paint_door, paint_exit, paint_gate;

/* hazards.c */
FigurePainter paint_spikes, paint_water, paint_hole, paint_honey, paint_funnel, paint_fire;
FigurePainter paint_shallows;
void paint_wake(Pen pen, float width, float time);
