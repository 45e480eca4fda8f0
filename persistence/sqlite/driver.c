#include "persistence/sqlite/driver.h"

#include <string.h>

#include "persistence/driver.h"

static SqlFailure failure_of(int code)
{
    if (code == SQLITE_CONSTRAINT || code == SQLITE_MISMATCH || code == SQLITE_TOOBIG ||
        code == SQLITE_CORRUPT)
        return SQL_PERMANENT;
    return code == SQLITE_INTERRUPT ? SQL_INTERRUPTED : SQL_PASSING;
}

void sqlite_keep_log_on_close(Database *database, bool keep)
{
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)keep, NULL);
}

bool sqlite_damaged(const Database *database, const char *cause, Error *error)
{
    return error_set(error,
                     "%s: the database is damaged or cannot be read (%.*s); if the disk is sound, "
                     "restore a backup",
                     database->path, (int)strcspn(cause, "\n"), cause);
}

bool sqlite_fail(Database *database, Error *error)
{
    const char *path = database->path;
    const char *cause = sqlite3_errmsg(database->handle);
    int system_error = sqlite3_system_errno(database->handle);
    int code = sqlite3_errcode(database->handle) & 0xFF;
    database->failure = failure_of(code);
    switch (code) {
    case SQLITE_NOTADB:
        return error_set(error, "%s: not an SQLite database", path);
    case SQLITE_CORRUPT:
        return sqlite_damaged(database, cause, error);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        if (system_error)
            return error_set(error, "%s: %s (%s)", path, cause, strerror(system_error));
        break;
    default:
        break;
    }
    return error_set(error, "%s: %s", path, cause);
}

Database *sqlite_open_temporary(const char *shown_name, Error *error)
{
    Database *database = database_new(&SQLITE_DRIVER, shown_name);
    sqlite3 *handle = NULL;
    int result = sqlite3_open("", &handle);
    database->handle = handle;
    if (result == SQLITE_OK)
        return database;
    sqlite_fail(database, error);
    database_close(database);
    return NULL;
}

static void close_file(Database *database)
{
    sqlite3_close(database->handle);
    lock_release(&database->lock);
}

static void set_patience(Database *database, int milliseconds)
{
    sqlite3_busy_timeout(database->handle, milliseconds);
}

static bool begin(Database *database, bool writes, Error *error)
{
    return sql_query(database, writes ? "BEGIN IMMEDIATE" : "BEGIN", NULL, error);
}

static bool commit(Database *database, Error *error)
{
    return sql_query(database, "COMMIT", NULL, error);
}

static void rollback(Database *database)
{
    /* Some failures have rolled back already. */
    if (!sqlite3_get_autocommit(database->handle))
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
}

static bool run_script(Database *database, const char *script, Error *error)
{
    return sqlite3_exec(database->handle, script, NULL, NULL, NULL) == SQLITE_OK ||
           sqlite_fail(database, error);
}

static bool prepare(Statement *statement, Error *error)
{
    sqlite3_stmt *prepared = NULL;
    int result = sqlite3_prepare_v3(statement->database->handle, statement->source, -1,
                                    SQLITE_PREPARE_PERSISTENT, &prepared, NULL);
    statement->handle = prepared;
    return result == SQLITE_OK || sqlite_fail(statement->database, error);
}

static void release(Statement *statement)
{
    sqlite3_finalize(statement->handle);
}

static void bind_value(sqlite3_stmt *prepared, int index, SqlValue value)
{
    if (value.type == SQL_INTEGER)
        sqlite3_bind_int64(prepared, index, value.integer);
    else if (value.type == SQL_TEXT)
        sqlite3_bind_text64(prepared, index, value.bytes, value.size, SQLITE_STATIC, SQLITE_UTF8);
    else if (value.type == SQL_BLOB)
        sqlite3_bind_blob64(prepared, index, value.bytes, value.size, SQLITE_STATIC);
}

/* SQLite too numbers names in the order of their first use. */
static bool step(Statement *statement)
{
    for (size_t i = 0; !statement->running && i < statement->parameters.count; i++)
        bind_value(statement->handle, (int)i + 1, statement->parameters.items[i].value);
    return sqlite3_step(statement->handle) == SQLITE_ROW;
}

static bool finish(Statement *statement, Error *error)
{
    bool ok =
        sqlite3_reset(statement->handle) == SQLITE_OK || sqlite_fail(statement->database, error);
    sqlite3_clear_bindings(statement->handle);
    return ok;
}

static int64_t changes(Statement *statement)
{
    return sqlite3_changes(statement->database->handle);
}

static int column_count(Statement *statement)
{
    return sqlite3_column_count(statement->handle);
}

static const char *column_name(Statement *statement, int column)
{
    return sqlite3_column_name(statement->handle, column);
}

static SqlValue column_value(Statement *statement, int column)
{
    sqlite3_stmt *row = statement->handle;
    int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL)
        return (SqlValue){0};
    if (type == SQLITE_INTEGER)
        return (SqlValue){SQL_INTEGER, .integer = sqlite3_column_int64(row, column)};
    const void *bytes =
        type == SQLITE_BLOB ? sqlite3_column_blob(row, column) : sqlite3_column_text(row, column);
    return (SqlValue){type == SQLITE_BLOB ? SQL_BLOB : SQL_TEXT, .bytes = bytes ? bytes : "",
                      .size = (size_t)sqlite3_column_bytes(row, column)};
}

const Driver SQLITE_DRIVER = {
    .dialect = DIALECT_SQLITE,
    .open = sqlite_open,
    .close = close_file,
    .set_patience = set_patience,
    .begin = begin,
    .commit = commit,
    .rollback = rollback,
    .script = run_script,
    .prepare = prepare,
    .release = release,
    .step = step,
    .finish = finish,
    .changes = changes,
    .column_count = column_count,
    .column_name = column_name,
    .column = column_value,
};
