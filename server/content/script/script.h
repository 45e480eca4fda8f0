/* The script language: text with embedded |command,argument,...|. See docs/scripts.md.
 *
 * Parsing needs no world, so the rules can also parse text that is spliced in while playing. */
#pragma once

#include "base/error.h"
#include "base/shape.h"

typedef enum Opcode {
    OP_TEXT,

    /* Presentation */
    OP_CUE, /* passed on to the client under the command's name */
    OP_COLOR,
    OP_LINE,
    OP_HALFLINE,
    OP_ANIM,
    OP_SHOW_STRING,

    /* Flow */
    OP_NOTHING,
    OP_BREAK,
    OP_END,

    /* State */
    OP_FLAG,
    OP_REGIONAL_FLAG,
    OP_ADD_ITEM_TOSS,

    OPCODE_COUNT,
} Opcode;

/* What an argument means, which decides how it is parsed and checked. */
typedef enum ArgumentType {
    ARG_NUMBER,
    ARG_BOOL,
    ARG_SECONDS, /* held as milliseconds */
    ARG_BOX_STYLE,
    ARG_COLOR,
    ARG_FLAG,
    ARG_REGIONAL_FLAG,
    ARG_FLAGSTRING,
    ARG_ITEM_TYPE,
    ARG_ITEM,
    ARG_WHO,
} ArgumentType;

/* Where an argument's value comes from when the command runs. */
typedef enum ArgumentSource {
    FROM_NUMBER,
    FROM_NAME,    /* `text` */
    FROM_FLAGVAR, /* the flagvar in slot `number` */
} ArgumentSource;

typedef struct Argument {
    ArgumentType type;
    ArgumentSource source;
    int32_t number;
    const char *text;
} Argument;

typedef struct Op {
    Opcode code;
    const char *text; /* the text to show, or the command's name in lower case */
    const Argument *arguments;
    size_t argument_count;
} Op;

typedef LIST(Op) Script;

enum { MAX_SCRIPT_BYTES = 16 * 1024 };

/* Hears of each command that cannot be parsed, which is then left out. */
typedef struct ScriptFaults {
    void (*report)(void *context, const char *cause); /* may be NULL */
    void *context;
} ScriptFaults;

/* Parses `source` into `arena`. Returns whether it had no fault. */
bool script_parse(const char *source, Arena *arena, Script *script, ScriptFaults faults);
