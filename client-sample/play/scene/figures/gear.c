/* Weapons and clothes, as icons and on a player. A weapon is drawn along its haft, so that it can
 * be turned. */
#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

static const float SWING_SECONDS = 0.28f;

static Point along(float angle, float forward, float across)
{
    return (Point){forward * cosf(angle) + across * sinf(angle),
                   forward * sinf(angle) - across * cosf(angle)};
}

/* The points are a distance up the haft and one towards the cutting side. */
static void rod(Pen pen, float angle, Point from, Point to, float width, Color color)
{
    from = along(angle, from.x, from.y);
    to = along(angle, to.x, to.y);
    pen_stick(pen, from.x, from.y, to.x, to.y, width, color);
}

static void plate(Pen pen, float angle, const Point *corners, size_t count, Color color)
{
    Point turned[CANVAS_MAX_CORNERS];
    for (size_t i = 0; i < count; i++)
        turned[i] = along(angle, corners[i].x, corners[i].y);
    pen_plate(pen, turned, count, color);
}

void paint_sword(Pen pen, Color color, float angle)
{
    const Point blade[] = {
        {-0.2f, -0.08f}, {0.44f, -0.08f}, {0.6f, 0}, {0.44f, 0.08f}, {-0.2f, 0.08f}};
    Point shine = along(angle, 0.42f, 0), hilt = along(angle, -0.15f, 0);
    rod(pen, angle, (Point){-0.48f, 0}, (Point){-0.2f, 0}, 0.09f, WOOD);
    plate(pen, angle, blade, COUNT_OF(blade), color);
    pen_line(pen, hilt.x, hilt.y, shine.x, shine.y, 0.04f, color_shade(color, 0.6f));
    rod(pen, angle, (Point){-0.22f, -0.18f}, (Point){-0.22f, 0.18f}, 0.07f, GOLD);
}

void paint_axe(Pen pen, Color color, float angle)
{
    const Point head[] = {
        {0.2f, -0.12f}, {0.38f, -0.12f}, {0.5f, 0.3f}, {0.28f, 0.37f}, {0.05f, 0.3f}};
    rod(pen, angle, (Point){-0.48f, 0}, (Point){0.46f, 0}, 0.09f, WOOD);
    plate(pen, angle, head, COUNT_OF(head), color);
}

void paint_pickaxe(Pen pen, Color color, float angle)
{
    const Point head[] = {{0.28f, 0}, {0.16f, -0.44f}, {0.4f, -0.2f},
                          {0.46f, 0}, {0.4f, 0.2f},    {0.16f, 0.44f}};
    rod(pen, angle, (Point){-0.48f, 0}, (Point){0.4f, 0}, 0.09f, WOOD);
    plate(pen, angle, head, COUNT_OF(head), color);
}

void paint_hammer(Pen pen, Color color, float angle)
{
    const Point head[] = {{0.16f, -0.24f}, {0.44f, -0.24f}, {0.44f, 0.26f}, {0.16f, 0.26f}};
    rod(pen, angle, (Point){-0.48f, 0}, (Point){0.3f, 0}, 0.09f, WOOD);
    plate(pen, angle, head, COUNT_OF(head), color);
}

void paint_bow(Pen pen, Color color, float angle)
{
    const Point limb[] = {
        {-0.5f, -0.14f}, {-0.3f, 0.08f}, {0, 0.17f}, {0.3f, 0.08f}, {0.5f, -0.14f}};
    rod(pen, angle, limb[0], limb[COUNT_OF(limb) - 1], 0, WHITE);
    for (size_t i = 1; i < COUNT_OF(limb); i++)
        rod(pen, angle, limb[i - 1], limb[i], 0.08f, color);
    rod(pen, angle, (Point){-0.06f, 0.16f}, (Point){0.06f, 0.16f}, 0.1f, color_rgb(0xe0525a));
}

void paint_arrow(Pen pen, Color color, float angle)
{
    const Point tip[] = {{0.3f, -0.12f}, {0.58f, 0}, {0.3f, 0.12f}};
    const Point flight[] = {{-0.44f, 0}, {-0.54f, -0.13f}, {-0.32f, -0.13f},
                            {-0.2f, 0},  {-0.32f, 0.13f},  {-0.54f, 0.13f}};
    rod(pen, angle, (Point){-0.4f, 0}, (Point){0.35f, 0}, 0.04f, color_shade(WOOD, 0.3f));
    plate(pen, angle, flight, COUNT_OF(flight), color_rgb(0xf0566a));
    plate(pen, angle, tip, COUNT_OF(tip), color);
}

