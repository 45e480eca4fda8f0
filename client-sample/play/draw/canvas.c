#include "client-sample/play/draw/canvas.h"

#include "client-sample/play/draw/lettering.h"
#include "client-sample/play/draw/scanline.h"

#include <math.h>

#define TURN 6.2831853f

enum { BATCH_SIZE = 3 * 2048, MAX_SEGMENTS = 64 };
enum { MAX_SOFTWARE_PIXELS = 1 << 24 }; /* SDL scales all of a picture before it clips it */

_Static_assert((int)CANVAS_MAX_CORNERS <= SCANLINE_MAX_CORNERS, "any polygon can be filled");

struct Canvas {
    SDL_Renderer *renderer;
    Lettering *lettering;
    float scale; /* pixels to a logical unit */
    float width, height;
    SDL_Vertex batch[BATCH_SIZE];
    int batched;
    bool batch_blends;
    bool in_software;
};

Canvas *canvas_create(SDL_Renderer *renderer, const char *font_path)
{
    Canvas *canvas = SDL_calloc(1, sizeof *canvas);
    if (!canvas)
        return NULL;
    canvas->renderer = renderer;
    canvas->lettering = lettering_create(renderer, font_path);
    if (!canvas->lettering) {
        SDL_free(canvas);
        return NULL;
    }
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    canvas->in_software = info.flags & SDL_RENDERER_SOFTWARE;
    canvas_begin(canvas);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    if (canvas)
        lettering_free(canvas->lettering);
    SDL_free(canvas);
}

static void set_blending(Canvas *canvas, bool blends)
{
    SDL_SetRenderDrawBlendMode(canvas->renderer, blends ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
}

static void flush(Canvas *canvas)
{
    if (canvas->batched == 0)
        return;
    set_blending(canvas, canvas->batch_blends);
    SDL_RenderGeometry(canvas->renderer, NULL, canvas->batch, canvas->batched, NULL, 0);
    canvas->batched = 0;
}

void canvas_begin(Canvas *canvas)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    float pixels_x = fmaxf((float)width, 1), pixels_y = fmaxf((float)height, 1);
    canvas->scale = fminf(pixels_x / CANVAS_WIDTH, pixels_y / CANVAS_HEIGHT);
    canvas->width = pixels_x / canvas->scale;
    canvas->height = pixels_y / canvas->scale;
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 255);
    SDL_RenderClear(canvas->renderer);
}

void canvas_present(Canvas *canvas)
{
    flush(canvas);
    SDL_RenderPresent(canvas->renderer);
}

float canvas_width(const Canvas *canvas)
{
    return canvas->width;
}

float canvas_height(const Canvas *canvas)
{
    return canvas->height;
}

float canvas_scale(const Canvas *canvas)
{
    return canvas->scale;
}

static bool is_in_view(const Canvas *canvas, const Point *corners, size_t count)
{
    Point low = corners[0], high = corners[0];
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(corners[i].x + corners[i].y))
            return false;
        low = (Point){fminf(low.x, corners[i].x), fminf(low.y, corners[i].y)};
        high = (Point){fmaxf(high.x, corners[i].x), fmaxf(high.y, corners[i].y)};
    }
    return high.x > 0 && high.y > 0 && low.x < canvas->width && low.y < canvas->height;
}

static void add_vertex(Canvas *canvas, Point at, Color color)
{
    canvas->batch[canvas->batched++] = (SDL_Vertex){
        .position = {at.x * canvas->scale, at.y * canvas->scale},
        .color = {color.r, color.g, color.b, color.a},
    };
}

static void fill_by_triangles(Canvas *canvas, const Point *corners, size_t count, Color color)
{
    bool blends = color.a < 255;
    if (blends != canvas->batch_blends || canvas->batched + 3 * (int)count > BATCH_SIZE)
        flush(canvas);
    canvas->batch_blends = blends;
    for (size_t i = 2; i < count; i++) {
        add_vertex(canvas, corners[0], color);
        add_vertex(canvas, corners[i - 1], color);
        add_vertex(canvas, corners[i], color);
    }
}

static void start_flat_fill(Canvas *canvas, Color color)
{
    flush(canvas);
    set_blending(canvas, color.a < 255);
    SDL_SetRenderDrawColor(canvas->renderer, color.r, color.g, color.b, color.a);
}

