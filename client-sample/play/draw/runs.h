/* Cuts a line into the runs that SDL_ttf can shape: one font, script and direction each. */
#pragma once

#include "client-sample/play/draw/fonts.h"

enum { RUNS_MAX_LETTERS = 512 }; /* more than fit across the window; the rest are left out */

typedef struct Run {
    const char *text; /* within the line, and not terminated */
    size_t bytes;
    int font;
    uint32_t script; /* its ISO 15924 tag, or 0 if it has only digits and punctuation */
    int level;       /* of Unicode's bidirectional algorithm: an odd one reads from the right */
} Run;

/* Lists them from left to right, and returns their number. */
size_t runs_split(Fonts *fonts, const char *text, Run runs[RUNS_MAX_LETTERS]);

/* Its font, set up to shape it. It lasts as that of fonts_open does. */
TTF_Font *run_open_font(const Run *run, Fonts *fonts, int size, int outline);

/* The letter that decides where a word goes in its line: the first that has a direction. */
uint32_t runs_leading_letter(const char *word);
bool runs_reads_from_right(uint32_t letter);

/* Lists the letters' indexes from left to right. Returns whether the line reads from the right. */
bool runs_order(const uint32_t *letters, size_t count, int order[RUNS_MAX_LETTERS]);
