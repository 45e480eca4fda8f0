#pragma once

#include <stdint.h>

typedef struct Color {
    uint8_t r, g, b, a;
} Color;

/* An opaque colour from 0xRRGGBB. */
Color color_rgb(uint32_t rgb);

/* Reads "#rrggbb" or "#rgb". Anything else gives `fallback`. */
Color color_parse(const char *text, Color fallback);

/* `from` at 0, `to` at 1. */
Color color_mix(Color from, Color to, float share);

/* Towards black at -1 and white at 1. */
Color color_shade(Color color, float amount);

/* Multiplies the opacity. */
Color color_fade(Color color, float opacity);

/* As one picture seen through another. */
Color color_multiply(Color a, Color b);
