#include "client-sample/play/scene/figures/figure.h"

#include "client-sample/play/scene/terrain/face.h"

#include <math.h>

static Face surface_of(const Figure *figure)
{
    Face face = face_top(figure->pen.canvas, figure->camera, figure->box, figure->pen.tint);
    face.color = figure->color;
    face.time = figure->time;
    return face;
}

static void paint_pool(const Figure *figure, Pattern pattern)
{
    Face top = surface_of(figure), front = top;
    front.side = FACE_FRONT;
    front.level = figure->box.min.z;
    front.from.y = figure->box.min.y;
    front.to.y = figure->box.max.y;
    front.color = color_shade(top.color, -0.25f);
    face_fill(&front);
    face_fill(&top);
    face_tile(&top, pattern);
}

static void thorn(const Face *face, float u, float v, float luck)
{
    Pen pen;
    if (!face_pen(face, u + 0.2f + luck * 0.3f, v + 0.2f + scatter(u, v, 1) * 0.3f, &pen))
        return;
    float lean = (luck - 0.5f) * 0.4f, height = 0.45f + scatter(u, v, 2) * 0.3f;
    pen_spike(pen, -0.1f, 0, 0.2f, -0.28f, 0.3f, color_shade(face->color, -0.3f));
    pen_spike(pen, 0.1f, 0, 0.2f, 0.28f, 0.32f, color_shade(face->color, -0.3f));
    pen_spike(pen, 0, 0, 0.34f, lean, height, face->color);
    pen_spike(pen, -0.08f, 0, 0.14f, lean + 0.08f, height, color_shade(face->color, 0.4f));
}

void paint_spikes(const Figure *figure)
{
    Face floor = surface_of(figure);
    face_tile(&floor, (Pattern){thorn, 0.8f, 0.8f});
}

static void ripple(const Face *face, float u, float v, float luck)
{
    float swell = sinf(face->time * 1.4f + luck * 40), length = 0.55f + 0.35f * swell;
    float x = u + luck * 1.5f + 0.2f * cosf(face->time + v), y = v + scatter(u, v, 1);
    face_patch(face, x - length / 2, y, length, 0.1f,
               color_shade(face->color, 0.3f + 0.25f * swell));
    face_patch(face, x - 0.2f, y - 0.3f, length * 1.3f, 0.12f, color_shade(face->color, -0.07f));
}

void paint_water(const Figure *figure)
{
    paint_pool(figure, (Pattern){ripple, 2.2f, 1.6f});
}

void paint_shallows(const Figure *figure)
{
    const float foam = 0.12f;
    Face top = surface_of(figure);
    top.color = color_shade(figure->color, 0.6f);
    face_fill(&top);
    top.from = (Point){top.from.x + foam, top.from.y + foam};
    top.to = (Point){top.to.x - foam, top.to.y - foam};
    top.color = figure->color;
    face_fill(&top);
    face_tile(&top, (Pattern){ripple, 1.8f, 1.1f});
}

void paint_wake(Pen pen, float width, float time)
{
    float spread = fmodf(time * 1.2f, 1), radius = width * (0.7f + spread * 0.5f);
    pen_oval(pen, 0, 0.06f, width * 0.7f, width * 0.26f, color_fade(color_rgb(0x7fd2e6), 0.85f));
    pen_ring(pen, 0, 0.06f, radius, radius * 0.37f, 0.06f, color_fade(WHITE, 1 - spread));
}

static void mist(const Face *face, float u, float v, float luck)
{
    float x = u + luck * 2 + 0.5f * sinf(face->time * 0.4f + luck * 20), y = v + scatter(u, v, 1);
    Color color = color_mix(face->color, color_rgb(0x8a7ad0), 0.05f + luck * 0.08f);
    for (int puff = -1; puff <= 1; puff++)
        face_disc(face, x + (float)puff * 0.7f, y, puff ? 0.45f : 0.7f, color);
}

void paint_hole(const Figure *figure)
{
    paint_pool(figure, (Pattern){mist, 3.5f, 2.5f});
}

static void bubble(const Face *face, float u, float v, float luck)
{
    face_disc(face, u + 0.3f, v + 0.3f, 0.18f * fmodf(face->time * 0.4f + luck, 1),
              color_shade(face->color, 0.55f));
}

void paint_honey(const Figure *figure)
{
    paint_pool(figure, (Pattern){bubble, 0.7f, 0.7f});
}

void paint_funnel(const Figure *figure)
{
    enum { RINGS = 6 };
    Face floor = surface_of(figure);
    SbVec at = figure->entity->position, size = figure->entity->size;
    face_fill(&floor);
    for (int i = RINGS; i > 0; i--) {
        float reach = ((float)i - fmodf(figure->time, 1)) / RINGS;
        face_disc(&floor, at.x, at.z, reach * fminf(size.x, size.z) / 2,
                  color_shade(figure->color, (reach - 1) * 0.7f));
    }
}

static void ember(const Face *face, float u, float v, float luck)
{
    face_disc(face, u + 0.35f, v + 0.35f, 0.2f, INK);
    face_disc(face, u + 0.35f, v + 0.35f, 0.1f + 0.03f * sinf(face->time * 6 + luck * 9),
              face->color);
}

static void flame(const Face *face, float u, float v, float luck)
{
    Pen pen;
    if (!face_pen(face, u + 0.35f, v + 0.35f, &pen))
        return;
    float flicker = sinf(face->time * 11 + luck * 30);
    const Color layers[] = {face->color, color_rgb(0xffa52e), color_rgb(0xffee8a)};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        pen_dot(pen, 0, 0.3f, 0.36f, layers[i]);
        pen_spike(pen, 0, 0.38f, 0.7f, flicker * 0.14f, 1 + luck * 0.5f + flicker * 0.2f,
                  layers[i]);
        pen = pen_scaled(pen, 0.66f, 0.66f);
    }
}

void paint_fire(const Figure *figure)
{
    Face floor = surface_of(figure);
    floor.level = figure->box.min.y;
    face_tile(&floor, (Pattern){figure->entity->marks & SB_MARK_INERT ? ember : flame, 0.7f, 0.7f});
}
