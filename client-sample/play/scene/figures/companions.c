/* Companions have no sheets here: the clip chooses the pose, and the frame its moment. All are
 * drawn facing right. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>
#include <string.h>

enum { FRAMES_PER_CYCLE = 4 };

typedef enum Doing { MOVING, IDLING, RESTING, JUMPING, SWIMMING, CHEERING } Doing;

typedef struct Moment {
    Doing doing;
    float angle; /* how far round its cycle it is */
    float eyes;  /* a time for paint_eyes */
} Moment;

static bool is_playing(const SbSprite *sprite, const char *key)
{
    return strncmp(sprite->clip, key, strlen(key)) == 0;
}

static Moment moment_of(const Figure *figure)
{
    const SbSprite *sprite = figure->sprite;
    Doing doing = !*sprite->clip || is_playing(sprite, "Anchor") ? MOVING
                  : is_playing(sprite, "Idle")                   ? IDLING
                  : is_playing(sprite, "Perching")               ? RESTING
                  : is_playing(sprite, "Jump")                   ? JUMPING
                  : is_playing(sprite, "Swim")                   ? SWIMMING
                                                                 : CHEERING;
    return (Moment){doing, TURN * (float)(sprite->frame % FRAMES_PER_CYCLE) / FRAMES_PER_CYCLE,
                    doing == RESTING ? 0 : figure_clock(figure)};
}

static void paint_head(Pen head, Color color, Moment moment)
{
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * 0.17f + 0.04f * cosf(moment.angle);
        pen_line(head, (float)side * 0.08f, 0.18f, x, 0.42f, 0.04f, INK);
        pen_blob(head, x, 0.43f, 0.03f, 0.03f, GOLD);
    }
    pen_blob(head, 0, 0, 0.26f, 0.24f, color);
    pen_oval(head, 0.04f, -0.04f, 0.2f, 0.17f, color_mix(color, color_rgb(0xfff2dc), 0.85f));
    paint_eyes(pen_scaled(pen_moved(head, 0.05f, 0), 0.62f, 0.62f), 0.14f, moment.eyes);
    pen_oval(head, 0.05f, -0.13f, 0.035f, moment.doing == CHEERING ? 0.045f : 0.015f,
             color_rgb(0x8a3440));
}

static void paint_firefly(Pen pen, Moment moment)
{
    Color body = color_rgb(0xe8764a), lamp = color_rgb(0xeaff6a);
    float flap = moment.doing == RESTING ? -0.6f : 0.45f * sinf(moment.angle);
    float shine = 0.5f + 0.5f * cosf(moment.angle);
    pen = pen_moved(pen, 0, 0.3f);
    pen_dot(pen, -0.32f, -0.06f, 0.46f + shine * 0.08f, color_fade(lamp, 0.22f));
    pen_leaf(pen, -0.08f, 0.32f + flap * 0.1f, 0.24f, 0.1f, -1.2f - flap, color_rgb(0xc4e0f4));
    pen_leaf(pen, -0.32f, -0.06f, 0.27f, 0.21f, 0.3f, lamp);
    pen_oval(pen, -0.36f, -0.06f, 0.1f + shine * 0.05f, 0.08f + shine * 0.04f, WHITE);
    for (int leg = 0; leg < 2; leg++)
        pen_line(pen, (float)leg * 0.12f - 0.04f, -0.1f, (float)leg * 0.14f - 0.08f, -0.27f, 0.04f,
                 INK);
    pen_blob(pen, -0.02f, 0.02f, 0.16f, 0.16f, color_rgb(0x5a4668));
    pen_leaf(pen, -0.24f, 0.26f + flap * 0.12f, 0.26f, 0.1f, -0.6f - flap, color_rgb(0xe8f8ff));
    paint_head(pen_moved(pen, 0.24f, 0.14f), body, moment);
}

