/* A passage is what a translator gets: a stretch of a script's text, with the commands in it that
 * only show a value or style it. It never holds a wait, or anything that the rules could notice. */
#pragma once

#include "base/text.h"
#include "server/content/script/language.h"

/* Gives each op of a passage its `wording`. */
void passages_mark(Op *ops, size_t count);

/* The passage that starts at this op of the script, which is empty if none does. */
Script passage_at(Script script, size_t index);

/* The `passage` of the spans that come from that source. */
uint64_t passage_key(const char *source);
