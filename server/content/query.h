/* Game state queries: the one condition language, for clips, scripts and spawns. docs/queries.md
 * lists the terms. The rules evaluate them with query_holds, in server/sim/query.h. */
#pragma once

#include "base/error.h"
#include "base/shape.h"

typedef struct QueryTerm QueryTerm;

/* All of its terms must hold, so an empty one is true. */
typedef LIST(QueryTerm) Query;

/* Parses `text`, which may be NULL. On a fault, such as an unknown term, it returns false and
 * gives a query that is never true. */
bool query_parse(const char *text, Arena *arena, Query *query, Error *error);