void paint_shield(Pen pen, Color color, float time)
{
    (void)time;
    const Point rim[] = {{0, 0.44f},  {0.38f, 0.33f},   {0.32f, -0.16f},
                         {0, -0.46f}, {-0.32f, -0.16f}, {-0.38f, 0.33f}};
    pen_plate(pen, rim, COUNT_OF(rim), color_shade(color, -0.25f));
    pen_polygon(pen_scaled(pen, 0.78f, 0.8f), rim, COUNT_OF(rim), color);
    pen_blob(pen, 0, 0.04f, 0.09f, 0.09f, GOLD);
}

void paint_shirt(Pen pen, Color color, float time)
{
    (void)time;
    pen_stick(pen, -0.2f, 0.24f, -0.4f, 0.02f, 0.18f, color_shade(color, -0.15f));
    pen_stick(pen, 0.2f, 0.24f, 0.4f, 0.02f, 0.18f, color_shade(color, -0.15f));
    pen_board(pen, 0, -0.02f, 0.52f, 0.72f, color);
    pen_spike(pen, 0, 0.35f, 0.26f, 0, -0.18f, color_shade(color, -0.5f));
    pen_dot(pen, 0, 0.04f, 0.035f, WHITE);
    pen_dot(pen, 0, -0.14f, 0.035f, WHITE);
}

void paint_trousers(Pen pen, Color color, float time)
{
    (void)time;
    pen_board(pen, -0.17f, -0.06f, 0.24f, 0.7f, color);
    pen_board(pen, 0.17f, -0.06f, 0.24f, 0.7f, color);
    pen_board(pen, 0, 0.28f, 0.58f, 0.2f, color_shade(color, -0.2f));
    pen_dot(pen, 0, 0.28f, 0.06f, GOLD);
}

void paint_boot(Pen pen, Color color, float time)
{
    (void)time;
    pen_board(pen, -0.12f, 0.04f, 0.34f, 0.62f, color);
    pen_board(pen, 0.05f, -0.22f, 0.68f, 0.28f, color);
    pen_line(pen, -0.12f, 0.1f, -0.12f, -0.1f, 0.32f, color);
    pen_board(pen, -0.12f, 0.32f, 0.42f, 0.13f, color_shade(color, 0.5f));
}

static void paint_swish(Pen pen, float from, float to, float opacity)
{
    enum { STEPS = 8 };
    for (int i = 0; i < STEPS; i++) {
        float tail = from + (to - from) * (float)i / STEPS, head = tail + (to - from) / STEPS;
        Point a = along(tail, 1.25f, 0), b = along(head, 1.25f, 0);
        pen_line(pen, a.x, a.y, b.x, b.y, 0.03f * (float)(i + 1) * opacity, WHITE);
    }
}

void paint_wielded(Pen hand, Goods weapon, float since_swing)
{
    const float at_rest = 1.05f, raised = 1.9f, lowered = -0.5f;
    const Icon *icon = icon_of(weapon.item);
    float swung = since_swing / SWING_SECONDS, angle = at_rest, grip = 0.36f;
    if (icon->paint == paint_bow) {
        angle = TURN / 4;
        grip = 0;
        hand = pen_moved(hand, swung < 1 ? 0.2f * (1 - swung) : 0, 0.1f);
    } else if (swung < 1) {
        angle = raised + (lowered - raised) * swung * (2 - swung);
        paint_swish(hand, raised, angle, 1 - swung * swung);
    }
    Point middle = along(angle, grip, 0);
    icon->paint(pen_moved(hand, middle.x, middle.y), goods_color(weapon), angle);
}

void paint_flying_arrow(const Figure *figure)
{
    float turn = figure->entity->facing * TURN;
    paint_arrow(pen_moved(figure->pen, 0, 0.1f), figure->color,
                atan2f(cosf(turn) * 0.6f, sinf(turn)));
}
