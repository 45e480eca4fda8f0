/* What queries and scripts read and change, as their rows declare it. */
#pragma once

#include "server/content/script/language.h"

enum { ANY_SLOT = -1 };

/* With ANY_SLOT and no `id`, it may be any of its kind, or the kind has only one. */
typedef struct Fact {
    FactKind kind;
    int32_t slot;   /* or an item's number, in the range that op_item_range gives */
    const char *id; /* of an item, as it was written */
} Fact;

typedef ARRAY(Fact) Facts;

/* These append, and may repeat a fact. They do not follow a script into other lines or events. */
void query_reads(const Query *query, Facts *facts);
void script_reads(Script script, Facts *facts);
void script_writes(Script script, Facts *facts);
