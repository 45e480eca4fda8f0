/* Actors that float. All are drawn facing right, and mirrored. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

static Pen floating(const Figure *figure, float height)
{
    return pen_moved(figure_facing(figure), 0, height + 0.1f * sinf(figure_clock(figure) * 2.4f));
}

/* `grow` swells it all round, so that a darker copy behind is one outline for all its parts. */
static void paint_sheet(Pen pen, float time, float grow, Color color)
{
    for (int i = 0; i < 4; i++)
        pen_dot(pen, -0.54f + (float)i * 0.34f, 0.24f + 0.06f * sinf(time * 6 + (float)i * 1.6f),
                0.2f + grow, color);
    Point skirt[] = {
        {-0.74f - grow, 0.24f}, {0.68f + grow, 0.24f}, {0.62f + grow, 1.1f}, {-0.62f - grow, 1.1f}};
    pen_polygon(pen, skirt, COUNT_OF(skirt), color);
    pen_dot(pen, 0, 1.1f, 0.62f + grow, color);
    for (int side = -1; side <= 1; side += 2)
        pen_line(pen, (float)side * 0.5f, 0.72f, (float)side * 0.84f,
                 0.9f + 0.1f * sinf(time * 4 + (float)side), 0.24f + 2 * grow, color);
}

static void paint_cheeks(Pen face, float spacing)
{
    for (int side = -1; side <= 1; side += 2)
        pen_oval(face, (float)side * spacing, -0.17f, 0.09f, 0.055f, color_rgb(0xf79a94));
}

void paint_ghost(const Figure *figure)
{
    float time = figure_clock(figure);
    Pen pen = floating(figure, 0.3f), face = pen_moved(pen, 0.1f, 1.14f);
    paint_sheet(pen, time, 0.05f, color_mix(figure->color, INK, 0.8f));
    paint_sheet(pen, time, 0, figure->color);
    pen_oval(pen, -0.48f, 0.46f, 0.13f, 0.24f, color_mix(figure->color, color_rgb(0x8a7ad0), 0.2f));
    pen_oval(pen, -0.26f, 1.48f, 0.14f, 0.07f, color_shade(figure->color, 0.8f));
    paint_eyes(pen_scaled(face, 1.25f, 1.25f), 0.17f, time);
    paint_cheeks(face, 0.36f);
    float gape = figure->entity->pose == SB_POSE_WALK ? 0.15f : 0.08f;
    pen_oval(face, 0, -0.3f, 0.11f, gape, INK);
    pen_oval(face, 0, -0.3f - gape / 2, 0.07f, gape * 0.4f, color_rgb(0xe86a7a));
}

void paint_wisp(const Figure *figure)
{
    float time = figure_clock(figure);
    Pen pen = floating(figure, 0.85f);
    pen_dot(pen, 0, 0.1f, 0.7f, color_fade(figure->color, 0.18f));
    for (int i = 0; i < 3; i++) {
        float age = fmodf(time * 0.8f + (float)i / 3, 1);
        pen_dot(pen, 0.35f * sinf((float)i * 2.4f + age * 4), 0.5f + age * 0.7f, 0.08f * (1 - age),
                figure->color);
    }
    for (int layer = 0; layer < 3; layer++) {
        Color color = color_shade(figure->color, (float)layer * 0.5f - 0.3f);
        float radius = 0.44f - (float)(layer * (layer + 1)) * 0.025f;
        pen_dot(pen, 0, 0, radius, color);
        pen_spike(pen, 0, radius * 0.4f, radius * 1.84f, 0.16f * sinf(time * 7) - 0.1f,
                  radius * 1.8f, color);
    }
    paint_eyes(pen_moved(pen_scaled(pen, 0.85f, 0.85f), 0.05f, 0), 0.15f, time);
}

void paint_butler(const Figure *figure)
{
    float time = figure_clock(figure);
    Color coat = color_rgb(0x453c63), skin = figure->color;
    Pen pen = floating(figure, 0.2f), head = pen_moved(pen, 0.02f, 1.68f);
    for (int i = 3; i > 0; i--)
        pen_blob(pen, (float)i * (0.04f * sinf(time * 3 - (float)i) - 0.06f),
                 0.6f - (float)i * 0.17f, 0.34f - (float)i * 0.08f, 0.16f, skin);
    pen_leaf(pen, -0.36f, 0.52f, 0.32f, 0.12f, 0.9f, coat);
    pen_stick(pen, 0.3f, 1.05f, 0.78f, 1.1f, 0.14f, coat);
    pen_blob(pen, 0, 0.92f, 0.42f, 0.48f, coat);
    pen_spike(pen, 0.03f, 1.3f, 0.46f, 0, -0.72f, WHITE);
    pen_dot(pen, 0.03f, 0.92f, 0.035f, INK);
    pen_blob(pen, 0.86f, 1.24f, 0.32f, 0.035f, color_rgb(0xc9d0de));
    pen_ring(pen, 1.04f, 1.42f, 0.07f, 0.07f, 0.04f, WHITE);
    pen_board(pen, 0.86f, 1.41f, 0.22f, 0.18f, WHITE);
    pen_blob(head, 0, 0, 0.46f, 0.42f, skin);
    paint_eyes(pen_moved(head, 0.04f, 0.02f), 0.17f, time);
    pen_ring(head, 0.21f, 0.02f, 0.15f, 0.16f, 0.04f, GOLD);
    for (int side = -1; side <= 1; side += 2) {
        float way = (float)side;
        pen_leaf(head, 0.04f + way * 0.15f, -0.22f, 0.13f, 0.035f, way * -0.25f, WHITE);
        pen_leaf(pen, 0.03f + way * 0.12f, 1.17f, 0.08f, 0.045f, 0, color_rgb(0xd6456b));
    }
    pen_board(head, 0, 0.6f, 0.5f, 0.42f, coat);
    pen_line(head, -0.2f, 0.48f, 0.2f, 0.48f, 0.1f, color_rgb(0xd6456b));
    pen_blob(head, 0, 0.37f, 0.42f, 0.045f, coat);
}

void paint_imp(const Figure *figure)
{
    float time = figure_clock(figure);
    Pen pen = floating(figure, 0.8f), face = pen_moved(pen, 0.08f, 0.06f);
    for (int side = -1; side <= 1; side += 2) {
        float way = (float)side;
        pen_leaf(pen, way * 0.32f, 0.5f, 0.1f, 0.2f, way * -0.5f, color_rgb(0xfff2dc));
        pen_blob(pen, way * 0.24f, -0.48f + way * 0.04f * sinf(time * 5), 0.14f, 0.09f,
                 color_shade(figure->color, -0.3f));
    }
    pen_blob(pen, 0, 0, 0.56f, 0.5f, figure->color);
    pen_oval(pen, -0.24f, 0.3f, 0.12f, 0.06f, color_shade(figure->color, 0.5f));
    paint_eyes(face, 0.18f, time);
    paint_cheeks(face, 0.32f);
    pen_line(face, -0.1f, -0.22f, 0.1f, -0.22f, 0.05f, INK);
    pen_spike(face, 0.05f, -0.23f, 0.1f, 0, -0.12f, WHITE);
}
