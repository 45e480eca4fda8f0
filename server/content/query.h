/* Game state queries: the one condition language, for clips, scripts and spawns.
 * docs/make/queries.md lists the terms. The rules evaluate them with query_holds, in
 * server/sim/query.h. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/shape.h"

enum { MAX_QUERY_BYTES = 4096, MAX_QUERY_DEPTH = 4 };

typedef struct QueryTerm QueryTerm;

/* All of its terms must hold, so an empty one is true. */
typedef LIST(QueryTerm) Query;

typedef enum QueryTest {
    QUERY_FALSE,
    QUERY_TRUE,
    QUERY_RANDOM,
    QUERY_ANY,
    QUERY_FLAG,
    QUERY_REGIONAL_FLAG,
    QUERY_BERRY,
    QUERY_FLAGVAR,
    QUERY_MONEY,
    QUERY_ITEM,
    QUERY_MAP,
    QUERY_AREA,
} QueryTest;

struct QueryTerm {
    QueryTest test;
    bool negated;
    bool anyone;              /* an item counts in every player's bag */
    int32_t slot;             /* or the area */
    int32_t min, max;         /* of a flagvar, the money or an item's count */
    double chance;            /* RANDOM */
    LIST(const char *) names; /* the item, or the maps */
    LIST(Query) alternatives; /* ANY */
};

/* Parses `text`, which may be NULL. On a fault, such as an unknown term, it returns false, and the
 * query that holds the fault is never true. Each argument of ANY is a query of its own. */
bool query_parse(const char *text, Arena *arena, Query *query, Error *error);
