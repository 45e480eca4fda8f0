#include "persistence/amend/rows.h"

#include <stdio.h>

#include "base/text.h"

/* Generated text does not last, so these statements are not kept as sql_prepare's are. */
static Statement *begin(Subject subject, const char *sql, Error *error)
{
    Statement *statement = sql_prepare_once(subject.database, sql, error);
    if (!statement)
        return NULL;
    sql_bind_integer(statement, ":session", subject.session);
    sql_bind_text(statement, ":player", subject.player);
    sql_bind_text(statement, ":name", subject.name);
    sql_bind_integer(statement, ":time", subject.time);
    return statement;
}

bool rows_run(Subject subject, const char *sql, int64_t *value, Error *error)
{
    if (value)
        *value = 0;
    Statement *statement = begin(subject, sql, error);
    bool ok = statement && sql_run(subject.database, statement, value, error);
    sql_free(statement);
    return ok;
}

bool rows_list(Subject subject, const char *sql, Arena *arena, Texts *texts, Error *error)
{
    Statement *select = begin(subject, sql, error);
    while (select && sql_next(select))
        for (int column = 0; column < sql_column_count(select); column++)
            ARRAY_PUSH(*texts, arena_text(arena, sql_text(select, column)));
    bool ok = select && sql_end(subject.database, select, error);
    sql_free(select);
    return ok;
}

bool rows_run_generated(Subject subject, const char *generator, Error *error)
{
    Arena arena = {0};
    Texts statements = {0};
    bool ok = rows_list(subject, generator, &arena, &statements, error);
    for (size_t i = 0; ok && i < statements.count; i++)
        ok = rows_run(subject, statements.items[i], NULL, error);
    ARRAY_FREE(statements);
    arena_free(&arena);
    return ok;
}

/* A SELECT and an INSERT for the table :name. A table that numbers its rows for all sessions, as
 * the ledger does, numbers the copies anew. */
static const char COPYING[] =
    "WITH own AS (SELECT name, pk FROM pragma_table_info(:name)),"
    " counter AS (SELECT name FROM own WHERE pk AND name <> 'session'"
    "     AND (SELECT count(*) FROM own WHERE pk) = 1),"
    " copied AS (SELECT group_concat(printf(', \"%w\"', name), '') AS names,"
    "     group_concat(', :' || name, '') AS marks FROM own WHERE name <> 'session' AND name NOT "
    "IN "
    "counter)"
    " SELECT printf('SELECT session%s FROM \"%w\" WHERE session = :session%s', names, :name,"
    "         (SELECT ' ORDER BY ' || name FROM counter)),"
    "     printf('INSERT INTO \"%w\" (session%s) VALUES (:session%s)', :name, names, marks) FROM "
    "copied";

static bool pour(Subject from, Statement *select, Subject to, Statement *insert, Error *error)
{
    while (sql_next(select)) {
        sql_bind_integer(insert, ":session", to.session);
        for (int column = 1; column < sql_column_count(select); column++) {
            char parameter[64];
            snprintf(parameter, sizeof parameter, ":%s", sql_column_name(select, column));
            sql_bind_value(insert, parameter, sql_value(select, column));
        }
        if (!sql_run(to.database, insert, NULL, error))
            return false;
    }
    return sql_end(from.database, select, error);
}

bool rows_copy(Subject from, Subject to, const char *table, Error *error)
{
    Arena arena = {0};
    Texts sql = {0};
    bool ok = rows_list((Subject){to.database, .name = table}, COPYING, &arena, &sql, error);
    Statement *select = ok && sql.count == 2 ? begin(from, sql.items[0], error) : NULL;
    Statement *insert = select ? begin(to, sql.items[1], error) : NULL;
    ok = insert && pour(from, select, to, insert, error);
    sql_free(select);
    sql_free(insert);
    ARRAY_FREE(sql);
    arena_free(&arena);
    return ok;
}
