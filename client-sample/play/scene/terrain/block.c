#include "client-sample/play/scene/terrain/block.h"

#include <math.h>

enum { RIM_CORNERS = 28 };
static const float EDGE = 0.07f, FLAT = 0.1f;

static SbVec size_of(Bounds box)
{
    return (SbVec){box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
}

static Face top_of(const Block *block)
{
    Face face = face_top(block->canvas, block->camera, block->box, block->tint);
    face.color = block->color;
    face.time = block->time;
    return face;
}

static Pen pen_under(const Block *block)
{
    Bounds box = block->box;
    SbVec feet = {(box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2};
    return pen_at(block->canvas, block->camera, feet, block->tint);
}

static void draw_side(const Block *block, FaceSide side, float level)
{
    Bounds box = block->box;
    bool front = side == FACE_FRONT;
    const Material *material = block->material;
    Color dusk = color_rgb(0x2a2448);
    float shade = front ? 0.24f : 0.4f;
    Face face = top_of(block);
    face.side = side;
    face.level = level;
    face.from = (Point){front ? box.min.x : box.min.z, box.min.y};
    face.to = (Point){front ? box.max.x : box.max.z, box.max.y};
    face.color = color_mix(material->soil ? color_rgb(material->soil) : block->color, dusk, shade);
    face_fill(&face);
    if (box.max.y - box.min.y > FLAT)
        face_tile(&face, material->side);
    if (!material->soil)
        return;
    for (int i = (int)floorf(face.from.x * 2); i <= (int)ceilf(face.to.x * 2); i++)
        face_disc(&face, (float)i / 2, face.to.y - 0.05f, 0.34f,
                  color_mix(block->color, dusk, shade));
}

static void draw_box(const Block *block)
{
    Bounds box = block->box;
    SbVec eye = camera_eye(block->camera), size = size_of(box);
    if (eye.x < box.min.x || eye.x > box.max.x)
        draw_side(block, FACE_FLANK, eye.x < box.min.x ? box.min.x : box.max.x);
    draw_side(block, FACE_FRONT, box.min.z);
    if (eye.y < box.max.y)
        return;
    Face top = top_of(block);
    face_fill(&top);
    if (size.y > FLAT) {
        Color light = color_shade(block->color, 0.25f), dark = color_shade(block->color, -0.22f);
        face_patch(&top, box.min.x, box.max.z - EDGE, size.x, EDGE, dark);
        face_patch(&top, box.min.x, box.min.z, EDGE, size.z, light);
        face_patch(&top, box.max.x - EDGE, box.min.z, EDGE, size.z, dark);
        face_patch(&top, box.min.x, box.min.z, size.x, 1.5f * EDGE, light);
    }
    face_tile(&top, block->material->top);
}

/* A step's riser has the colour of its tread, so that a ramp's steps merge into one slope. */
static void draw_step(const Block *block)
{
    Bounds box = block->box;
    SbVec eye = camera_eye(block->camera), size = size_of(box);
    Color slope = color_shade(block->color, -0.08f);
    Color side = color_mix(block->color, color_rgb(0x2a2448), 0.3f);
    Face face = top_of(block);
    face.color = slope;
    face_fill(&face);

    face.side = FACE_FLANK;
    face.level = eye.x < box.min.x ? box.min.x : box.max.x;
    face.from = (Point){box.min.z, box.min.y};
    face.to = (Point){box.max.z, box.max.y};
    face.color = size.x < size.z ? slope : side;
    if (eye.x < box.min.x || eye.x > box.max.x)
        face_fill(&face);

    face.side = FACE_FRONT;
    face.level = box.min.z;
    face.from.x = box.min.x;
    face.to.x = box.max.x;
    face.color = size.x < size.z ? side : slope;
    face_fill(&face);
}

/* The rim is fuller than a circle, so that nobody seems to stand on air at a corner. */
static void trace_rim(const Block *block, float y, float spread, Point rim[RIM_CORNERS + 1])
{
    Bounds box = block->box;
    SbVec size = size_of(box);
    for (int i = 0; i <= RIM_CORNERS; i++) {
        float angle = TURN * (float)i / RIM_CORNERS, x = cosf(angle), z = sinf(angle);
        float reach = spread / cbrtf(fabsf(x * x * x) + fabsf(z * z * z));
        rim[i] = camera_project(block->camera, (SbVec){box.min.x + size.x * (1 + x * reach) / 2, y,
                                                       box.min.z + size.z * (1 + z * reach) / 2});
    }
}

static void draw_round(const Block *block, float flare)
{
    Point low[RIM_CORNERS + 1], high[RIM_CORNERS + 1];
    trace_rim(block, block->box.min.y, flare, low);
    trace_rim(block, block->box.max.y, 1, high);
    for (int i = 0; i < RIM_CORNERS; i++) {
        float shade = 0.26f + 0.14f * cosf(TURN * (float)i / RIM_CORNERS) + (i % 2 ? 0.03f : 0);
        Point strip[] = {low[i], low[i + 1], high[i + 1], high[i]};
        Color color = color_mix(block->color, color_rgb(0x2a2448), shade);
        canvas_polygon(block->canvas, strip, COUNT_OF(strip), tint_apply(block->tint, color));
    }
    canvas_polygon(block->canvas, high, RIM_CORNERS,
                   tint_apply(block->tint, color_shade(block->color, 0.22f)));
    trace_rim(block, block->box.max.y, 0.93f, high);
    canvas_polygon(block->canvas, high, RIM_CORNERS, tint_apply(block->tint, block->color));
}

static void draw_post(const Block *block)
{
    draw_round(block, 1.12f);
    Face top = top_of(block);
    SbVec size = size_of(block->box);
    for (int ring = 5; ring > 0; ring--)
        face_disc(&top, top.from.x + size.x / 2, top.from.y + size.z / 2,
                  fminf(size.x, size.z) * 0.085f * (float)ring,
                  color_shade(block->color, ring % 2 ? 0.42f : 0.28f));
}

static void draw_canopy(const Block *block)
{
    enum { PUFFS = 9 };
    SbVec size = size_of(block->box);
    Pen pen = pen_moved(pen_under(block), 0, size.y / 2);
    float wide = size.x / 2, high = size.y / 2 + size.z * 0.24f, puff = fminf(wide, high) * 0.5f;
    for (int layer = 0; layer < 3; layer++) {
        float lift = (float)layer * 0.14f, shrink = 1 - (float)(layer * layer) * 0.075f;
        Color color = color_shade(block->color, (float)layer * 0.17f - 0.24f);
        pen_oval(pen, 0, lift, wide * 0.8f * shrink, high * 0.8f * shrink, color);
        for (int i = 0; i < PUFFS; i++) {
            float angle = TURN * (float)i / PUFFS + 0.02f * sinf(block->time + (float)i);
            pen_dot(pen, cosf(angle) * (wide - puff * 0.7f) * shrink,
                    sinf(angle) * (high - puff * 0.7f) * shrink + lift, puff * shrink, color);
        }
    }
}

static void draw_flower(const Block *block)
{
    Pen pen = pen_moved(pen_under(block), 0, 0.08f);
    for (int i = 0; i < 5; i++) {
        float angle = TURN * (float)i / 5 + 0.15f * sinf(block->time * 2 + block->box.min.x);
        pen_dot(pen, sinf(angle) * 0.16f, cosf(angle) * 0.14f, 0.115f, block->color);
    }
    pen_dot(pen, 0, 0, 0.085f, color_rgb(0xf0a030));
}

static void draw_foliage(const Block *block)
{
    SbVec size = size_of(block->box);
    Pen pen = pen_under(block);
    if (size.x < 0.6f && size.y > size.x) {
        pen_spike(pen, 0, 0, size.x, -0.25f, size.y * 0.6f, color_shade(block->color, -0.15f));
        pen_spike(pen, 0, 0, size.x, 0.25f, size.y * 0.7f, color_shade(block->color, -0.15f));
        pen_line(pen, 0, 0, 0, size.y, size.x * 0.6f, color_shade(block->color, -0.25f));
        if (size.y > 1)
            pen_oval(pen, 0, size.y - 0.2f, 0.11f, 0.32f, color_rgb(0x8a5a33));
    } else if (size.x < 0.6f) {
        draw_flower(block);
    } else if (size.y < 0.8f) {
        draw_round(block, 1);
        Face top = top_of(block);
        Color vein = color_shade(block->color, 0.18f);
        face_patch(&top, top.from.x + size.x * 0.15f, top.from.y + size.z / 2, size.x * 0.7f, EDGE,
                   vein);
        face_patch(&top, top.from.x + size.x / 2, top.from.y + size.z * 0.15f, EDGE, size.z * 0.7f,
                   vein);
    } else {
        draw_canopy(block);
    }
}

static void draw_gem(const Block *block)
{
    SbVec size = size_of(block->box);
    Pen pen = pen_scaled(pen_under(block), size.x, size.y);
    float pulse = sinf(block->time * 2 + block->box.min.x);
    for (int i = 0; i < 2; i++)
        pen_oval(pen, 0, 0.5f, 0.9f + 0.45f * (float)i, 0.65f + 0.25f * (float)i,
                 color_fade(block->color, 0.15f + 0.04f * pulse));
    Point whole[] = {{0, -0.06f}, {0.4f, 0},       {0.55f, 0.72f},
                     {0, 1.1f},   {-0.55f, 0.72f}, {-0.4f, 0}};
    Point lit[] = {{0, -0.06f}, {0.1f, 0.66f}, {-0.55f, 0.72f}, {-0.4f, 0}};
    Point tip[] = {{0.1f, 0.66f}, {0, 1.1f}, {-0.55f, 0.72f}};
    pen_polygon(pen, whole, COUNT_OF(whole), color_shade(block->color, -0.15f));
    pen_polygon(pen, lit, COUNT_OF(lit), color_shade(block->color, 0.2f));
    pen_polygon(pen, tip, COUNT_OF(tip), color_shade(block->color, 0.6f));
    pen_star(pen_under(block), -0.2f * size.x, 0.75f * size.y, 0.22f * fmaxf(pulse, 0), 4, 0,
             WHITE);
}

bool block_is_square(const Material *material, Bounds box)
{
    SbVec size = size_of(box);
    bool upright = fabsf(size.x - size.z) < 0.01f && size.y >= size.x * 0.9f;
    return material->form == FORM_BOX || (material->form == FORM_POST && !upright);
}

void block_draw(const Block *block)
{
    Form form = block->material->form;
    if (block->step) {
        draw_step(block);
    } else if (block_is_square(block->material, block->box)) {
        draw_box(block);
    } else if (form == FORM_POST) {
        draw_post(block);
    } else if (form == FORM_CAP) {
        draw_round(block, 1.14f);
        Face top = top_of(block);
        face_tile(&top, block->material->top);
    } else if (form == FORM_FOLIAGE) {
        draw_foliage(block);
    } else {
        draw_gem(block);
    }
}
