/* Lines of text as white textures, kept for as long as they are in use. Sizes are in pixels. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct Lettering Lettering;

typedef struct Label {
    SDL_Texture *texture; /* NULL if there is nothing to draw */
    int width, height;
} Label;

/* Returns NULL if the font cannot be read; SDL_GetError says why. */
Lettering *lettering_create(SDL_Renderer *renderer, const char *font_path);
void lettering_free(Lettering *lettering);

/* See fonts_prefer. */
bool lettering_prefer_font(Lettering *lettering, const void *bytes, size_t size);

/* The text, thickened by `outline` pixels all round. The texture lasts until the next call. */
Label lettering_label(Lettering *lettering, const char *text, int size, int outline);
int lettering_width(Lettering *lettering, const char *text, int size);
