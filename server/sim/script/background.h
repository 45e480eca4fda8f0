/* Scripts that have no text box and hold no player. One that waits goes on by itself, and is
 * finished at once if its map is dropped or its player leaves that map. */
#pragma once

#include "server/sim/script/dialogue.h"

enum { MAX_BACKGROUND_SCRIPTS = 64 }; /* waiting on one map; any more skip their waits */

typedef struct Waiting {
    Player *player; /* or NULL */
    Dialogue *dialogue;
} Waiting;

typedef struct Background {
    ARRAY(Waiting) scripts;
} Background;

LayoutOf background_layout;

/* Without a `player`, it stops at a command that needs one. */
void script_run_at_once(Script script, Map *map, Player *player);

/* For a script whose turn is used up as it starts: a crash finishes it however early it comes.
 * It stops short only if it would spend or set a part of `reason` that another got to first. */
void script_run_claimed(Script script, Map *map, Query reason);

/* Whether the script whose dialogue has that `number` has yet to end. */
bool background_is_waiting(const Map *map, int32_t number);

void background_step(Map *map);
void background_finish_map(Map *map);
void background_finish_player(Player *player);
