/* The open dialogue box. All zeroes is none. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Textbox {
    bool open;
    SbDialogue shown;
    LIST(SbSpan) spans;
    Arena arena;
} Textbox;

/* Takes in a `dialogue` or `dialogue_end` event, and ignores any other. */
void textbox_apply_event(Textbox *textbox, const Event *event);

void textbox_free(Textbox *textbox);
