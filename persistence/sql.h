/* Running statements on either store. Private to this layer.
 *
 * A statement is written once, in the SQL that SQLite and PostgreSQL share, with parameters such as
 * `:name`. A parameter that is not bound is NULL. Truths are kept as the integers 0 and 1. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/name_table.h"
#include "persistence/database.h"
#include "persistence/sqlite/lock.h"

typedef struct Statement Statement;

typedef enum SqlDialect { DIALECT_SQLITE, DIALECT_POSTGRES, DIALECT_COUNT } SqlDialect;

typedef enum SqlFailure {
    SQL_NO_FAILURE,
    SQL_PASSING,     /* of the disk, a lock or the connection: trying again may work */
    SQL_PERMANENT,   /* of the data */
    SQL_INTERRUPTED, /* we stopped it ourselves */
} SqlFailure;

typedef enum SqlType { SQL_NULL, SQL_INTEGER, SQL_TEXT, SQL_BLOB } SqlType;

typedef struct SqlValue {
    SqlType type;
    int64_t integer;
    const void *bytes; /* terminated, if it is text */
    size_t size;
} SqlValue;

struct Database {
    const struct Driver *driver;
    void *handle;         /* the driver's connection */
    const char *path;     /* fit to show: see database_shown_name */
    NameTable statements; /* those of sql_prepare, by their text */
    Statement *newest;    /* the first in a list of all its statements */
    SqlFailure failure;   /* the last */
    Arena arena;          /* holds the names */

    /* Only a file has these. */
    const char *resolved;     /* with every link followed */
    const char *orphaned_log; /* where the log of a missing save was put, or NULL */
    SaveLock lock;
};

SqlDialect sql_dialect(const Database *database);

/* For the few statements that cannot be written once. */
static inline const char *sql_either(const Database *database, const char *sqlite,
                                     const char *postgres)
{
    return sql_dialect(database) == DIALECT_SQLITE ? sqlite : postgres;
}

/* Runs statements that have no parameters and are needed only once. */
bool sql_script(Database *database, const char *script, Error *error);

/* The statement for `sql`, prepared on first use and kept with the database; or NULL. */
Statement *sql_prepare(Database *database, const char *sql, Error *error);

/* A statement that is not kept. Give it to sql_free, which accepts NULL. */
Statement *sql_prepare_once(Database *database, const char *sql, Error *error);
void sql_free(Statement *statement);

/* Bind a named parameter, if the statement has it. Bytes are borrowed until the statement ends. */
void sql_bind_value(Statement *statement, const char *name, SqlValue value);
void sql_bind_integer(Statement *statement, const char *name, int64_t value);
void sql_bind_text(Statement *statement, const char *name, const char *text);
void sql_bind_blob(Statement *statement, const char *name, const void *bytes, size_t size);

/* Steps to the next row. When there is none, call sql_end to learn why. */
bool sql_next(Statement *statement);

/* Readies a statement for its next use. False if it had failed. */
bool sql_end(Database *database, Statement *statement, Error *error);

/* Runs a bound statement to its end. If it gives a row, `value` gets the first column. Within a
 * transaction and with NULL for `value`, the driver need not wait: a later call then reports its
 * failure, the commit at the latest. */
bool sql_run(Database *database, Statement *statement, int64_t *value, Error *error);

/* Runs a bound INSERT, UPDATE or DELETE, and counts the rows that it changed. */
bool sql_change(Database *database, Statement *statement, int64_t *rows, Error *error);

/* sql_run for a statement without parameters. */
bool sql_query(Database *database, const char *sql, int64_t *value, Error *error);

/* Waits for every statement that sql_run did not wait for. False if one failed. */
bool sql_settle(Database *database, Error *error);

/* The current row, valid until the next step. NULL reads as 0 or as NULL. */
int sql_column_count(Statement *statement);
const char *sql_column_name(Statement *statement, int column);
int64_t sql_integer(Statement *statement, int column);
const char *sql_text(Statement *statement, int column);
const void *sql_blob(Statement *statement, int column, size_t *size);

/* A column in whatever type it has, as sql_bind_value takes it. A fraction comes as text. */
SqlValue sql_value(Statement *statement, int column);
