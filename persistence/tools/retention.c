#include "persistence/tools/retention.h"

#include "persistence/sql.h"

static const char NEXT_ROWS[] =
    "SELECT id, time < :cutoff AND reason <> 'carried_forward' FROM saved_ledger"
    " WHERE id > :id ORDER BY id LIMIT :limit";

static const char ADD_TO_CARRIED[] =
    "UPDATE saved_ledger AS total SET change = total.change + old.change,"
    "    frame = max(total.frame, old.frame), time = max(total.time, old.time)"
    " FROM saved_ledger AS old WHERE old.id = :id AND total.id = ("
    "    SELECT id FROM saved_ledger c WHERE c.reason = 'carried_forward'"
    "    AND c.session = old.session AND c.kind = old.kind AND c.item IS old.item"
    "    AND c.player IS old.player AND c.container IS old.container)";

static bool run_on_row(Database *database, const char *sql, int64_t id, int64_t *rows, Error *error)
{
    Statement *statement = sql_prepare(database, sql, error);
    if (!statement)
        return false;
    sql_bind_integer(statement, ":id", id);
    return sql_change(database, statement, rows, error);
}

/* The first old row of its sort becomes the total, which so keeps its place in the order. */
static bool fold(Database *database, int64_t id, Error *error)
{
    int64_t rows = 0;
    return run_on_row(database, ADD_TO_CARRIED, id, &rows, error) &&
           run_on_row(database,
                      rows ? "DELETE FROM saved_ledger WHERE id = :id"
                           : "UPDATE saved_ledger SET reason = 'carried_forward' WHERE id = :id",
                      id, &rows, error);
}

static bool fold_batch(Database *database, int64_t cutoff, int64_t *cursor, Error *error)
{
    Statement *select = sql_prepare(database, NEXT_ROWS, error);
    if (!select)
        return false;
    sql_bind_integer(select, ":cutoff", cutoff);
    sql_bind_integer(select, ":id", *cursor);
    sql_bind_integer(select, ":limit", RETENTION_BATCH_ROWS);
    int64_t old[RETENTION_BATCH_ROWS];
    size_t old_count = 0;
    size_t seen = 0;
    for (; sql_next(select); seen++) {
        *cursor = sql_integer(select, 0);
        if (sql_integer(select, 1))
            old[old_count++] = *cursor;
    }
    if (seen < RETENTION_BATCH_ROWS)
        *cursor = 0;
    bool ok = sql_end(database, select, error);
    for (size_t i = 0; ok && i < old_count; i++)
        ok = fold(database, old[i], error);
    return ok;
}

bool retention_step(Database *database, int64_t cutoff, int64_t *cursor, Error *error)
{
    bool ok = database_begin_write(database, error) &&
              fold_batch(database, cutoff, cursor, error) && database_commit(database, error);
    database_rollback(database);
    if (!ok)
        *cursor = 0;
    return ok;
}
