/* Those who walk on two legs. All are drawn facing right, and mirrored. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

typedef enum Back { BACK_BARE, BACK_WINGS, BACK_SHELL, BACK_SPOTTED, BACK_SAILS, BACK_TAIL } Back;
typedef enum Crest { CREST_FEELERS, CREST_HORN, CREST_PLUMES } Crest;

typedef struct Species {
    Back back;
    Crest crest;
    bool striped;
} Species;

static const Species BEE = {BACK_WINGS, CREST_FEELERS, true};
static const Species BEETLE = {BACK_SHELL, CREST_HORN, false};
static const Species LADYBIRD = {BACK_SPOTTED, CREST_FEELERS, false};
static const Species MOTH = {BACK_SAILS, CREST_PLUMES, false};
static const Species ANT = {BACK_TAIL, CREST_FEELERS, false};
static const Species GRUB = {BACK_BARE, CREST_FEELERS, true};

/* The two counts share no factor, so no two seats get the same pair. */
static const Species *const SEAT_SPECIES[] = {&BEE, &LADYBIRD, &BEETLE, &MOTH, &ANT};
static const uint32_t SEAT_COLORS[] = {0xffc933, 0xf0564e, 0x3fc4a8, 0xb79af0,
                                       0xff9548, 0x62aef5, 0xf78fc0, 0xa8d84a};

Color player_color(int32_t entity)
{
    return color_rgb(SEAT_COLORS[((uint32_t)entity - 1) % COUNT_OF(SEAT_COLORS)]);
}

void paint_eyes(Pen pen, float spacing, float time)
{
    bool blinking = fmodf(time, 3.7f) < 0.12f;
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * spacing;
        pen_oval(pen, x, 0, 0.075f, blinking ? 0.025f : 0.125f, INK);
        if (!blinking)
            pen_dot(pen, x + 0.02f, 0.05f, 0.035f, WHITE);
    }
}

static void paint_back(Pen pen, Back back, Color color, float flap)
{
    for (int side = -1; side <= 1; side += 2) {
        Pen half = pen_scaled(pen, (float)side, 1);
        if (back == BACK_WINGS) {
            pen_leaf(half, 0.5f, 1 + flap * 0.1f, 0.38f, 0.19f, 0.55f + flap, color_rgb(0xdff4ff));
        } else if (back == BACK_SAILS) {
            Color wing = color_shade(color, -0.12f);
            pen_leaf(half, 0.42f, 0.5f, 0.34f, 0.2f, -0.7f, wing);
            pen_leaf(half, 0.58f, 0.98f, 0.48f, 0.3f, 0.5f + flap / 2, wing);
            pen_dot(half, 0.76f, 1.06f, 0.12f, WHITE);
        } else if (back == BACK_SHELL || back == BACK_SPOTTED) {
            pen_leaf(half, 0.27f, 0.7f, 0.3f, 0.46f, 0.25f + fabsf(flap),
                     color_shade(color, back == BACK_SHELL ? -0.25f : 0));
        }
        if (back == BACK_SPOTTED) {
            pen_dot(half, 0.46f, 0.5f, 0.08f, INK);
            pen_dot(half, 0.25f, 0.82f, 0.09f, INK);
        }
    }
    if (back == BACK_TAIL)
        pen_leaf(pen, -0.46f, 0.5f, 0.36f, 0.26f, 0.4f, color_shade(color, -0.15f));
}

static void paint_crest(Pen head, Crest crest, Color color, float sway)
{
    if (crest == CREST_HORN) {
        Color horn = color_shade(color, -0.25f);
        pen_stick(head, 0.06f, 0.68f, -0.1f, 0.86f, 0.1f, horn);
        pen_stick(head, 0.06f, 0.68f, 0.24f, 0.86f, 0.1f, horn);
        pen_stick(head, 0.03f, 0.35f, 0.06f, 0.68f, 0.16f, horn);
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * 0.34f + sway;
        pen_line(head, (float)side * 0.14f, 0.35f, x, 0.74f, 0.06f, INK);
        if (crest == CREST_PLUMES)
            pen_leaf(head, x, 0.72f, 0.08f, 0.2f, (float)side * -0.6f, WHITE);
        else
            pen_blob(head, x, 0.76f, 0.07f, 0.07f, color);
    }
}

static void paint_face(Pen head, Color color, SbPose pose, float time)
{
    pen_oval(head, 0, -0.07f, 0.37f, 0.3f, color_mix(color, color_rgb(0xfff2dc), 0.8f));
    pen_oval(head, -0.27f, -0.15f, 0.08f, 0.05f, color_rgb(0xf79a94));
    pen_oval(head, 0.27f, -0.15f, 0.08f, 0.05f, color_rgb(0xf79a94));
    paint_eyes(pen_moved(head, 0, -0.01f), 0.16f, time);
    bool cheering = pose == SB_POSE_ITEM_GET || pose == SB_POSE_RISE;
    pen_oval(head, 0, -0.22f, 0.06f, cheering ? 0.07f : 0.025f, color_rgb(0x8a3440));
}

static void paint_legs(Pen pen, const Goods *worn, Color color, float stride, bool airborne)
{
    for (int side = -1; side <= 1; side += 2) {
        float swing = (float)side * stride, x = (float)side * 0.17f + swing * 0.16f;
        float y = 0.07f + fmaxf(swing, 0) * 0.16f + (airborne && side > 0 ? 0.16f : 0);
        pen_line(pen, (float)side * 0.13f, 0.45f, x, y, 0.1f, INK);
        if (worn[SLOT_LEGGINGS].item)
            pen_stick(pen, (float)side * 0.14f, 0.42f, x, y + 0.14f, 0.17f,
                      goods_color(worn[SLOT_LEGGINGS]));
        if (worn[SLOT_SHOES].item)
            pen_blob(pen, x + 0.05f, y + 0.02f, 0.17f, 0.1f, goods_color(worn[SLOT_SHOES]));
        else
            pen_blob(pen, x + 0.04f, y, 0.12f, 0.06f, color_shade(color, -0.35f));
    }
}

