#include "client-sample/play/scene/figures/figure.h"

#include <math.h>

static void paint_coin(Pen pen, int32_t worth, float time)
{
    float radius = worth >= 20 ? 0.5f : worth >= 5 ? 0.4f : 0.29f;
    Color metal = worth >= 20 ? color_rgb(0xffe27a) : worth >= 5 ? GOLD : color_rgb(0xf2a24a);
    float width = 0.18f + 0.82f * fabsf(cosf(time * 3));
    pen_blob(pen, 0.06f * (1 - width), 0, radius * width, radius, color_shade(metal, -0.3f));
    pen_oval(pen, 0, 0, radius * width, radius, metal);
    Pen face = pen_scaled(pen, width, 1);
    pen_dot(face, 0, 0, radius * 0.72f, color_shade(metal, -0.14f));
    pen_star(face, 0, 0, radius * 0.58f, 5, 0, color_shade(metal, 0.65f));
}

static void paint_berry(Pen pen, Color color, float time)
{
    enum { FACETS = 6 };
    pen_dot(pen, 0, 0, 0.62f, color_fade(color, 0.25f));
    pen_blob(pen, 0, -0.04f, 0.4f, 0.42f, color);
    for (int i = 0; i < FACETS; i++) {
        float angle = time * 1.5f + TURN * (float)i / FACETS, next = angle + TURN / FACETS;
        float left = sinf(angle) * 0.39f, right = sinf(next) * 0.39f;
        Point facet[] = {{0, 0.37f}, {left, 0}, {0, -0.45f}, {right, 0}};
        if (right > left)
            pen_polygon(pen, facet, COUNT_OF(facet), color_shade(color, i % 2 ? 0.55f : 0.2f));
    }
    pen_leaf(pen, -0.14f, 0.42f, 0.15f, 0.06f, -0.5f, color_rgb(0x6fd070));
    pen_leaf(pen, 0.14f, 0.42f, 0.15f, 0.06f, 0.5f, color_rgb(0x6fd070));
    pen_star(pen, 0.3f, 0.2f, 0.2f * fabsf(sinf(time * 2.5f)), 4, 0, WHITE);
}

static void paint_key(Pen pen, Color color, float time)
{
    (void)time;
    pen_stick(pen, 0.32f, -0.32f, 0.16f, -0.46f, 0.1f, color);
    pen_stick(pen, 0.16f, -0.16f, 0.02f, -0.29f, 0.1f, color);
    pen_stick(pen, -0.1f, 0.1f, 0.36f, -0.36f, 0.13f, color);
    pen_blob(pen, -0.18f, 0.18f, 0.25f, 0.25f, color);
    pen_blob(pen, -0.18f, 0.18f, 0.07f, 0.07f, color_shade(color, 0.7f));
}

static void paint_medal(Pen pen, Color color, float time)
{
    pen_stick(pen, -0.08f, 0, -0.22f, -0.42f, 0.15f, color_rgb(0xe0525a));
    pen_stick(pen, 0.08f, 0, 0.22f, -0.42f, 0.15f, color_rgb(0xe0525a));
    pen_blob(pen, 0, 0.1f, 0.35f, 0.35f, GOLD);
    pen_dot(pen, 0, 0.1f, 0.27f, color_shade(color, -0.12f));
    pen_star(pen, 0, 0.1f, 0.21f, 5, 0.2f * sinf(time * 2), WHITE);
}

static void paint_morsel(Pen pen, Color color, float time)
{
    pen_blob(pen, 0, -0.06f, 0.38f, 0.34f, color_shade(color, -0.15f));
    pen_oval(pen, -0.02f, -0.01f, 0.34f, 0.28f, color);
    pen_oval(pen, -0.15f, 0.08f, 0.09f, 0.06f, color_shade(color, 0.75f));
    pen_leaf(pen, 0.13f, 0.34f, 0.17f, 0.07f, 0.6f + 0.1f * sinf(time * 3), color_rgb(0x6fc060));
}

static const struct {
    void (*paint)(Pen pen, Color color, float time);
    uint32_t color;
} ICONS[] = {
    [SB_ITEM_STANDARD] = {paint_morsel, 0xf08a5a},
    [SB_ITEM_KEY] = {paint_key, 0xffcd3c},
    [SB_ITEM_MEDAL] = {paint_medal, 0x5a9af0},
    [SB_ITEM_BERRY] = {paint_berry, 0x4fc8f5},
};

void paint_icon(Pen pen, const SbItem *item, float time)
{
    if (item && item->money > 0) {
        paint_coin(pen, item->money, time);
        return;
    }
    size_t type = item && item->type < COUNT_OF(ICONS) ? item->type : SB_ITEM_STANDARD;
    ICONS[type].paint(pen, color_parse(item ? item->color : "", color_rgb(ICONS[type].color)),
                      time);
}

void paint_backing(Pen pen, Color color, float time)
{
    float radius = 0.95f + 0.06f * sinf(time * 6);
    pen_star(pen, 0, 0, radius + 0.12f, 8, time, WHITE);
    pen_star(pen, 0, 0, radius, 8, time, color);
    pen_dot(pen, 0, 0, 0.54f, color_shade(color, 0.8f));
}

void paint_item(const Figure *figure)
{
    uint32_t marks = figure->entity->marks;
    if (marks & SB_MARK_BLINKING && fmodf(figure->time, 0.2f) < 0.1f)
        return;
    float time = figure->time + (float)figure->entity->id * 0.7f;
    float bob = marks & (SB_MARK_HELD | SB_MARK_TRAPPED) ? 0 : 0.06f * sinf(time * 3);
    paint_icon(pen_moved(figure->pen, 0, 0.6f + bob), figure->item, time);
}
