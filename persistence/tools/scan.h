/* Walking over any number of rows in little memory. Each call belongs within a transaction of
 * database.h. Private to this layer. */
#pragma once

#include "persistence/tables/tables.h"

/* False, with the error set, ends the walk. It must not scan the same database. */
typedef bool ScanVisit(void *context, Statement *row, Error *error);

/* Visits each row of `select`, which may name `:session`. */
bool scan_rows(Database *database, const char *select, int64_t session, ScanVisit *visit,
               void *context, Error *error);

/* Whether its rows are deleted with a session. */
bool table_belongs_to_session(const Table *table);

/* Where rows are copied from, or to. */
typedef struct ScanEnd {
    Database *database;
    int64_t session; /* 0 for the whole table */
} ScanEnd;

/* Adds rows of a table to the same table of another database, in their order, and counts them.
 * A whole table keeps its ids. One session's rows are numbered anew. */
bool scan_copy(ScanEnd from, ScanEnd to, const Table *table, int64_t *count, Error *error);
