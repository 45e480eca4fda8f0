#include "client-sample/play/scene/figures/figure.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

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

static const Icon TREASURES[] = {
    [SB_ITEM_KEY] = {.paint = paint_key, .color = 0xffcd3c},
    [SB_ITEM_MEDAL] = {.paint = paint_medal, .color = 0x5a9af0},
    [SB_ITEM_BERRY] = {.paint = paint_berry, .color = 0x4fc8f5},
};

/* For standard items. The first row that matches is used. */
static const Icon ICONS[] = {
    {"weapon", "pick", paint_pickaxe, 0xb4bccc, true},
    {"weapon", "axe", paint_axe, 0xb4bccc, true},
    {"weapon", "hammer", paint_hammer, 0xb4bccc, true},
    {"weapon", NULL, paint_sword, 0xc8d0e0, true},
    {"bow", NULL, paint_bow, 0xb07c48, true},
    {"arrow", NULL, paint_arrow, 0xc8d0e0, true},
    {"off_hand", NULL, paint_shield, 0xc08c54, false},
    {"torso", NULL, paint_shirt, 0x5a9af0, false},
    {"leggings", NULL, paint_trousers, 0x6a7cc0, false},
    {"shoes", NULL, paint_boot, 0xa06c3e, false},
    {"potion", NULL, paint_potion, 0xf0566a, false},
    {"bag", NULL, paint_pouch, 0xc08c54, false},
    {"food", "meat", paint_roast, 0xc8703c, false},
    {"food", "roast", paint_roast, 0xc8703c, false},
    {"food", NULL, paint_morsel, 0xf08a5a, false},
    {NULL, "ingot", paint_ingot, 0xd98a4e, false},
    {NULL, "key", paint_key, 0xffcd3c, false},
    {NULL, "coal", paint_lump, 0x4a4658, false},
    {NULL, "stone", paint_lump, 0x9a98a8, false},
    {NULL, "ore", paint_lump, 0xd98a4e, false},
    {NULL, "log", paint_log, 0xa06c3e, false},
    {NULL, "wood", paint_log, 0xa06c3e, false},
    {"fuel", NULL, paint_log, 0xa06c3e, false},
    {"material", NULL, paint_lump, 0xb4bccc, false},
    {NULL, NULL, paint_morsel, 0xf08a5a, false},
};

/* Whether a word of the text starts so, be it in snake_case or CamelCase. */
static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; *at; at++) {
        bool starts = at == text || !isalpha((unsigned char)at[-1]) || isupper((unsigned char)*at);
        if (starts && strncasecmp(at, word, strlen(word)) == 0)
            return true;
    }
    return false;
}

bool item_mentions(const SbItem *item, const char *word)
{
    return has_word(item->id, word) || has_word(item->name, word);
}

const Icon *icon_of(const SbItem *item)
{
    if (!item)
        return &ICONS[COUNT_OF(ICONS) - 1];
    if (item->type != SB_ITEM_STANDARD && item->type < COUNT_OF(TREASURES))
        return &TREASURES[item->type];
    const Icon *icon = ICONS;
    while ((icon->item_class && strcmp(icon->item_class, item->item_class) != 0) ||
           (icon->word && !item_mentions(item, icon->word)))
        icon++;
    return icon;
}

Color goods_color(Goods goods)
{
    if (goods.material.a)
        return goods.material;
    return color_parse(goods.item ? goods.item->color : "", color_rgb(icon_of(goods.item)->color));
}

void paint_icon(Pen pen, Goods goods, float time)
{
    const Icon *icon = icon_of(goods.item);
    if (goods.item && goods.item->money > 0)
        paint_coin(pen, goods.item->money, time);
    else
        icon->paint(pen, goods_color(goods), icon->turns ? 0.9f + 0.1f * sinf(time * 2) : time);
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
    Goods goods = {figure->item, color_parse(figure->entity->color, (Color){0})};
    paint_icon(pen_moved(figure->pen, 0, 0.6f + bob), goods, time);
}
