/* Shapes, pictures and text in logical units, painted in the order of the calls.
 *
 * The origin is top left and y grows downwards. The canvas fills the window and is at least
 * CANVAS_WIDTH by CANVAS_HEIGHT; a window of another shape adds to one of the two. Without a GPU,
 * opaque shapes of one colour cost far less than translucent or shaded ones. */
#pragma once

#include "client-sample/play/draw/color.h"

#include <stdbool.h>
#include <stddef.h>

enum { CANVAS_WIDTH = 960, CANVAS_HEIGHT = 540, CANVAS_MAX_CORNERS = 128 };

typedef struct Canvas Canvas;
struct SDL_Renderer;
struct SDL_Surface;
struct SDL_Texture;

typedef struct Point {
    float x, y;
} Point;

typedef struct Rect {
    float x, y, w, h;
} Rect;

/* Returns NULL if the font cannot be read; SDL_GetError says why. */
Canvas *canvas_create(struct SDL_Renderer *renderer, const char *font_path);
void canvas_free(Canvas *canvas);

void canvas_begin(Canvas *canvas);
void canvas_present(Canvas *canvas);

float canvas_width(const Canvas *canvas);
float canvas_height(const Canvas *canvas);

/* Pixels to a logical unit. */
float canvas_scale(const Canvas *canvas);

/* A fan from the first corner, so every other corner must be in its sight, as in a convex shape. */
void canvas_polygon(Canvas *canvas, const Point *corners, size_t count, Color color);

void canvas_triangle(Canvas *canvas, Point a, Point b, Point c, Color color);
void canvas_rect(Canvas *canvas, Rect rect, Color color);
void canvas_rounded_rect(Canvas *canvas, Rect rect, float radius, Color color);
void canvas_gradient(Canvas *canvas, Rect rect, Color top, Color bottom);
void canvas_circle(Canvas *canvas, Point centre, float radius, Color color);
void canvas_ellipse(Canvas *canvas, Point centre, float radius_x, float radius_y, Color color);

/* The outline of an ellipse. */
void canvas_ring(Canvas *canvas, Point centre, float radius_x, float radius_y, float thickness,
                 Color color);

/* A line, with round ends if it is thick enough to show them. */
void canvas_line(Canvas *canvas, Point from, Point to, float thickness, Color color);

typedef struct Picture {
    struct SDL_Texture *texture; /* with NULL, nothing is drawn */
    Rect area;                   /* of the texture, in its pixels */
    Color shade;                 /* multiplies it */
    bool blocky;                 /* its pixels stay square when it is enlarged */
} Picture;

/* The caller destroys it. NULL if it cannot be made; SDL_GetError says why. */
struct SDL_Texture *canvas_texture(Canvas *canvas, struct SDL_Surface *surface, bool opaque);

/* A negative width or height mirrors it. `angle` turns it clockwise, in radians. */
void canvas_picture(Canvas *canvas, Picture picture, Rect rect, float angle);

/* A convex polygon, whose corners show the picture's `spots`: 0, 0 is top left and 1, 1 bottom
 * right. */
void canvas_mapped(Canvas *canvas, Picture picture, const Point *corners, const Point *spots,
                   size_t count);

/* Uses a font file's bytes from now on, or with NULL the first font again. */
bool canvas_prefer_font(Canvas *canvas, const void *bytes, size_t size);

typedef enum TextAlign { TEXT_LEFT, TEXT_CENTRE, TEXT_RIGHT } TextAlign;

typedef struct TextStyle {
    float size; /* each size is rendered afresh, so do not animate it */
    Color color;
    TextAlign align;
    Color outline; /* none if it is transparent */
} TextStyle;

/* Draws one line of UTF-8, with its vertical middle at `at.y`. */
void canvas_text(Canvas *canvas, Point at, const char *text, TextStyle style);
float canvas_text_width(Canvas *canvas, const char *text, float size);
