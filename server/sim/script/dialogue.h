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
    const char *source; /* the command that asked for it */
} Warp;

/* A test that chose the script's way, and where it goes if someone else changes the answer. */
typedef struct Assumption {
    const Op *op; /* that made the test; NULL for one that opened the script */
    Query test;
    bool held;
    bool acted_on;           /* the script has changed something since */
    ARRAY(Script) otherwise; /* the last goes first */
} Assumption;

/* What lasts from the start of a script to the end of the last event that it leads to. */
typedef struct Scene {
    ARRAY(Assumption) assumptions; /* see assumptions.h */
    bool claimed;     /* it has changed something that it tested, such as its own flag */
    bool has_changed; /* the save, so its place is saved too: see saved_scenes.h */
    Script origin;    /* the script of the world's that it last entered */
    SeatSet audience; /* the partners who have been gathered to watch */
} Scene;

typedef struct Dialogue {
    bool open;
    bool in_event;
    bool watching;       /* a partner's scene */
    bool hurried;        /* it is being finished at once */
    int32_t frames_left; /* of a `wait` */
    int32_t number;      /* 0 for a player's dialogue, and otherwise see background.h */
    Scene scene;
    bool holding_up; /* a gift, until the next answer */
    Entity *caller;  /* or NULL */
    int32_t speaker;
    TextBox box;
    int32_t box_number;
    bool seen; /* a box has been sent */
    DialogueWait wait;
    Prompt prompt;       /* while it waits for a choice; without its texts */
    const Op *asking;    /* the command that is running, or has asked */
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
LayoutOf dialogue_layout;

static inline Dialogue *dialogue_of(const Player *player)
{
    return PART(player, OF_PLAYER, SCRIPT_FEATURE);
}

static inline Run run_of(Player *player)
{
    return (Run){player->session, player->map, player, dialogue_of(player)};
}

/* Opens a dialogue and runs it to its first wait. The player must not be in one. */
void dialogue_start(Player *player, Script script, Entity *caller);

/* The same for one of the world's events. */
void dialogue_start_event(Player *player, Script script, Entity *caller);

/* The same for a script that the rules have just written. */
void dialogue_start_text(Player *player, const char *source, Entity *caller);

/* Whether the request is an answer that fits the box which `viewer` has open. */
bool dialogue_is_answer(const Dialogue *dialogue, const Player *viewer, const Request *request);

/* Goes on from a wait. `choice` means nothing unless that was a prompt. */
void dialogue_answer(Player *player, int32_t choice);

/* Runs the rest at once, confirming waits and cancelling prompts. */
void dialogue_finish(Player *player);

/* Runs commands until one waits. Returns false once none is left. */
bool dialogue_run(Run run);

/* Lets a partner of the scene go. */
void dialogue_dismiss(Dialogue *dialogue, Player *partner);

/* The rest is for commands. */

/* Holds the script up for that long, unless it is being hurried. */
void dialogue_wait_frames(const Run *run, int32_t frames);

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
