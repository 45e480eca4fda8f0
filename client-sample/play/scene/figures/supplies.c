/* Icons of what is gathered, smelted, drunk and carried. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

void paint_log(Pen pen, Color color, float time)
{
    (void)time;
    pen_stick(pen, -0.22f, -0.1f, 0.26f, 0.12f, 0.42f, color);
    pen_line(pen, 0.04f, 0.1f, 0.3f, 0.21f, 0.04f, color_shade(color, -0.3f));
    pen_line(pen, 0.1f, -0.05f, 0.3f, 0.04f, 0.04f, color_shade(color, -0.3f));
    pen_blob(pen, -0.24f, -0.11f, 0.19f, 0.21f, color_rgb(0xf0d49c));
    pen_ring(pen, -0.24f, -0.11f, 0.09f, 0.1f, 0.035f, color_rgb(0xc49a5c));
}

void paint_lump(Pen pen, Color color, float time)
{
    const Point rock[] = {{-0.42f, -0.2f}, {-0.32f, 0.18f}, {-0.02f, 0.36f}, {0.3f, 0.22f},
                          {0.43f, -0.14f}, {0.2f, -0.34f},  {-0.2f, -0.34f}};
    const Point facet[] = {{-0.32f, 0.18f}, {-0.02f, 0.36f}, {0.3f, 0.22f}, {-0.04f, 0}};
    pen_plate(pen, rock, COUNT_OF(rock), color_shade(color, -0.12f));
    pen_polygon(pen, facet, COUNT_OF(facet), color_shade(color, 0.25f));
    pen_star(pen, 0.16f, -0.08f, 0.06f + 0.08f * fabsf(sinf(time * 2)), 4, 0, WHITE);
}

void paint_ingot(Pen pen, Color color, float time)
{
    const Point bar[] = {{-0.46f, -0.24f}, {-0.34f, 0.08f}, {-0.2f, 0.24f},
                         {0.3f, 0.24f},    {0.46f, -0.08f}, {0.34f, -0.24f}};
    const Point top[] = {{-0.34f, 0.08f}, {-0.2f, 0.24f}, {0.3f, 0.24f}, {0.2f, 0.08f}};
    const Point end[] = {{0.2f, 0.08f}, {0.3f, 0.24f}, {0.46f, -0.08f}, {0.34f, -0.24f}};
    pen_plate(pen, bar, COUNT_OF(bar), color);
    pen_polygon(pen, top, COUNT_OF(top), color_shade(color, 0.5f));
    pen_polygon(pen, end, COUNT_OF(end), color_shade(color, -0.25f));
    pen_star(pen, -0.24f, 0.14f, 0.18f * fabsf(sinf(time * 2)), 4, 0, WHITE);
}

void paint_potion(Pen pen, Color color, float time)
{
    Color glass = color_rgb(0xdff4ff);
    pen_board(pen, 0, 0.38f, 0.16f, 0.16f, WOOD);
    pen_board(pen, 0, 0.2f, 0.22f, 0.24f, glass);
    pen_blob(pen, 0, -0.14f, 0.32f, 0.3f, glass);
    pen_oval(pen, 0, -0.18f, 0.29f, 0.24f, color);
    pen_dot(pen, 0.08f, -0.3f + 0.26f * fmodf(time * 0.6f, 1), 0.04f, color_shade(color, 0.6f));
    pen_oval(pen, -0.15f, -0.06f, 0.05f, 0.08f, WHITE);
}

void paint_pouch(Pen pen, Color color, float time)
{
    (void)time;
    pen_leaf(pen, -0.1f, 0.3f, 0.09f, 0.15f, 0.6f, color_shade(color, 0.2f));
    pen_leaf(pen, 0.1f, 0.3f, 0.09f, 0.15f, -0.6f, color_shade(color, 0.2f));
    pen_blob(pen, 0, -0.13f, 0.37f, 0.3f, color);
    pen_oval(pen, -0.16f, -0.06f, 0.08f, 0.06f, color_shade(color, 0.4f));
    pen_stick(pen, -0.14f, 0.17f, 0.14f, 0.17f, 0.05f, GOLD);
    pen_stick(pen, 0.08f, 0.15f, 0.17f, -0.04f, 0.03f, GOLD);
}

void paint_roast(Pen pen, Color color, float time)
{
    (void)time;
    pen_blob(pen, -0.4f, -0.26f, 0.07f, 0.07f, WHITE);
    pen_blob(pen, -0.3f, -0.38f, 0.07f, 0.07f, WHITE);
    pen_stick(pen, -0.33f, -0.3f, 0, 0, 0.09f, WHITE);
    pen_leaf(pen, 0.1f, 0.1f, 0.36f, 0.27f, 0.75f, color);
    pen_oval(pen, 0.06f, 0.22f, 0.1f, 0.06f, color_shade(color, 0.5f));
}
