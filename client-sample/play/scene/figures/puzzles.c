/* Plates, switches and crates. */
#include "client-sample/play/scene/figures/figure.h"

#include "client-sample/play/scene/terrain/block.h"

static bool is_on(const Figure *figure)
{
    return figure->entity->marks & SB_MARK_ON;
}

static void paint_box(const Figure *figure, Bounds box, const char *material, Color color)
{
    block_draw(&(Block){figure->pen.canvas, figure->camera, figure->pen.tint, box,
                        material_find(material), color, .time = figure->time});
}

void paint_plate(const Figure *figure)
{
    Bounds box = figure->box;
    box.max.y = box.min.y + (is_on(figure) ? 0.03f : 0.14f);
    paint_box(figure, box, "plain", is_on(figure) ? color_rgb(0x8fd14f) : figure->color);
}

void paint_crate(const Figure *figure)
{
    paint_box(figure, figure->box, *figure->entity->look ? figure->entity->look : "wood",
              figure->color);
}

void paint_switch(const Figure *figure)
{
    float lean = is_on(figure) ? 0.45f : -0.45f;
    pen_stick(figure->pen, 0, 0.2f, lean, 1.1f, 0.12f, WOOD);
    pen_blob(figure->pen, lean, 1.1f, 0.18f, 0.18f,
             is_on(figure) ? color_rgb(0x8fd14f) : figure->color);
    pen_board(figure->pen, 0, 0.18f, 0.8f, 0.36f, color_rgb(0xaab2c4));
}
