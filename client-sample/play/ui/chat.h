/* The party's chat, and the line that the player is typing. */
#pragma once

#include "client-sample/play/ui/feed.h"
#include "client-sample/play/ui/field.h"

typedef struct Chat {
    Feed feed;
    bool typing;
    Field draft;
} Chat;

void chat_start_typing(Chat *chat);

/* While typing, the keyboard is the chat's. Returns whether it took the event. */
bool chat_take(Chat *chat, const Ui *ui, const SDL_Event *event);

void chat_react(Chat *chat, const Ui *ui, const SbEvent *event);

/* `bottom` is how far down the canvas it may reach. */
void chat_draw(const Chat *chat, const Ui *ui, float bottom);
