#include "client-sample/play/scene/terrain/sky.h"

#include "client-sample/play/art/pose.h"

#include <math.h>

enum { MOTES = 16 };

static float wrap(float value, float span)
{
    return value - floorf(value / span) * span;
}

void sky_draw(Pictures *pictures, const Camera *camera, const SbArt *sky, Tint tint, float time)
{
    int32_t frame = sky ? pose_frame(sky, "idle", time, 0) : 0;
    Picture picture = pictures_frame(pictures, sky, frame, art_color(sky), camera->height);
    if (!sky || !picture.texture)
        return;
    Canvas *canvas = pictures_canvas(pictures);
    picture.shade = color_multiply(picture.shade, tint);
    /* In whole pixels, so that no seam shows. */
    float scale = canvas_scale(canvas), shape = (float)sky->frame_width / (float)sky->frame_height;
    float width = ceilf(fmaxf(camera->height * shape, 16) * scale) / scale;
    float left = -roundf(wrap(camera->focus.x * 5, width) * scale) / scale;
    for (int i = 0; left + (float)i * width < camera->width; i++)
        canvas_picture(canvas, picture, (Rect){left + (float)i * width, 0, width, camera->height},
                       0);
}

void sky_draw_motes(Canvas *canvas, const Camera *camera, const SbArt *sky, float time)
{
    Color glow = sky_light(sky).r == 255 ? WHITE : color_rgb(0xe8ffb0);
    float scale = camera_scale(camera, camera->focus.z);
    for (int i = 0; i < MOTES; i++) {
        float phase = time * 0.6f + (float)i * 1.7f;
        float x = scatter(1, 1, i) * camera->width + sinf(phase) * 30 + time * 6;
        float y = scatter(1, 2, i) * camera->height + cosf(phase * 0.7f) * 20;
        Point at = {wrap(x - camera->focus.x * scale, camera->width),
                    wrap(y + (camera->focus.z * 0.6f + camera->focus.y) * scale, camera->height)};
        Color color = color_fade(glow, 0.5f + 0.4f * sinf(phase * 2));
        canvas_circle(canvas, at, 5, color_fade(color, 0.2f));
        canvas_circle(canvas, at, 1.8f, color);
    }
}

Tint sky_light(const SbArt *sky)
{
    return art_color(sky);
}
