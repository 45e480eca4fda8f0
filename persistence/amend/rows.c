#include "persistence/amend/rows.h"

#include <string.h>

#include "persistence/tools/scan.h"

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

static bool is_among(const Table *table, unsigned kinds)
{
    TableKinds kind = table->record                             ? PROGRESS_TABLES
                      : text_equal(table->name, "saved_ledger") ? LEDGER_TABLES
                                                                : PEOPLE_TABLES;
    return table_belongs_to_session(table) && (kinds & kind);
}

bool rows_run_on_tables(Subject subject, unsigned kinds, const char *verb, const char *rest,
                        Error *error)
{
    Arena arena = {0};
    bool ok = true;
    for (const Table *table = TABLES; ok && table < TABLES + TABLE_COUNT; table++)
        if (is_among(table, kinds) && (!strstr(rest, ":player") || table_column(table, "player")))
            ok = rows_run(subject, arena_format(&arena, "%s %s %s", verb, table->name, rest), NULL,
                          error);
    arena_free(&arena);
    return ok;
}

bool rows_copy(Subject from, Subject to, unsigned kinds, Error *error)
{
    bool ok = true;
    for (const Table *table = TABLES; ok && table < TABLES + TABLE_COUNT; table++)
        ok = !is_among(table, kinds) ||
             scan_copy((ScanEnd){from.database, from.session}, (ScanEnd){to.database, to.session},
                       table, &(int64_t){0}, error);
    return ok;
}
