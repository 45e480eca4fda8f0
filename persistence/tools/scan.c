#include "persistence/tools/scan.h"

#include <stdio.h>
#include <string.h>

/* How many rows may be on their way to PostgreSQL at once. */
enum { UNSETTLED_ROWS = 2000 };

typedef struct Scan {
    Database *database;
    int64_t session;
    ScanVisit *visit;
    void *context;
    size_t rows; /* of the last statement */
} Scan;

static bool visit_all(Scan *scan, const char *sql, Error *error)
{
    Statement *select = sql_prepare_once(scan->database, sql, error);
    if (!select)
        return false;
    sql_bind_integer(select, ":session", scan->session);
    bool ok = true;
    for (scan->rows = 0; ok && sql_next(select); scan->rows++)
        ok = scan->visit(scan->context, select, error);
    ok = ok && sql_end(scan->database, select, error);
    sql_free(select);
    return ok;
}

bool scan_rows(Database *database, const char *select, int64_t session, ScanVisit *visit,
               void *context, Error *error)
{
    Scan scan = {database, session, visit, .context = context};
    if (sql_dialect(database) == DIALECT_SQLITE)
        return visit_all(&scan, select, error);

    /* libpq holds the whole of an answer in memory. */
    Arena arena = {0};
    bool ok = visit_all(&scan, arena_format(&arena, "DECLARE scan CURSOR FOR %s", select), error);
    arena_free(&arena);
    if (!ok)
        return false;
    do
        ok = visit_all(&scan, "FETCH 2000 FROM scan", error);
    while (ok && scan.rows > 0);
    Error later;
    return sql_script(database, "CLOSE scan", ok ? error : &later) && ok;
}

bool table_belongs_to_session(const Table *table)
{
    const Column *session = table_column(table, "session");
    return session && session->type == COLUMN_SESSION;
}

typedef struct Pouring {
    ScanEnd from, to;
    const Table *table;
    Statement *insert;
    int64_t count;
} Pouring;

static bool pour(void *context, Statement *row, Error *error)
{
    Pouring *pouring = context;
    for (int column = 0; column < sql_column_count(row); column++) {
        const char *name = sql_column_name(row, column);
        SqlValue value = sql_value(row, column);
        if (value.type == SQL_TEXT && strlen(value.bytes) != value.size)
            return error_set(error, "%s: a text in %s.%s has a NUL byte, and would be cut short",
                             pouring->from.database->path, pouring->table->name, name);
        char parameter[64];
        snprintf(parameter, sizeof parameter, ":%s", name);
        sql_bind_value(pouring->insert, parameter, value);
    }
    Database *database = pouring->to.database;
    if (pouring->to.session)
        sql_bind_integer(pouring->insert, ":session", pouring->to.session);
    return sql_run(database, pouring->insert, NULL, error) &&
           (++pouring->count % UNSETTLED_ROWS != 0 || sql_settle(database, error));
}

/* Rows that a deletion without foreign keys left behind belong to nobody, and stay behind. */
static void append_select(TextBuffer *out, const Table *table, const char *names, bool whole)
{
    text_append_format(out, "SELECT %s FROM %s", names, table->name);
    if (table_belongs_to_session(table))
        text_append(out, whole ? " WHERE session IN (SELECT id FROM saved_session)"
                               : " WHERE session = :session");
    if (table->columns[0].type == COLUMN_SERIAL)
        text_append_format(out, " ORDER BY %s", table->columns[0].name);
}

bool scan_copy(ScanEnd from, ScanEnd to, const Table *table, int64_t *count, Error *error)
{
    TextBuffer names = {0}, marks = {0}, select = {0}, insert = {0};
    for (const Column *column = table->columns; column->name; column++)
        if (column->type != COLUMN_SERIAL || !to.session) {
            text_append_format(&names, "%s%s", names.count ? ", " : "", column->name);
            text_append_format(&marks, "%s:%s", marks.count ? ", " : "", column->name);
        }
    append_select(&select, table, text_of(&names), !from.session);
    text_append_format(&insert, "INSERT INTO %s (%s) VALUES (%s)", table->name, text_of(&names),
                       text_of(&marks));
    Pouring pouring = {from, to, table,
                       .insert = sql_prepare_once(to.database, text_of(&insert), error)};
    bool ok = pouring.insert &&
              scan_rows(from.database, text_of(&select), from.session, pour, &pouring, error) &&
              sql_settle(to.database, error);
    *count = pouring.count;
    sql_free(pouring.insert);
    ARRAY_FREE(names);
    ARRAY_FREE(marks);
    ARRAY_FREE(select);
    ARRAY_FREE(insert);
    return ok;
}