static void paint_ball(Pen pen, Color shell, Moment moment)
{
    pen_blob(pen, 0, 0.36f, 0.36f, 0.36f, shell);
    for (int i = 0; i < 5; i++) {
        float turn = moment.angle + TURN * (float)i / 5;
        pen_line(pen, 0, 0.36f, sinf(turn) * 0.34f, 0.36f + cosf(turn) * 0.34f, 0.04f,
                 color_shade(shell, -0.4f));
    }
    pen_blob(pen, 0.06f, 0.33f, 0.16f, 0.13f, color_rgb(0xfff2dc));
    paint_eyes(pen_scaled(pen_moved(pen, 0.07f, 0.33f), 0.55f, 0.55f), 0.13f, moment.eyes);
}

static void paint_pillbug(Pen pen, Moment moment)
{
    Color shell = color_rgb(0x8fa4d4);
    if (moment.doing == JUMPING || moment.doing == RESTING) {
        paint_ball(pen, shell, moment);
        return;
    }
    float stride = moment.doing == IDLING ? 0 : 0.07f;
    for (int leg = 0; leg < 5; leg++) {
        float x = -0.42f + (float)leg * 0.15f;
        pen_line(pen, x, 0.2f, x + stride * sinf(moment.angle + (float)leg * 2), 0.02f, 0.05f, INK);
    }
    for (int i = 0; i < 4; i++) {
        float plate = (float)i, x = -0.42f + plate * 0.16f;
        float tall = 0.15f + 0.13f * sinf(plate * 0.7f) + 0.02f * sinf(moment.angle + plate * 1.2f);
        pen_blob(pen, x, 0.12f + tall, 0.17f, tall, color_shade(shell, i % 2 ? 0.12f : -0.06f));
        pen_oval(pen, x - 0.07f, 0.12f + tall * 1.5f, 0.035f, 0.06f, color_shade(shell, 0.6f));
    }
    paint_head(pen_moved(pen, 0.32f, 0.32f + 0.025f * sinf(moment.angle)), shell, moment);
}

static void paint_puff(Pen pen, Color color, Moment moment)
{
    float step = moment.doing == MOVING ? 0.08f * sinf(moment.angle) : 0;
    for (int side = -1; side <= 1; side += 2)
        pen_blob(pen, (float)side * (0.14f + step), 0.05f, 0.08f, 0.04f, color_shade(color, -0.3f));
    pen = pen_scaled(pen, 1.3f, 1.3f + 0.07f * cosf(moment.angle));
    pen_blob(pen, -0.28f, 0.2f, 0.08f, 0.08f, WHITE);
    paint_head(pen_moved(pen, 0, 0.3f), color, moment);
}

static void paint_sparkles(Pen pen, float angle)
{
    for (int i = 0; i < 3; i++) {
        float turn = (angle + TURN * (float)i) / 3;
        pen_star(pen, cosf(turn) * 0.7f, 0.45f + sinf(turn) * 0.55f, 0.15f, 4, 0, GOLD);
    }
}

bool is_firefly(const SbSprite *sprite)
{
    return strcmp(sprite->companion, "firefly") == 0;
}

void paint_companion(const Figure *figure)
{
    const SbSprite *sprite = figure->sprite;
    Moment moment = moment_of(figure);
    /* A later direction may have frames of its own that look left, and so no flip. */
    Pen pen = sprite->direction > 1 ? figure_facing(figure) : figure->pen;
    pen = pen_scaled(pen, sprite->flip_x ? -1.15f : 1.15f, 1.15f);
    if (sprite->flip_y)
        pen = pen_scaled(pen_moved(pen, 0, 0.7f), 1, -1);
    if (is_firefly(sprite))
        paint_firefly(pen, moment);
    else if (strcmp(sprite->companion, "pillbug") == 0)
        paint_pillbug(pen, moment);
    else
        paint_puff(pen, figure->color, moment);
    if (moment.doing == CHEERING)
        paint_sparkles(pen, moment.angle);
}
