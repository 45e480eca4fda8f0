/* What players say to their party. It is passed on as it came: never saved, never run as script. */
#pragma once

#include "server/sim/core/entity.h"

typedef struct Chat {
    int64_t rested_at; /* the frame from which the player has a whole burst to spend again */
} Chat;

/* Tells the whole session, or tells the player why not. `text` may be NULL. */
void chat_say(Player *player, const char *text);
