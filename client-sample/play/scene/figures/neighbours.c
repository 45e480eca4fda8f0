/* Speakers with a shape of their own. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

static Pen breathing(const Figure *figure)
{
    return pen_scaled(figure_facing(figure), 1, 1 + 0.025f * sinf(figure->time * 2));
}

void paint_snail(const Figure *figure)
{
    Pen pen = breathing(figure);
    Color skin = color_rgb(0xf2dcae);
    pen_blob(pen, -0.05f, 0.18f, 0.92f, 0.2f, skin);
    pen_blob(pen, -0.3f, 0.82f, 0.62f, 0.6f, figure->color);
    Point from = {-0.3f, 0.82f};
    for (int i = 1; i <= 26; i++) {
        float step = (float)i, reach = step * 0.02f;
        Point to = {-0.3f + cosf(step / 2) * reach, 0.82f + sinf(step / 2) * reach};
        pen_line(pen, from.x, from.y, to.x, to.y, 0.07f, color_shade(figure->color, -0.35f));
        from = to;
    }
    for (int side = -1; side <= 1; side += 2) {
        pen_stick(pen, 0.58f + (float)side * 0.1f, 1, 0.6f + (float)side * 0.2f, 1.5f, 0.07f, skin);
        pen_blob(pen, 0.6f + (float)side * 0.2f, 1.55f, 0.15f, 0.17f, WHITE);
    }
    pen_blob(pen, 0.58f, 0.66f, 0.3f, 0.5f, skin);
    paint_eyes(pen_moved(pen, 0.61f, 1.54f), 0.2f, figure->time);
    pen_oval(pen, 0.64f, 0.84f, 0.09f, 0.035f, color_rgb(0x8a3440));
    pen_stick(pen, 0.33f, 0.58f, 0.83f, 0.55f, 0.13f, color_rgb(0xe86a6a));
}

void paint_frog(const Figure *figure)
{
    Pen pen = breathing(figure);
    Color skin = figure->color;
    for (int side = -1; side <= 1; side += 2)
        pen_blob(pen, (float)side * 0.66f, 0.28f, 0.28f, 0.3f, color_shade(skin, -0.15f));
    pen_blob(pen, 0, 0.68f, 0.74f, 0.64f, skin);
    pen_oval(pen, 0, 0.42f, 0.48f + 0.04f * sinf(figure->time * 4), 0.34f, color_rgb(0xf0f2c0));
    for (int side = -1; side <= 1; side += 2) {
        pen_blob(pen, (float)side * 0.38f, 1.3f, 0.23f, 0.23f, skin);
        pen_dot(pen, (float)side * 0.38f, 1.3f, 0.17f, WHITE);
        pen_blob(pen, (float)side * 0.36f, 0.06f, 0.18f, 0.07f, skin);
        pen_line(pen, 0, 0.86f, (float)side * 0.42f, 0.95f, 0.05f, INK);
        pen_oval(pen, (float)side * 0.55f, 0.9f, 0.09f, 0.06f, color_rgb(0xf79a94));
    }
    paint_eyes(pen_moved(pen, 0, 1.3f), 0.37f, figure->time);
}

void paint_sign(const Figure *figure)
{
    Pen pen = figure->pen;
    Color grain = color_shade(figure->color, -0.45f);
    pen_board(pen, 0, 0.72f, 0.16f, 1.44f, color_shade(figure->color, -0.25f));
    pen_board(pen, 0, 0.98f, 1.2f, 0.7f, figure->color);
    pen_line(pen, -0.4f, 1.14f, 0.4f, 1.14f, 0.06f, grain);
    pen_line(pen, -0.4f, 0.98f, 0.25f, 0.98f, 0.06f, grain);
    pen_line(pen, -0.4f, 0.82f, 0.05f, 0.82f, 0.06f, grain);
}
