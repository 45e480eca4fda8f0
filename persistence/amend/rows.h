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

/* Kinds of table whose rows belong to a session, to be joined with `|`. Going by their description
 * means that a new table is renamed and rolled back with the rest. */
typedef enum TableKinds {
    PROGRESS_TABLES = 1,
    LEDGER_TABLES = 2,
    PEOPLE_TABLES = 4, /* who may log in, and what they said */
    ALL_TABLES = 7,
} TableKinds;

/* Runs "VERB TABLE REST" on each. If `rest` names :player, only on those that have one. */
bool rows_run_on_tables(Subject subject, unsigned kinds, const char *verb, const char *rest,
                        Error *error);

/* Adds one session's rows to another's, in their order. */
bool rows_copy(Subject from, Subject to, unsigned kinds, Error *error);
