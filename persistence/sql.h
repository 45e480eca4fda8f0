/* Running statements. Private to this layer. */
#pragma once

#include <sqlite3.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/name_table.h"
#include "persistence/lock.h"

typedef struct Database {
    sqlite3 *handle;
    const char *path;         /* as the user gave it */
    const char *resolved;     /* with every link followed */
    const char *orphaned_log; /* where the log of a missing save was put, or NULL */
    NameTable statements;     /* prepared ones, by their text */
    SaveLock lock;
    int failure; /* the primary result code of the last failure */
    Arena arena; /* holds the names */
} Database;

/* Whether closing leaves the write-ahead log as it is, rather than folding it into the file. */
void sql_keep_log_on_close(Database *database, bool keep);

/* Describes the connection's last failure and returns false. */
bool sql_fail(Database *database, Error *error);

/* Reports what looks like damage, which is also what SQLite makes of EIO from a read. */
bool sql_damaged(const Database *database, const char *cause, Error *error);

/* Runs statements that are needed only once. */
bool sql_script(Database *database, const char *script, Error *error);

/* The statement for `sql`, prepared on first use, or NULL. `sql` must outlive the database. */
sqlite3_stmt *sql_prepare(Database *database, const char *sql, Error *error);

/* Bind a named parameter, if the statement has it. Text is borrowed until the statement ends. */
void sql_bind_integer(sqlite3_stmt *statement, const char *name, int64_t value);
void sql_bind_text(sqlite3_stmt *statement, const char *name, const char *text);

/* Steps to the next row. When there is none, call sql_end to learn why. */
static inline bool sql_next(sqlite3_stmt *statement)
{
    return sqlite3_step(statement) == SQLITE_ROW;
}

/* Readies a statement for its next use. False if it had failed. */
bool sql_end(Database *database, sqlite3_stmt *statement, Error *error);

/* Runs a bound statement to its end. If it gives a row, `value` (or NULL) gets the first column. */
bool sql_run(Database *database, sqlite3_stmt *statement, int64_t *value, Error *error);

/* The same for a statement without parameters. */
bool sql_query(Database *database, const char *sql, int64_t *value, Error *error);

/* A column of the current row, valid until the next step. */
static inline const char *sql_text(sqlite3_stmt *statement, int column)
{
    return (const char *)sqlite3_column_text(statement, column);
}
