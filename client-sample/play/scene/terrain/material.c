#include "client-sample/play/scene/terrain/material.h"

#include <math.h>
#include <strings.h>

static void tufts(const Face *face, float u, float v, float luck)
{
    Pen pen;
    if (!face_pen(face, u + scatter(u, v, 1) * 1.3f, v + scatter(u, v, 2) * 1.3f, &pen))
        return;
    if (luck < 0.5f) {
        Color blade = color_shade(face->color, luck < 0.32f ? -0.16f : 0.2f);
        float sway = 0.04f * sinf(face->time * 2 + u);
        pen_spike(pen, -0.1f, 0, 0.1f, sway - 0.1f, 0.2f, blade);
        pen_spike(pen, 0, 0, 0.1f, sway, 0.3f, blade);
        pen_spike(pen, 0.1f, 0, 0.1f, sway + 0.1f, 0.22f, blade);
    } else if (luck < 0.56f) {
        pen_oval(pen, 0, 0.05f, 0.1f, 0.075f, color_shade(face->color, 0.85f));
        pen_dot(pen, 0, 0.05f, 0.035f, GOLD);
    } else if (luck < 0.7f) {
        face_disc(face, u + 0.6f, v + 0.3f, luck, color_shade(face->color, 0.06f));
    }
}

static void pebbles(const Face *face, float u, float v, float luck)
{
    if (luck < 0.55f)
        face_disc(face, u + scatter(u, v, 1), v + scatter(u, v, 2), 0.05f + scatter(u, v, 3) * 0.1f,
                  color_shade(face->color, luck < 0.3f ? -0.13f : 0.18f));
}

static void course(const Face *face, Rect cell, float luck)
{
    const float joint = 0.05f;
    Color mortar = color_shade(face->color, -0.2f);
    if (luck > 0.4f)
        face_patch(face, cell.x, cell.y, cell.w, cell.h,
                   color_shade(face->color, (luck - 0.68f) * 0.35f));
    face_patch(face, cell.x, cell.y, cell.w, joint, mortar);
    face_patch(face, cell.x, cell.y, joint, cell.h, mortar);
}

static void slabs(const Face *face, float u, float v, float luck)
{
    course(face, (Rect){u, v, 1.6f, 1.1f}, luck);
}

static void bricks(const Face *face, float u, float v, float luck)
{
    course(face, (Rect){u, v, 0.9f, 0.45f}, luck);
}

static void planks(const Face *face, float u, float v, float luck)
{
    course(face, (Rect){u, v, 2.8f, 0.6f}, luck);
    face_patch(face, u + 0.18f, v + 0.28f, 0.07f, 0.07f, color_shade(face->color, -0.35f));
}

static void shingles(const Face *face, float u, float v, float luck)
{
    face_disc(face, u + 0.4f, v + 0.3f, 0.42f, color_shade(face->color, -0.2f));
    face_disc(face, u + 0.4f, v + 0.39f, 0.4f, color_shade(face->color, luck * 0.12f));
}

static void leafage(const Face *face, float u, float v, float luck)
{
    Pen pen;
    if (!face_pen(face, u + scatter(u, v, 1) * 0.5f, v + scatter(u, v, 2) * 0.5f, &pen))
        return;
    pen_oval(pen, 0, -0.03f, 0.36f, 0.27f, color_shade(face->color, -0.14f));
    pen_oval(pen, 0, 0.05f, 0.35f, 0.25f, color_shade(face->color, luck * 0.13f));
    if (luck > 0.93f)
        pen_dot(pen, 0.1f, 0, 0.08f, color_rgb(0xf7a8c4));
}

static void bark(const Face *face, float u, float v, float luck)
{
    face_patch(face, u + luck * 0.6f, v + scatter(u, v, 1) * 0.3f, 0.5f + luck, 0.06f,
               color_shade(face->color, -0.22f));
}

static void spots(const Face *face, float u, float v, float luck)
{
    float radius = 0.12f + luck * 0.24f, x = u + scatter(u, v, 1) * 0.5f, y = v + luck * 0.4f;
    float half = (face->to.x - face->from.x) / 2, deep = (face->to.y - face->from.y) / 2;
    if (hypotf(x - face->from.x - half, y - face->from.y - deep) + radius < fminf(half, deep))
        face_disc(face, x, y, radius, color_shade(face->color, 0.85f));
}

static void panes(const Face *face, float u, float v, float luck)
{
    const float bar = 0.12f;
    float x = face->from.x, y = face->from.y, wide = face->to.x - x, tall = face->to.y - y;
    face_patch(face, u + 0.3f, v + luck, 0.5f, 0.07f, color_shade(face->color, 0.5f));
    for (int i = 0; i <= 2; i++) {
        face_patch(face, x + (wide - bar) * (float)i / 2, y, bar, tall, INK);
        face_patch(face, x, y + (tall - bar) * (float)i / 2, wide, bar, INK);
    }
}

static void weave(const Face *face, float u, float v, float luck)
{
    face_disc(face, u + 0.6f, v + 0.45f, 0.26f, color_mix(face->color, GOLD, 0.2f + luck * 0.1f));
    face_disc(face, u + 0.6f, v + 0.45f, 0.15f, color_shade(face->color, -0.15f));
}

static const Material MATERIALS[] = {
    {"", 0xa9a39a, FORM_BOX, {pebbles, 1, 1}, {pebbles, 1, 1}, 0},
    {"grass", 0x7cbd5a, FORM_BOX, {tufts, 1.3f, 1.3f}, {pebbles, 1, 1}, 0x94683f},
    {"dirt", 0xc9a06a, FORM_BOX, {pebbles, 1, 1}, {pebbles, 1, 1}, 0},
    {"sand", 0xead79f, FORM_POST, {pebbles, 1, 1}, {pebbles, 1, 1}, 0},
    {"stone", 0x9d9fad, FORM_BOX, {slabs, 1.6f, 1.1f}, {slabs, 1.6f, 1.1f}, 0},
    {"brick", 0xc47a5c, FORM_BOX, {bricks, 0.9f, 0.45f}, {bricks, 0.9f, 0.45f}, 0},
    {"wood", 0xc4935a, FORM_BOX, {planks, 2.8f, 0.6f}, {planks, 2.8f, 0.6f}, 0},
    {"roof", 0xcf5a4c, FORM_BOX, {shingles, 0.8f, 0.6f}, {shingles, 0.8f, 0.6f}, 0},
    {"hedge", 0x468f4c, FORM_BOX, {leafage, 0.9f, 0.9f}, {leafage, 0.9f, 0.7f}, 0},
    {"trunk", 0x946440, FORM_POST, {bark, 1.6f, 0.5f}, {bark, 1.6f, 0.4f}, 0},
    {"leaves", 0x56a650, FORM_FOLIAGE, {0}, {0}, 0},
    {"mushroom", 0xd9534a, FORM_CAP, {spots, 0.9f, 0.9f}, {0}, 0},
    {"window", 0x8fb4f5, FORM_BOX, {pebbles, 1, 1}, {panes, 1, 1}, 0},
    {"carpet", 0x8c3044, FORM_BOX, {weave, 1.2f, 0.9f}, {weave, 1.2f, 0.9f}, 0},
    {"crystal", 0x9fd8f0, FORM_GEM, {0}, {0}, 0},
};

const Material *material_find(const char *look)
{
    for (size_t i = 1; i < COUNT_OF(MATERIALS); i++)
        if (strcasecmp(MATERIALS[i].look, look) == 0)
            return &MATERIALS[i];
    return &MATERIALS[0];
}
