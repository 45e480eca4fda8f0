/* Actors that stay where they were put. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

static void paint_candle_flame(Pen pen, float time)
{
    const Color layers[] = {color_rgb(0xff9a3c), color_rgb(0xffee8a)};
    float flicker = sinf(time * 11) * sinf(time * 4.3f);
    pen_dot(pen, 0, 0.2f, 0.5f + flicker * 0.04f, color_fade(GOLD, 0.2f));
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        pen_dot(pen, 0, 0.16f, 0.15f, layers[i]);
        pen_spike(pen, 0, 0.2f, 0.29f, flicker * 0.07f, 0.38f + flicker * 0.05f, layers[i]);
        pen = pen_scaled(pen, 0.6f, 0.6f);
    }
}

static void paint_smoke(Pen pen, float time)
{
    for (int i = 0; i < 3; i++) {
        float age = fmodf(time * 0.4f + (float)i / 3, 1);
        pen_dot(pen, 0.1f * sinf(age * 7), 0.15f + age * 0.6f, 0.04f + age * 0.07f,
                color_fade(color_rgb(0xc8c4d4), 0.7f * (1 - age)));
    }
}

void paint_candle(const Figure *figure)
{
    Pen pen = figure->pen, wick = pen_moved(pen, 0, 1.48f);
    Color brass = color_rgb(0xd9a441), drip = color_shade(figure->color, -0.14f);
    pen_blob(pen, 0, 0.09f, 0.34f, 0.1f, brass);
    pen_stick(pen, 0, 0.16f, 0, 0.8f, 0.09f, brass);
    pen_blob(pen, 0, 0.46f, 0.11f, 0.08f, brass);
    pen_board(pen, 0, 1.14f, 0.28f, 0.6f, figure->color);
    pen_line(pen, -0.07f, 1.38f, -0.07f, 1.14f, 0.09f, drip);
    pen_line(pen, 0.05f, 1.38f, 0.05f, 1.28f, 0.09f, drip);
    pen_blob(pen, 0, 0.82f, 0.28f, 0.05f, brass);
    pen_line(wick, 0, -0.04f, 0, 0.08f, 0.04f, INK);
    bool out = figure->entity->marks & SB_MARK_INERT;
    (out ? paint_smoke : paint_candle_flame)(wick, figure_clock(figure));
}

static void paint_jets(Pen pen, Color water, float time)
{
    enum { DROPS = 8 };
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < DROPS; i++) {
            float age = fmodf(time * 0.7f + (float)i / DROPS, 1);
            pen_dot(pen, (float)side * age * 0.85f, 1.55f + age * (3 - age * 3.9f), 0.07f,
                    color_shade(water, i % 2 ? 0.7f : 0.3f));
        }
    }
}

void paint_fountain(const Figure *figure)
{
    Pen pen = figure->pen;
    Color stone = figure->color, water = color_rgb(0x5cc0e4);
    float ripple = fmodf(figure->time * 0.6f, 1);
    pen_blob(pen, 0, 0.3f, 1.14f, 0.42f, color_shade(stone, -0.25f));
    pen_blob(pen, 0, 0.58f, 1.2f, 0.4f, stone);
    pen_oval(pen, 0, 0.58f, 1, 0.29f, water);
    pen_ring(pen, 0, 0.58f, 0.3f + ripple * 0.62f, 0.09f + ripple * 0.17f, 0.04f,
             color_shade(water, 0.6f * (1 - ripple)));
    pen_board(pen, 0, 0.92f, 0.26f, 0.76f, color_shade(stone, -0.12f));
    pen_blob(pen, 0, 1.28f, 0.4f, 0.18f, color_shade(stone, -0.2f));
    pen_blob(pen, 0, 1.4f, 0.5f, 0.15f, stone);
    pen_oval(pen, 0, 1.41f, 0.38f, 0.09f, water);
    if (!(figure->entity->marks & SB_MARK_INERT))
        paint_jets(pen, water, figure->time);
}
