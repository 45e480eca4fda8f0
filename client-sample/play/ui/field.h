/* A line of text that the player types or pastes. */
#pragma once

#include "client-sample/play/ui/widgets.h"

enum { FIELD_MAX_BYTES = SB_MAX_CHAT_BYTES };

typedef struct Field {
    size_t limit; /* in bytes, up to FIELD_MAX_BYTES */
    bool secret;  /* drawn as dots */
    char text[FIELD_MAX_BYTES + 1];
} Field;

typedef enum Typing {
    TYPING_NONE, /* the event was not the field's */
    TYPING_GOES_ON,
    TYPING_ENTERED,
    TYPING_CANCELLED,
} Typing;

/* It takes all text and every key that goes down. */
Typing field_take(Field *field, const SDL_Event *event);

/* `prompt` shows while it is empty. */
void field_draw(const Field *field, const Ui *ui, Rect rect, Color fill, const char *prompt);
