/* The script interpreter. Each player runs at most one dialogue, which goes on at once from one
 * wait to the next, so that the commands between two waits are saved together. */
#pragma once

#include "server/content/script/script.h"
#include "server/sim/script/text_box.h"
#include "server/sim/things/entity.h"

enum {
    MAX_SPLICE_DEPTH = 16,
    MAX_SCRIPT_STEPS = 5000, /* between two waits */
};

typedef struct Dialogue {
    bool open;
    Script pending[MAX_SPLICE_DEPTH]; /* what is left to run; the last goes first */
    size_t depth;
    Entity *caller; /* or NULL */
    TextBox box;
    int32_t box_number;
    DialogueWait wait;
    bool confirm_waived; /* it closes without a last confirm */
    int steps;
    Arena arena; /* for scripts parsed while it runs */
} Dialogue;

/* Opens a dialogue and runs it to its first wait. The player must not be in one. */
void dialogue_start(Player *player, Script script, Entity *caller);

/* The same for a script that the rules have just written. */
void dialogue_start_text(Player *player, const char *source, Entity *caller);

/* Takes a confirm, choice or cancel. One that does not fit the open box is ignored. */
void dialogue_answer(Player *player, const Request *request);

/* Runs the rest at once, confirming every wait, for a player who is leaving. */
void dialogue_hurry(Player *player);

void dialogue_free(Dialogue *dialogue);

/* The rest is for commands. */

/* Runs `script` and then carries on with the present one. */
void dialogue_splice(Player *player, Script script);

/* The same for text that may hold commands. If it does not parse, it is shown as it is. */
void dialogue_splice_text(Player *player, const char *source);

void dialogue_wait_for_confirm(Player *player);
void dialogue_waive_confirm(Player *player);

/* Stops the script and tells the operator why. */
void dialogue_fail(Player *player, const char *format, ...) __attribute__((format(printf, 2, 3)));
