/* The script language: text with embedded |command,argument,...|. See docs/make/scripts.md.
 *
 * Parsing needs no world, so the rules can also parse text that is spliced in while playing. */
#pragma once

#include "protocol/model/event.h"
#include "server/content/script/query.h"

enum { MAX_SCRIPT_BYTES = 16 * 1024, MAX_APPENDED_COMMANDS = 8 };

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

/* Hears of each command that cannot be parsed, which is then left out. */
typedef struct ScriptFaults {
    void (*report)(void *context, const char *cause); /* may be NULL */
    void *context;
} ScriptFaults;

/* Parses `source` into `arena`. Returns whether it had no fault. */
bool script_parse(const Vocabulary *vocabulary, const char *source, Arena *arena, Script *script,
                  ScriptFaults faults);

/* The script that another spelling stands for. As in query_add, `$n` is `values[n]`, and internal
 * commands may be used. It is for running at once: its ops' `source` does not hold the values. */
Script script_lower(const Vocabulary *vocabulary, const char *source, const Argument *values,
                    Arena *arena);
