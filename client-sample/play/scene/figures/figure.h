/* How entities look. A new figure is a painter in the file of its subject and a row in figure.c. */
#pragma once

#include "client-sample/play/scene/goods.h"
#include "client-sample/play/scene/pen.h"

typedef struct Figure {
    Pen pen; /* at its feet */
    SbVec feet;
    const Camera *camera;
    const SbEntity *entity;
    const SbItem *item;     /* what an item is, or what a player was last given; may be NULL */
    const SbSprite *sprite; /* of a companion */
    Goods worn[SLOT_COUNT]; /* by a player */
    Bounds box;             /* the part of its box that is in view */
    Color color;
    Color backing; /* of the star behind what a player holds up */
    float time;
    float since_wobble; /* seconds since it was last bounced on or struck */
    float since_swing;  /* and since it last attacked */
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

/* NULL for an entity that is not seen. `item` is the entity's, or NULL. */
const FigureStyle *figure_style(const SbEntity *entity, const SbItem *item);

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
typedef void IconPainter(Pen pen, Color color, float phase);

typedef struct Icon {
    const char *item_class; /* NULL matches any */
    const char *word;       /* in the item's id or name; NULL matches any */
    IconPainter *paint;
    uint32_t color; /* unless the item or its material has one */
    bool turns;     /* its phase is an angle, rather than the time */
} Icon;

const Icon *icon_of(const SbItem *item);
bool item_mentions(const SbItem *item, const char *word);
Color goods_color(Goods goods);
FigurePainter paint_item;
void paint_icon(Pen pen, Goods goods, float time);
void paint_backing(Pen pen, Color color, float time);

/* supplies.c */
IconPainter paint_log, paint_lump, paint_ingot, paint_potion, paint_pouch, paint_roast;

/* gear.c */
IconPainter paint_sword, paint_axe, paint_pickaxe, paint_hammer, paint_bow, paint_arrow;
IconPainter paint_shield, paint_shirt, paint_trousers, paint_boot;
FigurePainter paint_flying_arrow;
void paint_wielded(Pen hand, Goods weapon, float since_swing);

/* fixtures.c */
FigurePainter paint_tree, paint_vein, paint_chest, paint_forge, paint_campfire, paint_anvil;
FigurePainter paint_desk;

/* devices.c */
FigurePainter paint_spring, paint_coil, paint_beemerang, paint_door, paint_exit, paint_gate;

/* puzzles.c */
FigurePainter paint_plate, paint_switch, paint_crate;

/* hazards.c */
FigurePainter paint_spikes, paint_water, paint_hole, paint_honey, paint_funnel, paint_fire;
FigurePainter paint_shallows;
void paint_wake(Pen pen, float width, float time);
