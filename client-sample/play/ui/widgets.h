/* What every part of the interface draws with. */
#pragma once

#include "client-sample/play/art/pictures.h"
#include "client-sample/play/system/input.h"
#include "client-sample/play/system/sound.h"

#include <springberry.h>

#define INK color_rgb(0x3b2a2a)
#define FAINT_INK color_rgb(0x8c7662)
#define PAPER color_rgb(0xfff7e2)
#define DARK_PAPER color_rgb(0xf0e0bb)
#define NIGHT color_rgb(0x232038)
#define BERRY color_rgb(0xd6456b)
#define GOLD color_rgb(0xffcf4d)
#define LEAF color_rgb(0x4c9a52)

/* The frame that is being made. */
typedef struct Ui {
    Canvas *canvas;
    SbClient *client;
    Pictures *pictures;
    Sound *sound;
    double now;
    bool uses_gamepad;
} Ui;

/* A key, its gamepad button (NULL if it has none) and what they do. */
typedef struct Hint {
    const char *key, *button, *label;
} Hint;

/* 1 until shortly before `until`, then down to 0. */
float ui_fading(const Ui *ui, double until);

Rect ui_centred(const Ui *ui, float width, float height);
void ui_dim(const Ui *ui, float opacity);
void ui_card(const Ui *ui, Rect rect, Color fill, Color border);

/* A bar that is filled by a share from 0 to 1. */
void ui_gauge(const Ui *ui, Rect rect, float share, Color color);

/* A small triangle that points up for -1 and down for 1. */
void ui_arrow(const Ui *ui, Point at, float direction, Color color);

/* One line, cut short with an ellipsis if it is wider than `width`. */
void ui_label(const Ui *ui, Point at, float width, const char *text, TextStyle style);

/* Wraps text into `area`, leaving out what does not fit. Returns the height that it takes, and
 * only measures if the colour is transparent. */
float ui_paragraph(const Ui *ui, Rect area, const char *text, TextStyle style);

/* Draws a key cap from its left edge, and returns its width. */
float ui_key(const Ui *ui, Point at, const char *name);

/* A centred row of hints, for whichever device is in use. */
void ui_hints(const Ui *ui, Point centre, const Hint *hints, size_t count, Color color);

/* The first row to show so that `selected` is among the `visible` ones. */
int ui_first_row(int selected, int count, int visible);

/* Moves a selection up or down a list that wraps round. Other actions leave it. */
int ui_move_selection(const Ui *ui, Action action, int selected, int count);

/* The number of bytes in the UTF-8 character that `text` starts with. */
size_t ui_letter_size(const char *text);
