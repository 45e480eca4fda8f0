/* Queries: the one condition, which every other spelling of one is lowered to.
 * docs/make/queries.md lists the terms. */
#pragma once

#include "server/content/script/argument.h"

enum { MAX_QUERY_BYTES = 4096, MAX_QUERY_DEPTH = 4 };

/* Parses `text`, which may be NULL. On a fault, such as an unknown term, it returns false, and the
 * query that holds the fault is never true. Each argument of ANY is a query of its own. */
bool query_parse(const Vocabulary *vocabulary, const char *text, Arena *arena, Query *query,
                 Error *error);

/* The FactKinds that any of its terms reads. */
static inline unsigned query_kinds(const Query *query)
{
    unsigned kinds = 0;
    for (size_t i = 0; i < query->count; i++)
        kinds |= query->items[i].reads;
    return kinds;
}

/* Adds its terms to those that `out` already holds, as text that parses to the same. */
void query_append_text(TextBuffer *out, const struct SlotNames *names, Query query);

/* A query while it is lowered. Set the first two members, and end with query_finish. */
typedef struct QueryBuilder {
    const Vocabulary *vocabulary;
    Arena *arena;
    ARRAY(Term) terms;
} QueryBuilder;

/* Adds the terms of `text`, in which `$n` is `values[n]` and internal terms may be used. If the
 * rules lack one of them, the query is never true. */
void query_add(QueryBuilder *builder, const char *text, const Argument *values);

/* The same with one value, a number. */
void query_add_number(QueryBuilder *builder, const char *text, int32_t number);

void query_add_all(QueryBuilder *builder, Query query);

/* Leaves the builder empty, and ready for another. */
Query query_finish(QueryBuilder *builder);