static void paint_arms(Pen pen, Color color, SbPose pose, float stride)
{
    for (int side = -1; side <= 1; side += 2) {
        float y = pose == SB_POSE_ITEM_GET ? 1.85f
                  : pose == SB_POSE_FALL   ? 1.2f
                                           : 0.6f - (float)side * stride * 0.14f;
        float x = (float)side * (y > 1 ? 0.66f : 0.48f);
        pen_line(pen, (float)side * 0.3f, 0.88f, x, y, 0.09f, INK);
        pen_blob(pen, x, y, 0.07f, 0.07f, color_shade(color, 0.5f));
    }
}

static void paint_tunic(Pen pen, Color cloth)
{
    pen_blob(pen, 0, 0.74f, 0.37f, 0.33f, cloth);
    pen_line(pen, -0.28f, 0.55f, 0.28f, 0.55f, 0.08f, color_shade(cloth, -0.45f));
    pen_dot(pen, 0.03f, 0.55f, 0.06f, GOLD);
}

static void paint_held(const Figure *figure, Pen pen, float stride)
{
    Goods weapon = figure->worn[SLOT_WEAPON], off_hand = figure->worn[SLOT_OFF_HAND];
    if (figure->entity->pose == SB_POSE_ITEM_GET)
        return;
    if (off_hand.item)
        paint_icon(pen_scaled(pen_moved(pen, -0.46f, 0.62f + stride * 0.14f), 0.72f, 0.72f),
                   off_hand, 0);
    if (weapon.item)
        paint_wielded(pen_moved(pen, 0.5f, 0.6f - stride * 0.14f), weapon, figure->since_swing);
}

static void paint_bug(const Figure *figure, const Species *species, Color color)
{
    SbPose pose = figure->entity->pose;
    float time = figure_clock(figure);
    float turn = pose == SB_POSE_ITEM_GET ? TURN / 2 : figure->entity->facing * TURN;
    bool away = cosf(turn) > 0.5f, airborne = pose == SB_POSE_RISE || pose == SB_POSE_FALL;
    float stride = pose == SB_POSE_WALK ? sinf(time * 15) : 0;
    float stretch = pose == SB_POSE_RISE ? 1.1f : 1 + 0.018f * sinf(time * 3);
    float flap = airborne ? 0.4f * sinf(time * 40) : 0.08f * sinf(time * 5);
    Pen pen = pen_scaled(figure->pen, (sinf(turn) < -0.1f ? -1 : 1) / stretch, stretch);

    paint_legs(pen, figure->worn, color, stride, airborne);
    pen = pen_moved(pen, 0, fabsf(stride) * 0.08f);
    if (!away)
        paint_back(pen, species->back, color, flap);
    pen_blob(pen, 0, 0.7f, 0.34f, 0.38f, color);
    if (figure->worn[SLOT_TORSO].item) {
        paint_tunic(pen, goods_color(figure->worn[SLOT_TORSO]));
    } else if (species->striped) {
        pen_oval(pen, 0, 0.74f, 0.35f, 0.065f, INK);
        pen_oval(pen, 0, 0.52f, 0.3f, 0.06f, INK);
    } else {
        pen_oval(pen, 0.04f, 0.64f, 0.2f, 0.24f, color_shade(color, 0.5f));
    }
    paint_arms(pen, color, pose, stride);
    if (away)
        paint_back(pen, species->back, color, flap);

    Pen head = pen_moved(pen, 0.03f, 1.38f);
    paint_crest(head, species->crest, color, 0.04f * sinf(time * 4) - fabsf(stride) * 0.08f);
    pen_blob(head, 0, 0, 0.5f, 0.43f, color);
    pen_oval(head, -0.2f, 0.28f, 0.12f, 0.06f, color_shade(color, 0.5f));
    if (!away)
        paint_face(pen_moved(head, fabsf(sinf(turn)) * 0.13f, 0), color, pose, time);
    paint_held(figure, pen, stride);
}

void paint_player(const Figure *figure)
{
    const SbEntity *entity = figure->entity;
    if (entity->pose == SB_POSE_ITEM_GET) {
        Pen above = pen_moved(figure->pen, 0, 2.85f);
        paint_backing(above, figure->backing, figure->time);
        if (figure->item)
            paint_icon(above, (Goods){.item = figure->item}, figure->time);
    }
    paint_bug(figure, SEAT_SPECIES[((uint32_t)entity->id - 1) % COUNT_OF(SEAT_SPECIES)],
              player_color(entity->id));
}

void paint_beetle(const Figure *figure)
{
    Figure stout = *figure;
    stout.pen = pen_scaled(figure->pen, 1.2f, 1.05f);
    paint_bug(&stout, &BEETLE, figure->color);
}

void paint_moth(const Figure *figure)
{
    Figure hovering = *figure;
    hovering.pen = pen_moved(figure->pen, 0, 0.15f + 0.08f * sinf(figure->time * 2));
    paint_bug(&hovering, &MOTH, figure->color);
}

void paint_ant(const Figure *figure)
{
    paint_bug(figure, &ANT, figure->color);
}

void paint_grub(const Figure *figure)
{
    paint_bug(figure, &GRUB, figure->color);
}
