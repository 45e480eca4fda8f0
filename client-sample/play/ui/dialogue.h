/* The text box, its prompt, and the description of the item that the player holds up. */
#pragma once

#include "client-sample/play/ui/typewriter.h"

typedef struct Dialogue {
    Typewriter writer;
    bool visible;
    bool ended;      /* the script is over, and its last words linger */
    bool unanswered; /* the last box asked for nothing, so it may not have been read */
    double typed_at; /* when the last letter came */
    int choice;
    char description[1024];
} Dialogue;

void dialogue_react(Dialogue *dialogue, const Ui *ui, const SbEvent *event);

/* Returns whether the action was the dialogue's to take. */
bool dialogue_act(Dialogue *dialogue, const Ui *ui, Action action);

void dialogue_draw(Dialogue *dialogue, const Ui *ui);
