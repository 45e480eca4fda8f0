/* What a store supplies to sql.h and database.h. Only they and the drivers include this.
 *
 * A call that fails sets the database's `failure`, and starts its error with the `path`. */
#pragma once

#include "base/memory.h"
#include "persistence/sql.h"

typedef struct SqlParameter {
    const char *name; /* with its colon */
    SqlValue value;
} SqlParameter;

struct Statement {
    Database *database;
    const char *source;             /* as it was written */
    const char *text;               /* with $1, $2... for the names */
    ARRAY(SqlParameter) parameters; /* in that order */
    bool running;                   /* from the end of its first step until it is finished */
    void *handle;                   /* the driver's */
    Statement *older, *newer;
    Arena arena, row; /* `row` lasts until the next step */
};

typedef struct Driver {
    SqlDialect dialect;

    /* Connects, checks and migrates. `close` follows even a failure, after every `release`. */
    bool (*open)(Database *database, const DatabaseOptions *options, Error *error);
    void (*close)(Database *database);
    void (*set_patience)(Database *database, int milliseconds);

    bool (*begin)(Database *database, bool writes, Error *error);
    bool (*commit)(Database *database, Error *error);
    void (*rollback)(Database *database); /* also called outside a transaction */
    bool (*script)(Database *database, const char *script, Error *error);

    bool (*prepare)(Statement *statement, Error *error);
    void (*release)(Statement *statement); /* also called if `prepare` failed */

    /* Unless the statement is `running`, first starts it with its parameters' values. */
    bool (*step)(Statement *statement);
    /* Drops the rows that are left, and reports a failed step. There may have been no step. */
    bool (*finish)(Statement *statement, Error *error);
    int64_t (*changes)(Statement *statement); /* after its last step, before `finish` */

    /* Both or neither. `send` stands for all the steps and `finish`, and need not wait. */
    bool (*send)(Statement *statement, Error *error);
    bool (*settle)(Database *database, Error *error);

    int (*column_count)(Statement *statement);
    const char *(*column_name)(Statement *statement, int column);
    SqlValue (*column)(Statement *statement, int column); /* a truth is an integer */
} Driver;

extern const Driver SQLITE_DRIVER;
extern const Driver POSTGRES_DRIVER; /* only with HAVE_LIBPQ */

/* A database that has yet to be connected. End it with database_close. */
Database *database_new(const Driver *driver, const char *shown_name);

/* Frees every statement of a database. */
void sql_free_all(Database *database);
