/* The steps of a script. To add one, write its function and give it a row in STEP_KINDS. */
#pragma once

#include "springberry.h"

enum { MAX_ARGUMENTS = 4, MAX_PROBLEM = 256 };

typedef struct Step {
    const struct StepKind *kind;
    double arguments[MAX_ARGUMENTS]; /* 0 where left out */
    char *texts[MAX_ARGUMENTS];      /* the arguments that are text; the script owns them */
    long line;
} Step;

/* A step being played. It starts with all but `client` and `step` zero. */
typedef struct Attempt {
    SbClient *client;
    Step step;
    int phase;
    int64_t mark;              /* a count of commands that the step waits for */
    int64_t left;              /* how many items it has yet to ask about */
    bool box_changed, synced;  /* set by the runner when such an event arrives */
    bool crafted, too_soon;    /* likewise; the latter for a request declined in a cooldown */
    bool access_told;          /* likewise */
    int64_t cued_at;           /* the frame of the player's cue with the step's name, likewise */
    double extra_seconds;      /* that the step takes by design, on top of the timeout */
    const char *waiting_for;   /* explains a timeout */
    const char *outcome;       /* for the `step` event, or NULL */
    char problem[MAX_PROBLEM]; /* explains STEP_FAILED; the runner puts a DECLINED text here */
} Attempt;

typedef enum StepResult { STEP_BUSY, STEP_DONE, STEP_FAILED } StepResult;

typedef struct Argument {
    const char *name; /* NULL past the last */
    double min, max;
    bool whole, optional;
    bool is_name;             /* any word, such as an item's id */
    const char *const *words; /* if not NULL, it is one of these, read as its index */
} Argument;

typedef struct StepKind {
    const char *name; /* NULL ends the table */
    const char *usage;
    const char *summary;
    StepResult (*advance)(Attempt *attempt); /* called after each update until it is not busy */
    Argument arguments[MAX_ARGUMENTS];
    bool takes_text; /* the rest of the line as it stands, in place of arguments */
    bool answers;    /* a text box */
} StepKind;

extern const StepKind STEP_KINDS[];

/* The kind with this name in any letter case, or NULL. */
const StepKind *step_kind_named(const char *name);
