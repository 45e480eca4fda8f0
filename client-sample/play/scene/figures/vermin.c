/* Actors that flit and scuttle. All are drawn facing right, and mirrored. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

static const Color PINK = {242, 164, 176, 255};

static float scuttle(const Figure *figure, float phase)
{
    return figure->entity->pose == SB_POSE_WALK ? sinf(figure_clock(figure) * 20 + phase) : 0;
}

static void paint_stare(Pen face, float spacing, float time)
{
    for (int side = -1; side <= 1; side += 2)
        pen_oval(face, (float)side * spacing, 0, 0.125f, 0.15f, color_rgb(0xfff0a0));
    paint_eyes(pen_scaled(face, 0.8f, 0.8f), spacing / 0.8f, time);
    for (int side = -1; side <= 1; side += 2)
        pen_spike(face, (float)side * 0.07f, -0.19f, 0.09f, 0, -0.13f, WHITE);
}

static void paint_wing(Pen pen, Color color, float flap)
{
    Point wing[] = {{0.2f, 0.1f},
                    {0.62f, 0.34f + flap * 0.3f},
                    {1.12f, 0.04f + flap * 0.5f},
                    {0.82f, -0.02f + flap * 0.3f},
                    {0.72f, -0.26f + flap * 0.26f},
                    {0.52f, -0.12f + flap * 0.15f},
                    {0.26f, -0.26f}};
    pen_polygon(pen, wing, COUNT_OF(wing), color_mix(color, PINK, 0.3f));
    for (size_t i = 1; i < COUNT_OF(wing); i++)
        pen_line(pen, wing[i - 1].x, wing[i - 1].y, wing[i].x, wing[i].y, 0.05f, INK);
    pen_line(pen, wing[1].x, wing[1].y, wing[4].x, wing[4].y, 0.04f, color_shade(color, -0.3f));
}

void paint_bat(const Figure *figure)
{
    float time = figure_clock(figure), flap = sinf(time * 14);
    Pen pen = pen_moved(figure_facing(figure), 0, 1.1f - flap * 0.08f);
    for (int side = -1; side <= 1; side += 2) {
        Pen half = pen_scaled(pen, (float)side, 1);
        paint_wing(half, figure->color, flap);
        pen_leaf(half, 0.22f, 0.42f, 0.1f, 0.2f, -0.35f, figure->color);
        pen_oval(half, 0.23f, 0.44f, 0.045f, 0.1f, PINK);
    }
    pen_blob(pen, 0, 0, 0.38f, 0.38f, figure->color);
    paint_stare(pen_moved(pen, 0.03f, 0.06f), 0.15f, time);
}

void paint_spider(const Figure *figure)
{
    float time = figure_clock(figure);
    Pen pen = figure_facing(figure), body = pen_moved(pen, 0, 0.03f * sinf(time * 4));
    Color limb = color_shade(figure->color, -0.2f);
    for (int side = -1; side <= 1; side += 2) {
        Pen half = pen_scaled(pen, (float)side, 1);
        for (int i = 3; i >= 0; i--) {
            float leg = (float)i, lift = 0.12f * fmaxf(scuttle(figure, leg * 3 + (float)side), 0);
            Point knee = {0.42f + leg * 0.12f, 0.42f + leg * 0.15f + lift};
            pen_stick(half, 0.2f, 0.5f, knee.x, knee.y, 0.05f, limb);
            pen_stick(half, knee.x, knee.y, 0.46f + leg * 0.19f, 0.04f + leg * 0.04f + lift, 0.05f,
                      limb);
        }
    }
    pen_blob(body, -0.1f, 0.86f, 0.48f, 0.42f, figure->color);
    pen_star(body, -0.12f, 1.04f, 0.17f, 4, 0, color_rgb(0xffa54a));
    pen_blob(body, 0.04f, 0.5f, 0.36f, 0.3f, color_shade(figure->color, 0.15f));
    paint_stare(pen_moved(body, 0.07f, 0.54f), 0.14f, time);
}

void paint_rat(const Figure *figure)
{
    float time = figure_clock(figure), stride = scuttle(figure, 0);
    Pen pen = figure_facing(figure);
    Point from = {-0.55f, 0.3f};
    for (int i = 1; i <= 6; i++) {
        float step = (float)i;
        Point to = {-0.55f - step * 0.1f, 0.3f + step * (0.05f + 0.025f * sinf(time * 5 - step))};
        pen_line(pen, from.x, from.y, to.x, to.y, 0.1f - step * 0.008f, PINK);
        from = to;
    }
    pen_blob(pen, -0.34f + stride * 0.1f, 0.06f, 0.13f, 0.05f, PINK);
    pen_blob(pen, 0.2f - stride * 0.1f, 0.06f, 0.11f, 0.05f, PINK);
    pen = pen_moved(pen, 0, fabsf(stride) * 0.05f);
    pen_blob(pen, -0.12f, 0.42f, 0.5f, 0.34f, figure->color);
    pen_oval(pen, -0.08f, 0.24f, 0.32f, 0.13f, color_shade(figure->color, 0.45f));
    pen_blob(pen, 0.48f, 0.84f, 0.13f, 0.15f, color_shade(figure->color, -0.15f));
    pen_leaf(pen, 0.44f, 0.52f, 0.37f, 0.24f, -0.3f, figure->color);
    pen_blob(pen, 0.18f, 0.82f, 0.18f, 0.19f, figure->color);
    pen_dot(pen, 0.19f, 0.82f, 0.11f, PINK);
    pen_blob(pen, 0.8f, 0.42f + 0.015f * sinf(time * 12), 0.05f, 0.05f, PINK);
    pen_spike(pen, 0.64f, 0.3f, 0.1f, 0, -0.13f, WHITE);
    paint_eyes(pen_scaled(pen_moved(pen, 0.5f, 0.58f), 0.75f, 0.75f), 0, time);
}
