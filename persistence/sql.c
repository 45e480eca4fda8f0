#include "persistence/sql.h"

#include <string.h>

void sql_keep_log_on_close(Database *database, bool keep)
{
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)keep, NULL);
}

bool sql_damaged(const Database *database, const char *cause, Error *error)
{
    return error_set(error,
                     "%s: the database is damaged or cannot be read (%.*s); if the disk is sound, "
                     "restore a backup",
                     database->path, (int)strcspn(cause, "\n"), cause);
}

bool sql_fail(Database *database, Error *error)
{
    const char *path = database->path;
    const char *cause = sqlite3_errmsg(database->handle);
    int system_error = sqlite3_system_errno(database->handle);
    database->failure = sqlite3_errcode(database->handle) & 0xFF;
    switch (database->failure) {
    case SQLITE_NOTADB:
        return error_set(error, "%s: not an SQLite database", path);
    case SQLITE_CORRUPT:
        return sql_damaged(database, cause, error);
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

bool sql_script(Database *database, const char *script, Error *error)
{
    return sqlite3_exec(database->handle, script, NULL, NULL, NULL) == SQLITE_OK ||
           sql_fail(database, error);
}

sqlite3_stmt *sql_prepare(Database *database, const char *sql, Error *error)
{
    sqlite3_stmt *statement = name_table_get(&database->statements, sql);
    if (statement)
        return statement;
    if (sqlite3_prepare_v3(database->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                           NULL) != SQLITE_OK) {
        sql_fail(database, error);
        return NULL;
    }
    name_table_put(&database->statements, sql, statement);
    return statement;
}

void sql_bind_integer(sqlite3_stmt *statement, const char *name, int64_t value)
{
    int index = sqlite3_bind_parameter_index(statement, name);
    if (index)
        sqlite3_bind_int64(statement, index, value);
}

void sql_bind_text(sqlite3_stmt *statement, const char *name, const char *text)
{
    int index = sqlite3_bind_parameter_index(statement, name);
    if (index)
        sqlite3_bind_text(statement, index, text, -1, SQLITE_STATIC);
}

bool sql_end(Database *database, sqlite3_stmt *statement, Error *error)
{
    bool ok = sqlite3_reset(statement) == SQLITE_OK || sql_fail(database, error);
    sqlite3_clear_bindings(statement);
    return ok;
}

bool sql_run(Database *database, sqlite3_stmt *statement, int64_t *value, Error *error)
{
    while (sql_next(statement))
        if (value)
            *value = sqlite3_column_int64(statement, 0);
    return sql_end(database, statement, error);
}

bool sql_query(Database *database, const char *sql, int64_t *value, Error *error)
{
    sqlite3_stmt *statement = sql_prepare(database, sql, error);
    return statement && sql_run(database, statement, value, error);
}
