/* Statements about one session, for the modules of this folder. */
#pragma once

#include "base/arena.h"
#include "base/memory.h"
#include "persistence/sql.h"

/* What a statement may name as :session, :player, :name and :time. */
typedef struct Subject {
    Database *database;
    int64_t session;
    const char *player, *name;
    int64_t time;
} Subject;

typedef ARRAY(const char *) Texts;

/* If it gives a row, `value` (or NULL) gets the first column, and otherwise 0. */
bool rows_run(Subject subject, const char *sql, int64_t *value, Error *error);

/* Adds every column of every row to `texts`. */
bool rows_list(Subject subject, const char *sql, Arena *arena, Texts *texts, Error *error);

/* Runs each statement that the query `generator` gives. */
bool rows_run_generated(Subject subject, const char *generator, Error *error);

/* The end of a query for the tables `t` whose rows belong to a session. Asking the schema means
 * that a new table is renamed and rolled back with the rest. */
#define SESSION_TABLES                                         \
    " FROM sqlite_schema t, pragma_foreign_key_list(t.name) k" \
    " WHERE t.name GLOB 'saved_*' AND k.\"table\" = 'saved_session'"

/* Adds one session's rows of a table to another's, in their order. */
bool rows_copy(Subject from, Subject to, const char *table, Error *error);
