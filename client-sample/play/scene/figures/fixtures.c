/* Resources, chests and desks. One that is inert is spent, locked or cold. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

#define STONE color_rgb(0x9a98a8)

static bool is_inert(const Figure *figure)
{
    return figure->entity->marks & SB_MARK_INERT;
}

static float shake(const Figure *figure)
{
    return 0.14f * expf(-figure->since_wobble * 6) * sinf(figure->since_wobble * 35);
}

static void paint_stump(Pen pen)
{
    pen_blob(pen, 0, 0.1f, 0.52f, 0.16f, color_shade(WOOD, -0.15f));
    pen_board(pen, 0, 0.28f, 0.7f, 0.46f, WOOD);
    pen_blob(pen, 0, 0.52f, 0.36f, 0.16f, color_rgb(0xf0d49c));
    pen_ring(pen, 0, 0.52f, 0.19f, 0.08f, 0.035f, color_rgb(0xc49a5c));
    pen_leaf(pen, 0.46f, 0.46f, 0.13f, 0.06f, 0.8f, color_rgb(0x6fc060));
}

void paint_tree(const Figure *figure)
{
    static const Point BOUGHS[] = {{0, 0.62f}, {-0.62f, 0}, {0.62f, 0}, {0, -0.1f}};
    if (is_inert(figure)) {
        paint_stump(figure->pen);
        return;
    }
    Pen pen = figure->pen;
    Pen crown = pen_moved(pen, shake(figure) + 0.03f * sinf(figure_clock(figure) * 1.3f), 2.2f);
    Color leaves = figure->color;
    pen_blob(pen, 0, 0.1f, 0.46f, 0.14f, color_shade(WOOD, -0.15f));
    pen_board(pen, 0, 0.95f, 0.52f, 1.8f, WOOD);
    pen_line(pen, -0.1f, 0.4f, -0.1f, 0.9f, 0.05f, color_shade(WOOD, -0.3f));
    pen_line(pen, 0.12f, 0.8f, 0.12f, 1.2f, 0.05f, color_shade(WOOD, -0.3f));
    for (size_t i = 0; i < COUNT_OF(BOUGHS); i++)
        pen_blob(crown, BOUGHS[i].x, BOUGHS[i].y, 0.7f, 0.6f, color_shade(leaves, -0.2f));
    for (size_t i = 0; i < COUNT_OF(BOUGHS); i++)
        pen_oval(crown, BOUGHS[i].x - 0.03f, BOUGHS[i].y + 0.08f, 0.63f, 0.5f, leaves);
    for (size_t i = 0; i < COUNT_OF(BOUGHS); i++)
        pen_oval(crown, BOUGHS[i].x - 0.2f, BOUGHS[i].y + 0.28f, 0.22f, 0.12f,
                 color_shade(leaves, 0.3f));
}

void paint_vein(const Figure *figure)
{
    static const Point NUGGETS[] = {{-0.42f, 0.45f}, {0.05f, 0.92f}, {0.42f, 0.42f}};
    static const Point ROCK[] = {{-0.85f, 0},   {-0.72f, 0.7f}, {-0.25f, 1.3f},
                                 {0.4f, 1.18f}, {0.8f, 0.6f},   {0.88f, 0}};
    static const Point LIT[] = {{-0.72f, 0.7f}, {-0.25f, 1.3f}, {0.4f, 1.18f}, {-0.05f, 0.6f}};
    Pen pen = pen_moved(figure->pen, shake(figure) / 2, 0);
    Pen rock = is_inert(figure) ? pen_scaled(pen, 0.7f, 0.3f) : pen;
    pen_plate(rock, ROCK, COUNT_OF(ROCK), STONE);
    pen_polygon(rock, LIT, COUNT_OF(LIT), color_shade(STONE, 0.25f));
    pen_blob(pen, 0.72f, 0.06f, 0.17f, 0.11f, color_shade(STONE, -0.1f));
    for (size_t i = 0; i < COUNT_OF(NUGGETS) && !is_inert(figure); i++)
        paint_lump(pen_scaled(pen_moved(pen, NUGGETS[i].x, NUGGETS[i].y), 0.52f, 0.52f),
                   figure->color, figure_clock(figure) + (float)i);
}

void paint_chest(const Figure *figure)
{
    Pen pen = figure->pen;
    Color band = color_rgb(0xd9a441);
    pen_board(pen, 0, 0.34f, 1.3f, 0.62f, color_shade(figure->color, -0.12f));
    pen_line(pen, -0.6f, 0.3f, 0.6f, 0.3f, 0.03f, color_shade(figure->color, -0.4f));
    pen_board(pen, 0, 0.84f, 1.38f, 0.42f, figure->color);
    pen_line(pen, -0.56f, 0.95f, 0.56f, 0.95f, 0.07f, color_shade(figure->color, 0.3f));
    pen_board(pen, -0.44f, 0.54f, 0.11f, 1.02f, band);
    pen_board(pen, 0.44f, 0.54f, 0.11f, 1.02f, band);
    if (!is_inert(figure)) {
        pen_board(pen, 0, 0.62f, 0.16f, 0.22f, band);
        return;
    }
    pen_ring(pen, 0, 0.66f, 0.14f, 0.17f, 0.13f, INK);
    pen_ring(pen, 0, 0.66f, 0.14f, 0.17f, 0.06f, color_rgb(0xd8dce8));
    pen_board(pen, 0, 0.44f, 0.42f, 0.36f, GOLD);
    pen_dot(pen, 0, 0.48f, 0.06f, INK);
    pen_line(pen, 0, 0.46f, 0, 0.35f, 0.05f, INK);
}

static void paint_flames(Pen pen, float time)
{
    const Color layers[] = {color_rgb(0xf2622e), color_rgb(0xffa83c), color_rgb(0xffee8a)};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        pen_oval(pen, 0, 0.12f, 0.36f, 0.16f, layers[i]);
        for (int tongue = -1; tongue <= 1; tongue++) {
            float flicker = sinf(time * 9 + (float)tongue * 2);
            pen_spike(pen, (float)tongue * 0.2f, 0.14f, 0.32f, flicker * 0.05f,
                      (tongue ? 0.36f : 0.56f) + flicker * 0.08f, layers[i]);
        }
        pen = pen_scaled(pen, 0.66f, 0.66f);
    }
}

void paint_forge(const Figure *figure)
{
    static const Point HOOD[] = {{-0.9f, 1.25f}, {-0.38f, 1.95f}, {0.38f, 1.95f}, {0.9f, 1.25f}};
    Pen pen = figure->pen;
    Color brick = figure->color, soot = color_rgb(0x2c2230);
    float time = figure_clock(figure);
    pen_board(pen, 0, 2.15f, 0.56f, 0.6f, color_shade(brick, -0.12f));
    pen_board(pen, 0, 2.46f, 0.72f, 0.16f, STONE);
    pen_plate(pen, HOOD, COUNT_OF(HOOD), color_shade(brick, 0.12f));
    pen_board(pen, 0, 0.64f, 1.76f, 1.24f, brick);
    for (int row = 1; row < 4; row++)
        pen_line(pen, -0.85f, 0.3f * (float)row, 0.85f, 0.3f * (float)row, 0.03f,
                 color_shade(brick, -0.25f));
    pen_board(pen, 0, 1.28f, 1.92f, 0.14f, STONE);
    pen_blob(pen, 0, 0.66f, 0.5f, 0.44f, is_inert(figure) ? soot : color_rgb(0x7a2a20));
    if (!is_inert(figure))
        paint_flames(pen_moved(pen, 0, 0.32f), time);
    pen_board(pen, 0, 0.24f, 1.2f, 0.16f, STONE);
    for (int i = 0; i < 4 && !is_inert(figure); i++) {
        float age = fmodf(time * 0.35f + (float)i / 4, 1);
        pen_dot(pen, 0.15f * sinf(age * 6), 2.7f + age * 0.7f, 0.1f + age * 0.16f,
                color_fade(color_rgb(0xe4e0ea), 0.8f * (1 - age)));
    }
}

void paint_campfire(const Figure *figure)
{
    pen_stick(figure->pen, -0.5f, 0.1f, 0.4f, 0.3f, 0.18f, color_shade(WOOD, -0.2f));
    pen_stick(figure->pen, 0.5f, 0.1f, -0.4f, 0.3f, 0.18f, WOOD);
    if (!is_inert(figure))
        paint_flames(pen_scaled(pen_moved(figure->pen, 0, 0.2f), 1.2f, 1.4f), figure_clock(figure));
}

void paint_anvil(const Figure *figure)
{
    static const Point FOOT[] = {{-0.36f, 0.5f}, {-0.14f, 0.9f}, {0.14f, 0.9f}, {0.36f, 0.5f}};
    static const Point FACE[] = {
        {-0.56f, 1.2f}, {0.86f, 1.2f}, {0.36f, 0.88f}, {-0.4f, 0.88f}, {-0.56f, 1}};
    Color iron = color_rgb(0x6c7490);
    paint_stump(pen_scaled(figure->pen, 1.3f, 1));
    pen_plate(figure->pen, FOOT, COUNT_OF(FOOT), color_shade(iron, -0.2f));
    pen_plate(figure->pen, FACE, COUNT_OF(FACE), iron);
    pen_line(figure->pen, -0.48f, 1.15f, 0.6f, 1.15f, 0.07f, color_shade(iron, 0.5f));
}

void paint_desk(const Figure *figure)
{
    Pen pen = figure->pen;
    pen_board(pen, 0, 0.34f, 1.3f, 0.1f, color_shade(figure->color, -0.3f));
    pen_board(pen, -0.64f, 0.44f, 0.16f, 0.84f, color_shade(figure->color, -0.2f));
    pen_board(pen, 0.64f, 0.44f, 0.16f, 0.84f, color_shade(figure->color, -0.2f));
    pen_board(pen, 0, 0.92f, 1.7f, 0.24f, figure->color);
    paint_log(pen_scaled(pen_moved(pen, -0.4f, 1.26f), 0.66f, 0.66f), WOOD, 0);
    paint_hammer(pen_scaled(pen_moved(pen, 0.36f, 1.22f), 0.7f, 0.7f), STONE, 0.2f);
}