static void fill_by_rows(Canvas *canvas, const Point *corners, size_t count, Color color)
{
    SDL_FPoint pixels[CANVAS_MAX_CORNERS];
    for (size_t i = 0; i < count; i++)
        pixels[i] = (SDL_FPoint){corners[i].x * canvas->scale, corners[i].y * canvas->scale};
    start_flat_fill(canvas, color);
    scanline_fill(canvas->renderer, pixels, count,
                  (SDL_FPoint){canvas->width * canvas->scale, canvas->height * canvas->scale});
}

void canvas_polygon(Canvas *canvas, const Point *corners, size_t count, Color color)
{
    if (color.a == 0 || count < 3 || count > CANVAS_MAX_CORNERS ||
        !is_in_view(canvas, corners, count))
        return;
    if (canvas->in_software)
        fill_by_rows(canvas, corners, count, color);
    else
        fill_by_triangles(canvas, corners, count, color);
}

void canvas_triangle(Canvas *canvas, Point a, Point b, Point c, Color color)
{
    canvas_polygon(canvas, (Point[]){a, b, c}, 3, color);
}

/* Rounds an edge to a pixel of the canvas, so that neighbours neither overlap nor leave a gap. */
static int snap(const Canvas *canvas, float edge, float limit)
{
    return (int)lroundf(fminf(fmaxf(edge, 0), limit) * canvas->scale);
}

void canvas_rect(Canvas *canvas, Rect rect, Color color)
{
    SDL_Rect pixels = {.x = snap(canvas, rect.x, canvas->width),
                       .y = snap(canvas, rect.y, canvas->height)};
    pixels.w = snap(canvas, rect.x + rect.w, canvas->width) - pixels.x;
    pixels.h = snap(canvas, rect.y + rect.h, canvas->height) - pixels.y;
    if (pixels.w <= 0 || pixels.h <= 0 || color.a == 0)
        return;
    start_flat_fill(canvas, color);
    SDL_RenderFillRect(canvas->renderer, &pixels);
}

/* Flat bands look the same as a shaded quad, and are many times faster without a GPU. */
void canvas_gradient(Canvas *canvas, Rect rect, Color top, Color bottom)
{
    int bands = (int)fminf(fmaxf(rect.h / 3, 1), 128);
    float height = rect.h / (float)bands;
    for (int i = 0; i < bands; i++) {
        float from = rect.y + height * (float)i, to = rect.y + height * (float)(i + 1);
        canvas_rect(canvas, (Rect){rect.x, from, rect.w, to - from},
                    color_mix(top, bottom, ((float)i + 0.5f) / (float)bands));
    }
}

/* How many sides make a circle look round: a multiple of four. */
static size_t segments_for(const Canvas *canvas, float radius)
{
    float quarter = ceilf(sqrtf(fabsf(radius) * canvas->scale) * 1.2f);
    return 4 * (size_t)fminf(fmaxf(quarter, 2), MAX_SEGMENTS / 4.0f);
}

static Point on_ellipse(Point centre, float radius_x, float radius_y, size_t step, size_t steps)
{
    float angle = TURN * (float)step / (float)steps;
    return (Point){centre.x + radius_x * cosf(angle), centre.y + radius_y * sinf(angle)};
}

void canvas_rounded_rect(Canvas *canvas, Rect rect, float radius, Color color)
{
    radius = roundf(fminf(radius, fminf(rect.w, rect.h) / 2) * canvas->scale) / canvas->scale;
    float left = roundf(rect.x * canvas->scale) / canvas->scale + radius;
    float top = roundf(rect.y * canvas->scale) / canvas->scale + radius;
    float right = roundf((rect.x + rect.w) * canvas->scale) / canvas->scale - radius;
    float bottom = roundf((rect.y + rect.h) * canvas->scale) / canvas->scale - radius;
    canvas_rect(canvas, (Rect){left - radius, top, right - left + 2 * radius, bottom - top}, color);
    canvas_rect(canvas, (Rect){left, top - radius, right - left, radius}, color);
    canvas_rect(canvas, (Rect){left, bottom, right - left, radius}, color);

    const Point centres[] = {{right, bottom}, {left, bottom}, {left, top}, {right, top}};
    size_t steps = segments_for(canvas, radius), quarter = steps / 4;
    for (size_t corner = 0; corner < 4; corner++) {
        Point fan[MAX_SEGMENTS] = {centres[corner]};
        for (size_t i = 0; i <= quarter; i++)
            fan[i + 1] = on_ellipse(fan[0], radius, radius, corner * quarter + i, steps);
        canvas_polygon(canvas, fan, quarter + 2, color);
    }
}

