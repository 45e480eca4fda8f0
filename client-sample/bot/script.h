/* Reading a script. Faults go to stderr, each with its file, line and cause. */
#pragma once

#include "steps.h"

enum { MAX_LINE_BYTES = 4096, MAX_STEPS = 1000000, MAX_TEXT_BYTES = SB_MAX_CHAT_BYTES };

typedef struct Script {
    const char *name;
    int descriptor;
    char unread[MAX_LINE_BYTES + 1];
    size_t unread_size;
    bool at_end, after_return;
    long line;
    char texts[MAX_ARGUMENTS][MAX_TEXT_BYTES + 1]; /* of the step last read */

    bool streamed; /* it is read as it is played; otherwise all of it is in `steps` */
    Step *steps;
    size_t count, capacity, next;
} Script;

/* Reads and checks the whole of a file, or prepares to stream stdin if `path` is "-". */
bool script_open(Script *script, const char *path);

typedef enum ScriptResult {
    SCRIPT_STEP,
    SCRIPT_NOT_YET, /* stdin has no whole line to give */
    SCRIPT_END,
    SCRIPT_FAULT,
} ScriptResult;

/* Never blocks. */
ScriptResult script_next(Script *script, Step *step);

void script_close(Script *script);
