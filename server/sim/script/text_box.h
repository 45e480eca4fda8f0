/* The contents of a dialogue's text box, gathered between one wait and the next. */
#pragma once

#include "base/layout.h"
#include "protocol/model/event.h"

typedef struct TextBox {
    ARRAY(Span) spans;
    size_t shown; /* how many spans the client has been sent */
    TextBuffer plain;
    int32_t color;
    size_t bytes;
    Pool texts;
} TextBox;

LayoutOf text_box_layout;

void text_box_write(TextBox *box, const char *text);
void text_box_cue(TextBox *box, const char *cue, int32_t entity, int32_t value);

/* A line break of half the height. */
void text_box_half_line(TextBox *box);

/* Empties the box. What the client has not seen yet is still sent, followed by a `blank` cue. */
void text_box_clear(TextBox *box);

bool text_box_has_text(const TextBox *box);
bool text_box_has_unseen_text(const TextBox *box);
bool text_box_is_overfull(const TextBox *box);

/* The box as an event carries it. Its spans then count as shown. */
DialogueBox text_box_show(TextBox *box);

/* Also makes the box ready for use again. */
void text_box_free(TextBox *box);
