/* The commands and terms that need no feature, and what the arguments of any command name. */
#pragma once

#include "server/content/script/script.h"
#include "server/sim/core/query.h"

extern const CommandForm PLAIN_TEXT, TEXT_COMMANDS[], FLOW_COMMANDS[], STATE_COMMANDS[];
extern const TermForm SCRIPT_TERMS[];

/* The id of a player or entity on the map, or 0. */
int32_t entity_id_at(const Run *run, const Op *op, size_t index);

/* NULL if there is no such item. */
const ItemDef *item_given(const Run *run, const Argument *argument, ItemType range);
Container *container_given(const Run *run, const Argument *argument);

/* These return NULL, having stopped the script, if there is no such thing. */
const Script *line_of(const Run *run, const Argument *reference);
const ItemDef *item_of(const Run *run, const Op *op);

/* A label's text, with its spliced values but none of its other commands. */
const char *label_text(const Run *run, const Argument *label, Arena *arena);
