/* The script language: text with embedded |command,argument,...|. See docs/make/scripts.md.
 *
 * Parsing needs no world, so the rules can also parse text that is spliced in while playing. */
#pragma once

#include "base/error.h"
#include "protocol/model/event.h"
#include "server/content/query.h"

typedef enum Opcode {
    OP_TEXT,

    /* Presentation and spliced values */
    OP_CUE, /* passed on to the client under the command's name */
    OP_COLOR,
    OP_LINE,
    OP_HALFLINE,
    OP_BLANK,
    OP_CENTER,
    OP_ANIM,
    OP_TAIL,
    OP_SHOW_STRING,
    OP_SHOW_VAR,
    OP_SHOW_NAME,

    /* Flow */
    OP_NOTHING,
    OP_BREAK,
    OP_NEXT,
    OP_END,
    OP_CALL,
    OP_GOTO,
    OP_GOTO_KEEP,
    OP_GOTO_RANDOM,
    OP_EVENT,
    OP_IN_EVENT,
    OP_PROMPT_YES_NO,
    OP_PROMPT,

    /* Tests, which redirect to their line */
    OP_IF_FLAGS,
    OP_UNLESS_FLAGS,
    OP_IF_REGIONAL_FLAG,
    OP_IF_VAR_EQUAL,
    OP_IF_VAR_DIFFERS,
    OP_IF_VAR_LESS,
    OP_IF_VAR_AT_LEAST,
    OP_IF_POORER,
    OP_IF_FULL,
    OP_IF_HOLDING,
    OP_UNLESS_OWNING,
    OP_IF_QUERY,

    /* State */
    OP_FLAG,
    OP_FLAG_IN_VAR,
    OP_REGIONAL_FLAG,
    OP_RESET_REGION,
    OP_SET_VAR,
    OP_ADD_VAR,
    OP_SUBTRACT_VAR,
    OP_MULTIPLY_VAR,
    OP_DIVIDE_VAR,
    OP_WARP,
    OP_KILL,
    OP_SAVE,
    OP_COMPANION,
    OP_NO_COMPANION,
    OP_BLACKOUT,
    OP_LIGHTS,

    /* Actors and appear points */
    OP_ACTOR_MOVE,
    OP_ACTOR_SHOW,
    OP_ACTOR_HIDE,
    OP_ACTOR_REMOVE,
    OP_ACTOR_PATH,
    OP_APPEAR_POINT,
    OP_WARP_MOVE,

    /* Goods */
    OP_MONEY,
    OP_PAY,
    OP_ADD_ITEM,
    OP_ADD_ITEM_TOSS,
    OP_GIVE_ITEM,
    OP_GIVE_MONEY,
    OP_GIVE_BERRY,
    OP_REMOVE_ITEM,
    OP_REMOVE_ITEM_AT,
    OP_CREATE_ITEM,
    OP_CREATE_BERRY,
    OP_MAKE_ITEM,

    OPCODE_COUNT,
} Opcode;

/* What an argument means, which decides how it is parsed and checked. */
typedef enum ArgumentType {
    ARG_NUMBER, /* also a truth, milliseconds or subunits: anything that needs no checking */
    ARG_FLAG,
    ARG_FLAG_LIST, /* `text`: slots joined by @ */
    ARG_REGIONAL_FLAG,
    ARG_BERRY,
    ARG_FLAGVAR,
    ARG_FLAGSTRING,
    ARG_ITEM_TYPE,
    ARG_CONTAINER, /* a ScriptContainer */
    ARG_ITEM,
    ARG_MATERIAL, /* `text` */
    ARG_LINE,
    ARG_LABEL,   /* a line, or `text` that starts with @ */
    ARG_CANCEL,  /* the choice that cancelling makes, or NO_CANCEL */
    ARG_COMMAND, /* `number` is the Opcode of a command without arguments */
    ARG_EVENT,
    ARG_MAP,
    ARG_WHO,
    ARG_QUERY, /* `query` */
    ARG_ACTOR, /* `text`: a CodeName */
    ARG_PATH,
    ARG_COMPANION,
} ArgumentType;

/* Where an argument's value comes from when the command runs. */
typedef enum ArgumentSource {
    FROM_NUMBER,
    FROM_NAME,    /* `text` */
    FROM_FLAGVAR, /* the flagvar in slot `number` */
    FROM_MONEY,
} ArgumentSource;

typedef struct Argument {
    ArgumentType type;
    ArgumentSource source;
    int32_t number;
    const char *text;
    const Query *query;
} Argument;

typedef struct Op {
    Opcode code;
    const char *text; /* the text to show, or the command's name in lower case */
    const Argument *arguments;
    size_t argument_count;
} Op;

typedef LIST(Op) Script;

enum {
    MAX_SCRIPT_BYTES = 16 * 1024,
    MAX_CHOICES = 16,
    MAX_APPENDED_COMMANDS = 8,
    NO_CANCEL = -1,
};

/* The pages' numbers for the inventories. */
typedef enum ScriptContainer {
    CONTAINER_BAG,
    CONTAINER_KEY,
    CONTAINER_STORAGE,
    CONTAINER_MEDAL,
} ScriptContainer;

/* The op's first argument of that type, or NULL. */
const Argument *op_argument(const Op *op, ArgumentType type);

/* Medals are numbered apart from other items: which range the op's item is in. */
ItemType op_item_range(const Op *op);

/* Takes the next slot off an ARG_FLAG_LIST's text. False at its end, or at what is no number. */
bool flag_list_next(const char **list, int32_t *slot);

/* Hears of each command that cannot be parsed, which is then left out. */
typedef struct ScriptFaults {
    void (*report)(void *context, const char *cause); /* may be NULL */
    void *context;
} ScriptFaults;

/* Parses `source` into `arena`. Returns whether it had no fault. */
bool script_parse(const char *source, Arena *arena, Script *script, ScriptFaults faults);
