/* The script interpreter. Each player runs at most one dialogue, which goes on at once from one
 * wait to the next, so that the commands between two waits are saved together. */
#pragma once

#include "server/content/script/script.h"
#include "server/sim/core/feature.h"
#include "server/sim/core/query.h"
#include "server/sim/script/text_box.h"

enum {
    MAX_SPLICE_DEPTH = 16,
    MAX_SCRIPT_STEPS = 5000,       /* between two waits */
    MAX_PARSED_BYTES = 256 * 1024, /* of spliced text, in one dialogue */
};

/* Leaving cancels even a prompt that is not cancellable. */
enum { CHOICE_CANCELLED = -1, CHOICE_LEFT = -2 };

/* What a prompt asks, and so what its answer does. */
typedef struct Question {
    const char *name;
    /* Gets the choice, or one of the two above. */
    void (*answered)(Player *player, int32_t choice);
} Question;

typedef struct Prompt {
    const char *text; /* replaces the box's text, unless it is NULL */
    const char *const *labels;
    size_t count;
    const Question *question;
    bool cancellable;
} Prompt;

typedef struct Warp {
    const MapDef *map; /* NULL for none */
    bool has_position;
    Vec3 position;
} Warp;

typedef struct Dialogue {
    bool open;
    bool in_event;
    bool holding_up; /* a gift, until the next answer */
    Entity *caller;  /* or NULL */
    int32_t speaker;
    TextBox box;
    int32_t box_number;
    bool seen; /* a box has been sent */
    DialogueWait wait;
    Prompt prompt; /* while it waits for a choice; without its texts */
    const Op *asking;
    bool confirm_waived; /* it closes without a last confirm */
    Warp warp;           /* once it has closed */
    const Script *event; /* after that; or NULL */
    int steps;
    size_t parsed_bytes;
    Pool parsed; /* the scripts that are made while it runs */
    size_t depth;
    Script pending[MAX_SPLICE_DEPTH]; /* what is left to run; the last goes first */
} Dialogue;

extern Feature SCRIPT_FEATURE;

static inline Dialogue *dialogue_of(const Player *player)
{
    return PART(player, OF_PLAYER, SCRIPT_FEATURE);
}

static inline Run run_of(Player *player)
{
    return (Run){player->session, player->map, player, dialogue_of(player)};
}

/* Runs a script that has no text or waits, apart from any dialogue. Without a `player`, it stops at
 * a command that needs one. */
void script_run_at_once(Script script, Map *map, Player *player);

/* Opens a dialogue and runs it to its first wait. The player must not be in one. */
void dialogue_start(Player *player, Script script, Entity *caller);

/* The same for one of the world's events. */
void dialogue_start_event(Player *player, Script script, Entity *caller);

/* The same for a script that the rules have just written. */
void dialogue_start_text(Player *player, const char *source, Entity *caller);

/* The rest is for commands. */

/* Those who are shown what the script presents. */
SeatSet dialogue_audience(const Run *run);

/* Runs `script` and then carries on with the present one. */
void dialogue_splice(const Run *run, Script script);

/* The same for text that may hold commands. If it does not parse, it is shown as it is. */
void dialogue_splice_text(const Run *run, const char *source);

/* Clears the box, and resets the colour of its text. */
void dialogue_blank(const Run *run);

/* Blanks the box and runs `script` instead of all the rest. */
void dialogue_redirect(const Run *run, Script script);

/* Discards the rest of the script and waits for a choice. */
void dialogue_prompt(Player *player, Prompt prompt);

/* Has one of the world's events start once this dialogue has closed. */
void dialogue_queue_event(Player *player, int32_t event);

void dialogue_wait_for_confirm(Player *player);
void dialogue_waive_confirm(Player *player);

/* Stops the script and tells the operator why. */
void dialogue_fail(const Run *run, const char *format, ...) __attribute__((format(printf, 2, 3)));
