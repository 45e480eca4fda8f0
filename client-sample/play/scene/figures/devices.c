/* Things that move a player, or that a player moves. */
#include "client-sample/play/scene/figures/figure.h"

#include "client-sample/play/scene/terrain/block.h"

#include <math.h>

void paint_spring(const Figure *figure)
{
    enum { LOOPS = 4 };
    float since = figure->since_wobble;
    float squash = 0.6f * expf(-since * 4) * cosf(since * 22) + 0.04f * sinf(figure->time * 4);
    float height = 0.75f * (1 - squash), wide = 1 + squash * 0.4f;
    Pen pen = figure->pen;
    pen_leaf(pen, -0.4f, 0.02f, 0.36f, 0.14f, -0.2f, color_rgb(0x4fa850));
    pen_leaf(pen, 0.4f, 0.02f, 0.36f, 0.14f, 0.2f, color_rgb(0x4fa850));
    for (int i = 0; i < LOOPS; i++) {
        float y = 0.06f + height * (float)i / LOOPS;
        pen_ring(pen, 0, y, 0.3f, 0.11f, 0.15f, INK);
        pen_ring(pen, 0, y, 0.3f, 0.11f, 0.07f, color_rgb(0xe4f0d0));
    }
    Pen cap = pen_scaled(pen_moved(pen, 0, height + 0.12f), wide, 1 / wide);
    pen_blob(cap, 0, 0, 0.72f, 0.33f, color_shade(figure->color, -0.25f));
    pen_oval(cap, 0, 0.06f, 0.69f, 0.27f, figure->color);
    pen_oval(cap, 0, 0.07f, 0.44f, 0.17f, WHITE);
    pen_oval(cap, 0, 0.07f, 0.25f, 0.09f, figure->color);
}

void paint_coil(const Figure *figure)
{
    enum { STEPS = 30 };
    float height = figure->entity->marks & SB_MARK_TRAPPED ? 1.9f : 0.6f;
    Point from = {0, 0};
    for (int i = 1; i <= STEPS; i++) {
        float along = (float)i / STEPS, angle = along * TURN * 3;
        Point to = {sinf(angle) * 0.7f * (1.1f - along * along * 0.7f) +
                        along * 0.08f * sinf(figure->time * 2),
                    along * height + cosf(angle) * 0.1f};
        pen_line(figure->pen, from.x, from.y, to.x, to.y, 0.2f,
                 color_shade(figure->color, cosf(angle) * -0.15f - 0.35f));
        if (i % 5 == 3)
            pen_leaf(figure->pen, to.x * 1.3f, to.y, 0.18f, 0.08f, to.x, figure->color);
        from = to;
    }
}

void paint_beemerang(const Figure *figure)
{
    Pen pen = pen_moved(figure->pen, 0, 0.3f);
    pen_ring(pen, 0, 0, 0.62f, 0.44f, 0.06f, color_fade(WHITE, 0.5f));
    for (int arm = 0; arm < 2; arm++) {
        float angle = figure->time * 22 + (float)arm * 1.9f;
        float x = cosf(angle) * 0.5f, y = sinf(angle) * 0.36f;
        pen_stick(pen, 0, 0, x, y, 0.2f, figure->color);
        pen_dot(pen, x * 0.65f, y * 0.65f, 0.1f, INK);
    }
    pen_dot(pen, 0, 0, 0.1f, figure->color);
}

static Pen pen_at_front(const Figure *figure)
{
    Bounds box = figure->box;
    SbVec sill = {(box.min.x + box.max.x) / 2, box.min.y, box.min.z};
    return pen_at(figure->pen.canvas, figure->camera, sill, figure->pen.tint);
}

void paint_door(const Figure *figure)
{
    Pen pen = pen_at_front(figure);
    float width = figure->box.max.x - figure->box.min.x - 0.1f;
    float height = figure->box.max.y - figure->box.min.y - 0.1f;
    if (figure->indoors) {
        pen_board(pen, 0, 0.2f, width, 0.5f, figure->color);
        pen_spike(pen, 0, 0.35f, 0.5f, 0, -0.3f, WHITE);
        return;
    }
    pen_board(pen, 0, height / 2, width, height, color_rgb(0x7a5236));
    for (int plank = -1; plank <= 1; plank++)
        pen_board(pen, (float)plank * width * 0.27f, height * 0.46f, width * 0.25f, height * 0.9f,
                  figure->color);
    pen_blob(pen, 0, height * 0.6f, 0.3f, 0.3f, color_rgb(0xffe9a0));
    pen_blob(pen, width * 0.28f, height * 0.36f, 0.08f, 0.08f, GOLD);
}

/* The chevrons point across the exit's narrow way, away from the viewer's player. */
void paint_exit(const Figure *figure)
{
    SbVec at = figure->feet, size = figure->entity->size, focus = figure->camera->focus;
    Point way = size.x <= size.z ? (Point){at.x < focus.x ? -1 : 1, 0}
                                 : (Point){0, at.z < focus.z ? -1 : 1};
    static const Point CHEVRON[] = {{0.05f, 0}, {-0.35f, 0.7f}, {0.5f, 0}, {-0.35f, -0.7f}};
    for (int i = 0; i < 3; i++) {
        Point corners[COUNT_OF(CHEVRON)];
        for (size_t c = 0; c < COUNT_OF(CHEVRON); c++) {
            float ahead = CHEVRON[c].x - 0.7f * (float)i, aside = CHEVRON[c].y;
            corners[c] =
                camera_project(figure->camera, (SbVec){at.x + way.x * ahead + way.y * aside, at.y,
                                                       at.z + way.y * ahead + way.x * aside});
        }
        Color color = color_fade(figure->color, 0.65f + 0.3f * sinf(figure->time * 5 + (float)i));
        canvas_polygon(figure->pen.canvas, corners, COUNT_OF(corners),
                       tint_apply(figure->pen.tint, color));
    }
}

void paint_gate(const Figure *figure)
{
    const SbEntity *gate = figure->entity;
    Bounds box = figure->box;
    float width = box.max.x - box.min.x, height = box.max.y - box.min.y;
    if (*gate->look || box.max.z - box.min.z > width) {
        const Material *material = material_find(*gate->look ? gate->look : "wood");
        block_draw(&(Block){figure->pen.canvas, figure->camera, figure->pen.tint, box, material,
                            color_parse(gate->color, color_rgb(material->color)), figure->time,
                            .step = false});
        return;
    }
    Pen pen = pen_at_front(figure);
    int bars = (int)ceilf(width / 0.6f);
    for (int i = 0; i < bars; i++) {
        float x = width * (((float)i + 0.5f) / (float)bars - 0.5f);
        pen_board(pen, x, height * 0.45f, 0.24f, height * 0.9f, figure->color);
        pen_spike(pen, x, height * 0.88f, 0.4f, 0, height * 0.12f,
                  color_shade(figure->color, 0.3f));
    }
    pen_board(pen, 0, height * 0.2f, width, 0.24f, color_shade(figure->color, 0.15f));
    pen_board(pen, 0, height * 0.62f, width, 0.24f, color_shade(figure->color, 0.15f));
    pen_board(pen, 0, height * 0.4f, 0.7f, 0.7f, GOLD);
    pen_dot(pen, 0, height * 0.4f + 0.08f, 0.11f, INK);
    pen_spike(pen, 0, height * 0.4f - 0.22f, 0.2f, 0, 0.35f, INK);
}
