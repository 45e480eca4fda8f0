/* Fills a polygon as rows of pixels. SDL's software renderer does that many times faster than it
 * draws triangles, for which it tests every pixel of the bounding box. */
#pragma once

#include <SDL.h>

enum { SCANLINE_MAX_CORNERS = 128 };

/* Uses the renderer's colour and blend mode. `corners` and `bounds` are in pixels. */
void scanline_fill(SDL_Renderer *renderer, const SDL_FPoint *corners, size_t count,
                   SDL_FPoint bounds);
