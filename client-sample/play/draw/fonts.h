/* A first choice of font, and the system's for the letters that it lacks. Sizes are in pixels. */
#pragma once

#include <SDL_ttf.h>
#include <stdbool.h>

typedef struct Fonts Fonts;

enum { FONT_FIRST = -1 };

/* The system's font that suits the window best, or NULL. Give the path to SDL_free. */
char *fonts_usual_path(void);

/* Returns NULL if the font cannot be read; SDL_GetError says why. */
Fonts *fonts_create(const char *path);
void fonts_free(Fonts *fonts);

/* Puts a font file's bytes, which are copied, in place of the first choice, until the next call.
 * Returns false, and goes back to the path's font, if they are NULL or no font. */
bool fonts_prefer(Fonts *fonts, const void *bytes, size_t size);

/* The number of the font to draw a letter with. */
int fonts_choose(Fonts *fonts, uint32_t letter);
bool fonts_has(Fonts *fonts, int number, uint32_t letter);

/* NULL if it cannot be read. It lasts until the next call of any of these. */
TTF_Font *fonts_open(Fonts *fonts, int number, int size, int outline);
