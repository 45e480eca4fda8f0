#include "client-sample/play/scene/pen.h"

#include <math.h>

float scatter(float a, float b, int salt)
{
    uint32_t hash = (uint32_t)lroundf(a * 16) * 0x9e3779b1u ^
                    (uint32_t)lroundf(b * 16) * 0x85ebca77u ^ (uint32_t)salt * 0xc2b2ae3du;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash = (hash ^ hash >> 13) * 0x297a2d39u;
    return (float)(hash >> 16) / 65536;
}

Pen pen_at(Pictures *pictures, const Camera *camera, SbVec feet, Tint tint)
{
    float scale = camera_scale(camera, feet.z);
    return (Pen){pictures, camera_project(camera, feet), scale, scale, tint};
}

static Point place(Pen pen, float x, float y)
{
    return (Point){pen.origin.x + x * pen.scale_x, pen.origin.y - y * pen.scale_y};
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

void pen_dot(Pen pen, float x, float y, float radius, Color color)
{
    canvas_circle(pictures_canvas(pen.pictures), place(pen, x, y), fabsf(radius * pen.scale_y),
                  color_multiply(pen.tint, color));
}

void pen_line(Pen pen, float x, float y, float to_x, float to_y, float width, Color color)
{
    canvas_line(pictures_canvas(pen.pictures), place(pen, x, y), place(pen, to_x, to_y),
                fabsf(width * pen.scale_y), color_multiply(pen.tint, color));
}

void pen_star(Pen pen, float x, float y, float radius, size_t points, float angle, Color color)
{
    Point fan[CANVAS_MAX_CORNERS] = {place(pen, x, y)};
    for (size_t i = 0; i <= 2 * points; i++) {
        float turn = angle + TURN * (float)i / (float)(2 * points);
        float reach = i % 2 ? radius * (0.1f + 0.07f * (float)points) : radius;
        fan[i + 1] = place(pen, x + sinf(turn) * reach, y + cosf(turn) * reach);
    }
    canvas_polygon(pictures_canvas(pen.pictures), fan, 2 * points + 2,
                   color_multiply(pen.tint, color));
}

void pen_picture(Pen pen, Picture picture, Rect rect, float angle)
{
    Point corner = place(pen, rect.x, rect.y + rect.h);
    picture.shade = color_multiply(picture.shade, pen.tint);
    canvas_picture(pictures_canvas(pen.pictures), picture,
                   (Rect){corner.x, corner.y, rect.w * pen.scale_x, rect.h * pen.scale_y},
                   pen.scale_x * pen.scale_y < 0 ? -angle : angle);
}

void pen_cutout(Pen pen, const SbArt *look, int32_t frame, Color color, Point size)
{
    Picture picture = pictures_frame(pen.pictures, look, frame, color, size.y * fabsf(pen.scale_y));
    pen_picture(pen, picture,
                (Rect){-look->anchor_x * size.x, (look->anchor_y - 1) * size.y, size.x, size.y}, 0);
}
