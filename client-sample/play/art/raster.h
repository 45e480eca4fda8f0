/* Turns a picture file into pixels. */
#pragma once

#include "client-sample/play/draw/color.h"

#include <SDL.h>
#include <springberry.h>

/* The scale to rasterise at, to show the picture at `wanted` times its size. There are few. */
float raster_scale(const SbArt *art, float wanted);

/* In ARGB8888, with `color` for an SVG's currentColor. NULL if it cannot; SDL_GetError says why. */
SDL_Surface *raster_load(const SbArt *art, const void *file, Color color, float scale);

/* Makes every pixel of that colour transparent. */
void raster_clear_color(SDL_Surface *surface, Color color);

bool raster_is_vector(const SbArt *art);
bool raster_is_opaque(const SDL_Surface *surface);
