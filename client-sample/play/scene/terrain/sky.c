#include "client-sample/play/scene/terrain/sky.h"

#include <math.h>

enum { BANDS = 18, STARS = 70, CLOUDS = 6, RIDGES = 3, MOTES = 16, BATS = 6 };

typedef struct Sky {
    uint32_t zenith, horizon, hills, mote;
    float gloom;
    bool starry, haunted;
} Sky;

static const Sky SKIES[] = {
    {0x7cc4f0, 0xe2f5e4, 0x3f7f5c, 0xffffff, 0, false, false},
    {0x1d1a48, 0x9a649c, 0x211f42, 0xf4ff9a, 0.14f, true, false},
    {0x1a1230, 0x5f8a78, 0x141024, 0xb8ffd8, 0.16f, true, true},
    {0xe8866a, 0xffe0a0, 0x7a4f58, 0xffe9c0, 0.1f, false, false},
    {0x0f2a38, 0x3f8a8a, 0x10303a, 0xa8fff0, 0.2f, true, false},
};

static const Sky *sky_of(int32_t area)
{
    return &SKIES[(uint32_t)area % COUNT_OF(SKIES)];
}

static float wrap(float value, float span)
{
    return value - floorf(value / span) * span;
}

static void draw_stars(Pen pen, const Camera *camera, float time)
{
    for (int i = 0; i < STARS; i++)
        pen_star(pen, scatter(0, 1, i) * camera->width, -scatter(0, 2, i) * camera->height / 2,
                 3 + 1.5f * sinf(time * 2 + (float)i), 4, 0, WHITE);
    pen_dot(pen, camera->width * 0.8f, -70, 40, color_fade(WHITE, 0.12f));
    pen_dot(pen, camera->width * 0.8f, -70, 28, color_rgb(0xfff3c8));
    pen_dot(pen, camera->width * 0.8f + 9, -63, 6, color_rgb(0xeadba8));
}

static void draw_clouds(Pen pen, const Camera *camera, float time)
{
    for (int i = 0; i < CLOUDS; i++) {
        float span = camera->width + 200, drift = time * 4 - camera->focus.x * 2;
        Pen cloud = pen_moved(pen, wrap(span * (float)i / CLOUDS + drift, span) - 100,
                              -20 - scatter(0, 3, i) * 90);
        pen_oval(cloud, 0, 0, 58, 13, WHITE);
        pen_oval(cloud, -14, 11, 24, 17, WHITE);
        pen_oval(cloud, 18, 8, 20, 12, WHITE);
    }
}

static void draw_bats(Pen pen, const Camera *camera, float time, Color color)
{
    for (int i = 0; i < BATS; i++) {
        float luck = scatter(0, 4, i), flap = 7 * sinf(time * 11 + (float)i);
        Pen bat =
            pen_moved(pen, wrap(luck * 2000 + time * (20 + luck * 25), camera->width + 40) - 20,
                      -25 - scatter(0, 5, i) * 70 + 8 * sinf(time + (float)i));
        for (int side = -1; side <= 1; side += 2) {
            Point wing[] = {{0, 0}, {7, 4 + flap / 2}, {15, flap}, {8, flap / 3 - 2}, {0, -4}};
            pen_polygon(pen_scaled(bat, (float)side, 1), wing, COUNT_OF(wing), color);
        }
        pen_dot(bat, 0, -1, 3.5f, color);
    }
}

static void draw_dead_tree(Pen pen, float luck, Color color)
{
    float height = 60 + luck * 50, lean = (luck - 0.5f) * 24;
    pen_spike(pen, 0, -10, 15, lean, height + 20, color);
    for (int i = 1; i <= 4; i++) {
        float share = (float)i / 5, reach = (i % 2 ? 34 : -34) * (1.1f - share);
        float x = lean * share, y = height * share;
        pen_line(pen, x, y, x + reach, y + 10, 4, color);
        pen_line(pen, x + reach, y + 10, x + reach * 1.15f, y + 26, 2.5f, color);
    }
}

static void draw_ridge(Pen pen, const Camera *camera, int ridge, Color color, bool wooded)
{
    const float step = 150;
    float near = (float)ridge + 1, shift = camera->focus.x * 3 * near;
    float y = -camera->height * (0.24f + 0.12f * near);
    int last = (int)ceilf((shift + camera->width) / step) + 1;
    for (int i = (int)floorf(shift / step) - 1; i <= last; i++) {
        float x = (float)i * step - shift, height = 35 + 45 * scatter((float)i, 0, ridge);
        pen_oval(pen, x, y, 125, height, color);
        if (wooded)
            draw_dead_tree(
                pen_moved(pen, x + 110 * scatter((float)i, 2, ridge) - 55, y + height * 0.85f),
                scatter((float)i, 1, ridge), color);
    }
    canvas_rect(pen.canvas, (Rect){0, -y, camera->width, camera->height + y},
                tint_apply(pen.tint, color));
}

void sky_draw(Canvas *canvas, const Camera *camera, int32_t area, Tint tint, float time)
{
    const Sky *sky = sky_of(area);
    Color horizon = color_rgb(sky->horizon);
    float band = camera->height * 0.4f / BANDS;
    for (int i = 0; i < BANDS; i++)
        canvas_rect(canvas, (Rect){0, band * (float)i, camera->width, band + 1},
                    tint_apply(tint, color_mix(color_rgb(sky->zenith), horizon, (float)i / BANDS)));
    Pen pen = {canvas, {0, 0}, 1, 1, tint};
    (sky->starry ? draw_stars : draw_clouds)(pen, camera, time);
    for (int ridge = 0; ridge < RIDGES; ridge++)
        draw_ridge(pen, camera, ridge,
                   color_mix(horizon, color_rgb(sky->hills), (float)(ridge + 1) / RIDGES),
                   sky->haunted);
    if (sky->haunted)
        draw_bats(pen, camera, time, color_rgb(sky->hills));
}

void sky_draw_motes(Canvas *canvas, const Camera *camera, int32_t area, float time)
{
    float scale = camera_scale(camera, camera->focus.z);
    for (int i = 0; i < MOTES; i++) {
        float phase = time * 0.6f + (float)i * 1.7f;
        float x = scatter(1, 1, i) * camera->width + sinf(phase) * 30 + time * 6;
        float y = scatter(1, 2, i) * camera->height + cosf(phase * 0.7f) * 20;
        Point at = {wrap(x - camera->focus.x * scale, camera->width),
                    wrap(y + (camera->focus.z * 0.6f + camera->focus.y) * scale, camera->height)};
        Color color = color_fade(color_rgb(sky_of(area)->mote), 0.5f + 0.4f * sinf(phase * 2));
        canvas_circle(canvas, at, 5, color_fade(color, 0.2f));
        canvas_circle(canvas, at, 1.8f, color);
    }
}

Tint sky_light(int32_t area)
{
    return (Tint){color_rgb(sky_of(area)->zenith), sky_of(area)->gloom};
}