void canvas_ellipse(Canvas *canvas, Point centre, float radius_x, float radius_y, Color color)
{
    size_t steps = segments_for(canvas, fmaxf(fabsf(radius_x), fabsf(radius_y)));
    Point fan[MAX_SEGMENTS + 2] = {centre};
    for (size_t i = 0; i <= steps; i++)
        fan[i + 1] = on_ellipse(centre, radius_x, radius_y, i % steps, steps);
    canvas_polygon(canvas, fan, steps + 2, color);
}

void canvas_circle(Canvas *canvas, Point centre, float radius, Color color)
{
    canvas_ellipse(canvas, centre, radius, radius, color);
}

void canvas_ring(Canvas *canvas, Point centre, float radius_x, float radius_y, float thickness,
                 Color color)
{
    size_t steps = segments_for(canvas, fmaxf(radius_x, radius_y));
    float half = thickness / 2;
    for (size_t i = 0; i < steps; i++) {
        size_t next = (i + 1) % steps;
        const Point quad[] = {on_ellipse(centre, radius_x + half, radius_y + half, i, steps),
                              on_ellipse(centre, radius_x + half, radius_y + half, next, steps),
                              on_ellipse(centre, radius_x - half, radius_y - half, next, steps),
                              on_ellipse(centre, radius_x - half, radius_y - half, i, steps)};
        canvas_polygon(canvas, quad, 4, color);
    }
}

void canvas_line(Canvas *canvas, Point from, Point to, float thickness, Color color)
{
    float radius = fmaxf(thickness, 1 / canvas->scale) / 2;
    float across = atan2f(to.y - from.y, to.x - from.x) + TURN / 4;
    size_t steps = radius * canvas->scale < 1.5f ? 1 : segments_for(canvas, radius) / 2;
    Point outline[MAX_SEGMENTS + 2];
    for (size_t i = 0; i <= steps; i++) {
        float angle = across + TURN / 2 * (float)i / (float)steps;
        float x = radius * cosf(angle), y = radius * sinf(angle);
        outline[i] = (Point){from.x + x, from.y + y};
        outline[steps + 1 + i] = (Point){to.x - x, to.y - y};
    }
    canvas_polygon(canvas, outline, 2 * steps + 2, color);
}

