#include "persistence/sql.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "persistence/driver.h"

SqlDialect sql_dialect(const Database *database)
{
    return database->driver->dialect;
}

bool sql_script(Database *database, const char *script, Error *error)
{
    return database->driver->script(database, script, error);
}

/* The length of the quotation, comment, cast or other character that `sql` starts with. */
static size_t plain_length(const char *sql)
{
    if (*sql == '\'' || *sql == '"') {
        const char *end = strchr(sql + 1, *sql);
        return end ? (size_t)(end - sql) + 1 : strlen(sql);
    }
    if (strncmp(sql, "--", 2) == 0)
        return strcspn(sql, "\n");
    return strncmp(sql, "::", 2) == 0 ? 2 : 1;
}

static size_t parameter_number(Statement *statement, const char *name, size_t length)
{
    for (size_t i = 0; i < statement->parameters.count; i++)
        if (text_equal_slice(statement->parameters.items[i].name, name, length))
            return i + 1;
    ARRAY_PUSH(statement->parameters,
               (SqlParameter){.name = arena_format(&statement->arena, "%.*s", (int)length, name)});
    return statement->parameters.count;
}

static void number_parameters(Statement *statement)
{
    TextBuffer text = {0};
    size_t length;
    for (const char *sql = statement->source; *sql; sql += length) {
        if (sql[0] == ':' && isalpha((unsigned char)sql[1])) {
            for (length = 1; isalnum((unsigned char)sql[length]) || sql[length] == '_';)
                length++;
            text_append_format(&text, "$%zu", parameter_number(statement, sql, length));
        } else {
            length = plain_length(sql);
            text_append_slice(&text, sql, length);
        }
    }
    statement->text = arena_text(&statement->arena, text_of(&text));
    ARRAY_FREE(text);
}

Statement *sql_prepare_once(Database *database, const char *sql, Error *error)
{
    Statement *statement = NEW(Statement);
    *statement = (Statement){.database = database, .older = database->newest};
    if (statement->older)
        statement->older->newer = statement;
    database->newest = statement;
    statement->source = arena_text(&statement->arena, sql);
    number_parameters(statement);
    if (database->driver->prepare(statement, error))
        return statement;
    sql_free(statement);
    return NULL;
}

Statement *sql_prepare(Database *database, const char *sql, Error *error)
{
    Statement *statement = name_table_get(&database->statements, sql);
    if (statement)
        return statement;
    statement = sql_prepare_once(database, sql, error);
    if (statement)
        name_table_put(&database->statements, statement->source, statement);
    return statement;
}

void sql_free(Statement *statement)
{
    if (!statement)
        return;
    statement->database->driver->release(statement);
    if (statement->older)
        statement->older->newer = statement->newer;
    if (statement->newer)
        statement->newer->older = statement->older;
    else
        statement->database->newest = statement->older;
    ARRAY_FREE(statement->parameters);
    arena_free(&statement->arena);
    arena_free(&statement->row);
    free(statement);
}

void sql_free_all(Database *database)
{
    for (Statement *statement = database->newest, *older; statement; statement = older) {
        older = statement->older;
        sql_free(statement);
    }
    name_table_free(&database->statements);
}

void sql_bind_value(Statement *statement, const char *name, SqlValue value)
{
    for (size_t i = 0; i < statement->parameters.count; i++)
        if (strcmp(statement->parameters.items[i].name, name) == 0) {
            statement->parameters.items[i].value = value;
            return;
        }
}

void sql_bind_integer(Statement *statement, const char *name, int64_t value)
{
    sql_bind_value(statement, name, (SqlValue){SQL_INTEGER, .integer = value});
}

void sql_bind_text(Statement *statement, const char *name, const char *text)
{
    sql_bind_value(statement, name,
                   text ? (SqlValue){SQL_TEXT, .bytes = text, .size = strlen(text)}
                        : (SqlValue){0});
}

void sql_bind_blob(Statement *statement, const char *name, const void *bytes, size_t size)
{
    sql_bind_value(statement, name,
                   bytes ? (SqlValue){SQL_BLOB, .bytes = bytes, .size = size} : (SqlValue){0});
}

bool sql_next(Statement *statement)
{
    arena_reset(&statement->row);
    bool found = statement->database->driver->step(statement);
    statement->running = true;
    return found;
}

static void unbind(Statement *statement)
{
    statement->running = false;
    for (size_t i = 0; i < statement->parameters.count; i++)
        statement->parameters.items[i].value = (SqlValue){0};
}

bool sql_end(Database *database, Statement *statement, Error *error)
{
    bool ok = database->driver->finish(statement, error);
    unbind(statement);
    return ok;
}

bool sql_run(Database *database, Statement *statement, int64_t *value, Error *error)
{
    if (!value && database->driver->send) {
        bool ok = database->driver->send(statement, error);
        unbind(statement);
        return ok;
    }
    while (sql_next(statement))
        if (value)
            *value = sql_integer(statement, 0);
    return sql_end(database, statement, error);
}

bool sql_change(Database *database, Statement *statement, int64_t *rows, Error *error)
{
    while (sql_next(statement))
        continue;
    *rows = database->driver->changes(statement);
    return sql_end(database, statement, error);
}

bool sql_query(Database *database, const char *sql, int64_t *value, Error *error)
{
    Statement *statement = sql_prepare(database, sql, error);
    return statement && sql_run(database, statement, value, error);
}

bool sql_settle(Database *database, Error *error)
{
    return !database->driver->settle || database->driver->settle(database, error);
}

int sql_column_count(Statement *statement)
{
    return statement->database->driver->column_count(statement);
}

const char *sql_column_name(Statement *statement, int column)
{
    return statement->database->driver->column_name(statement, column);
}

SqlValue sql_value(Statement *statement, int column)
{
    return statement->database->driver->column(statement, column);
}

int64_t sql_integer(Statement *statement, int column)
{
    SqlValue value = sql_value(statement, column);
    return value.type == SQL_TEXT ? strtoll(value.bytes, NULL, 10) : value.integer;
}

const char *sql_text(Statement *statement, int column)
{
    SqlValue value = sql_value(statement, column);
    if (value.type == SQL_INTEGER)
        return arena_format(&statement->row, "%" PRId64, value.integer);
    if (value.type == SQL_BLOB)
        return arena_format(&statement->row, "%.*s", (int)value.size, (const char *)value.bytes);
    return value.bytes;
}

const void *sql_blob(Statement *statement, int column, size_t *size)
{
    SqlValue value = sql_value(statement, column);
    *size = value.size;
    return value.bytes;
}
