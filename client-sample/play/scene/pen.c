#include "client-sample/play/scene/pen.h"

#include <math.h>

static const float OUTLINE = 0.05f;

Color tint_apply(Tint tint, Color color)
{
    tint.color.a = color.a;
    return color_mix(color, tint.color, tint.share);
}

float scatter(float a, float b, int salt)
{
    uint32_t hash = (uint32_t)lroundf(a * 16) * 0x9e3779b1u ^
                    (uint32_t)lroundf(b * 16) * 0x85ebca77u ^ (uint32_t)salt * 0xc2b2ae3du;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash = (hash ^ hash >> 13) * 0x297a2d39u;
    return (float)(hash >> 16) / 65536;
}

Pen pen_at(Canvas *canvas, const Camera *camera, SbVec feet, Tint tint)
{
    float scale = camera_scale(camera, feet.z);
    return (Pen){canvas, camera_project(camera, feet), scale, scale, tint};
}

static Point place(Pen pen, float x, float y)
{
    return (Point){pen.origin.x + x * pen.scale_x, pen.origin.y - y * pen.scale_y};
}

static Color outline_of(Color color)
{
    return color_mix(color, INK, 0.8f);
}

Pen pen_moved(Pen pen, float x, float y)
{
    pen.origin = place(pen, x, y);
    return pen;
}

Pen pen_scaled(Pen pen, float x, float y)
{
    pen.scale_x *= x;
    pen.scale_y *= y;
    return pen;
}

void pen_oval(Pen pen, float x, float y, float radius_x, float radius_y, Color color)
{
    canvas_ellipse(pen.canvas, place(pen, x, y), fabsf(radius_x * pen.scale_x),
                   fabsf(radius_y * pen.scale_y), tint_apply(pen.tint, color));
}

void pen_dot(Pen pen, float x, float y, float radius, Color color)
{
    pen_oval(pen, x, y, radius, radius, color);
}

void pen_line(Pen pen, float x, float y, float to_x, float to_y, float width, Color color)
{
    canvas_line(pen.canvas, place(pen, x, y), place(pen, to_x, to_y), fabsf(width * pen.scale_y),
                tint_apply(pen.tint, color));
}

void pen_spike(Pen pen, float x, float y, float width, float lean, float height, Color color)
{
    Point corners[] = {{x - width / 2, y}, {x + width / 2, y}, {x + lean, y + height}};
    pen_polygon(pen, corners, COUNT_OF(corners), color);
}

void pen_polygon(Pen pen, const Point *corners, size_t count, Color color)
{
    Point placed[CANVAS_MAX_CORNERS] = {0};
    for (size_t i = 0; i < count; i++)
        placed[i] = place(pen, corners[i].x, corners[i].y);
    canvas_polygon(pen.canvas, placed, count, tint_apply(pen.tint, color));
}

void pen_ring(Pen pen, float x, float y, float radius_x, float radius_y, float width, Color color)
{
    canvas_ring(pen.canvas, place(pen, x, y), fabsf(radius_x * pen.scale_x), radius_y * pen.scale_y,
                width * pen.scale_y, tint_apply(pen.tint, color));
}

void pen_star(Pen pen, float x, float y, float radius, size_t points, float angle, Color color)
{
    Point fan[CANVAS_MAX_CORNERS] = {{x, y}};
    for (size_t i = 0; i <= 2 * points; i++) {
        float turn = angle + TURN * (float)i / (float)(2 * points);
        float reach = i % 2 ? radius * (0.1f + 0.07f * (float)points) : radius;
        fan[i + 1] = (Point){x + sinf(turn) * reach, y + cosf(turn) * reach};
    }
    pen_polygon(pen, fan, 2 * points + 2, color);
}

void pen_blob(Pen pen, float x, float y, float radius_x, float radius_y, Color color)
{
    pen_oval(pen, x, y, radius_x + OUTLINE, radius_y + OUTLINE, outline_of(color));
    pen_oval(pen, x, y, radius_x, radius_y, color);
}

void pen_leaf(Pen pen, float x, float y, float radius_x, float radius_y, float angle, Color color)
{
    float scale = fabsf(pen.scale_y), clockwise = pen.scale_x * pen.scale_y < 0 ? angle : -angle;
    canvas_tilted_ellipse(pen.canvas, place(pen, x, y), (radius_x + OUTLINE) * scale,
                          (radius_y + OUTLINE) * scale, clockwise,
                          tint_apply(pen.tint, outline_of(color)));
    canvas_tilted_ellipse(pen.canvas, place(pen, x, y), radius_x * scale, radius_y * scale,
                          clockwise, tint_apply(pen.tint, color));
}

void pen_stick(Pen pen, float x, float y, float to_x, float to_y, float width, Color color)
{
    pen_line(pen, x, y, to_x, to_y, width + 2 * OUTLINE, outline_of(color));
    pen_line(pen, x, y, to_x, to_y, width, color);
}

void pen_plate(Pen pen, const Point *corners, size_t count, Color color)
{
    for (size_t i = 0; i < count; i++) {
        Point from = corners[i], to = corners[(i + 1) % count];
        pen_line(pen, from.x, from.y, to.x, to.y, 2 * OUTLINE, outline_of(color));
    }
    pen_polygon(pen, corners, count, color);
}

static void slab(Pen pen, float x, float y, float width, float height, Color color)
{
    Point centre = place(pen, x, y);
    float w = fabsf(width * pen.scale_x), h = height * pen.scale_y;
    canvas_rounded_rect(pen.canvas, (Rect){centre.x - w / 2, centre.y - h / 2, w, h},
                        fminf(fminf(w, h) / 2, pen.scale_y * 0.12f), tint_apply(pen.tint, color));
}

void pen_board(Pen pen, float x, float y, float width, float height, Color color)
{
    slab(pen, x, y, width + 2 * OUTLINE, height + 2 * OUTLINE, outline_of(color));
    slab(pen, x, y, width, height, color);
}