SDL_Texture *canvas_texture(Canvas *canvas, SDL_Surface *surface, bool opaque)
{
    /* In the screen's own format, it is copied without a GPU several times faster. */
    SDL_Texture *texture = SDL_CreateTexture(
        canvas->renderer, opaque ? SDL_PIXELFORMAT_RGB888 : surface->format->format,
        SDL_TEXTUREACCESS_STATIC, surface->w, surface->h);
    if (texture) {
        SDL_UpdateTexture(texture, NULL, surface->pixels, surface->pitch);
        SDL_SetTextureBlendMode(texture, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    }
    return texture;
}

static void start_picture(Canvas *canvas, Picture picture, Color shade)
{
    flush(canvas);
    SDL_SetTextureScaleMode(picture.texture,
                            picture.blocky ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    SDL_SetTextureColorMod(picture.texture, shade.r, shade.g, shade.b);
    SDL_SetTextureAlphaMod(picture.texture, shade.a);
}

void canvas_picture(Canvas *canvas, Picture picture, Rect rect, float angle)
{
    const Point ends[] = {{rect.x, rect.y}, {rect.x + rect.w, rect.y + rect.h}};
    Point middle = {rect.x + rect.w / 2, rect.y + rect.h / 2};
    float radius = hypotf(rect.w, rect.h) / 2;
    const Point swept[] = {{middle.x - radius, middle.y - radius},
                           {middle.x + radius, middle.y + radius}};
    if (!picture.texture || !is_in_view(canvas, angle == 0 ? ends : swept, 2))
        return;
    start_picture(canvas, picture, picture.shade);
    Rect area = picture.area;
    SDL_Rect source = {(int)area.x, (int)area.y, (int)area.w, (int)area.h};
    float scale = canvas->scale;
    SDL_FRect target = {fminf(ends[0].x, ends[1].x) * scale, fminf(ends[0].y, ends[1].y) * scale,
                        fabsf(rect.w) * scale, fabsf(rect.h) * scale};
    if (canvas->in_software)
        target =
            (SDL_FRect){roundf(target.x), roundf(target.y), roundf(target.w), roundf(target.h)};
    if (canvas->in_software && target.w * target.h > MAX_SOFTWARE_PIXELS)
        return;
    int flip = (rect.w < 0 ? SDL_FLIP_HORIZONTAL : 0) | (rect.h < 0 ? SDL_FLIP_VERTICAL : 0);
    SDL_RenderCopyExF(canvas->renderer, picture.texture, &source, &target,
                      (double)(angle * 360 / TURN), NULL, (SDL_RendererFlip)flip);
}

void canvas_mapped(Canvas *canvas, Picture picture, const Point *corners, const Point *spots,
                   size_t count)
{
    if (!picture.texture || count < 3 || count > CANVAS_MAX_CORNERS ||
        !is_in_view(canvas, corners, count))
        return;
    start_picture(canvas, picture, (Color){255, 255, 255, 255});
    int width = 1, height = 1, indexes[3 * CANVAS_MAX_CORNERS];
    SDL_QueryTexture(picture.texture, NULL, NULL, &width, &height);
    /* Half a pixel in, so that no neighbouring frame shows at the edge. */
    Rect area = {picture.area.x + 0.5f, picture.area.y + 0.5f, picture.area.w - 1,
                 picture.area.h - 1};
    if (picture.blocky)
        area = (Rect){area.x - 0.49f, area.y - 0.49f, area.w + 0.98f, area.h + 0.98f};
    SDL_Vertex vertices[CANVAS_MAX_CORNERS];
    for (size_t i = 0; i < count; i++) {
        vertices[i] = (SDL_Vertex){
            {corners[i].x * canvas->scale, corners[i].y * canvas->scale},
            {picture.shade.r, picture.shade.g, picture.shade.b, picture.shade.a},
            {SDL_min((area.x + SDL_clamp(spots[i].x, 0, 1) * area.w) / (float)width, 1),
             SDL_min((area.y + SDL_clamp(spots[i].y, 0, 1) * area.h) / (float)height, 1)}};
        SDL_memcpy(&indexes[3 * i], (int[]){0, (int)i + 1, (int)i + 2}, 3 * sizeof(int));
    }
    SDL_RenderGeometry(canvas->renderer, picture.texture, vertices, (int)count, indexes,
                       3 * ((int)count - 2));
}

bool canvas_prefer_font(Canvas *canvas, const void *bytes, size_t size)
{
    return lettering_prefer_font(canvas->lettering, bytes, size);
}

static int to_pixels(const Canvas *canvas, float length)
{
    return (int)lroundf(fmaxf(length * canvas->scale, 1));
}

static void draw_label(Canvas *canvas, Point at, const char *text, TextStyle style, int outline)
{
    Label label = lettering_label(canvas->lettering, text, to_pixels(canvas, style.size), outline);
    if (!label.texture)
        return;
    int width = label.width - 2 * outline;
    int shift = style.align == TEXT_RIGHT ? width : style.align == TEXT_CENTRE ? width / 2 : 0;
    SDL_Rect target = {(int)lroundf(at.x * canvas->scale) - shift - outline,
                       (int)lroundf(at.y * canvas->scale) - label.height / 2, label.width,
                       label.height};
    Color color = outline ? style.outline : style.color;
    SDL_SetTextureColorMod(label.texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(label.texture, color.a);
    SDL_RenderCopy(canvas->renderer, label.texture, NULL, &target);
}

void canvas_text(Canvas *canvas, Point at, const char *text, TextStyle style)
{
    if (text[0] == '\0')
        return;
    flush(canvas);
    if (style.outline.a > 0)
        draw_label(canvas, at, text, style, to_pixels(canvas, style.size / 9));
    draw_label(canvas, at, text, style, 0);
}

float canvas_text_width(Canvas *canvas, const char *text, float size)
{
    return (float)lettering_width(canvas->lettering, text, to_pixels(canvas, size)) / canvas->scale;
}
