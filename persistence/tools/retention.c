#include "persistence/tools/retention.h"

#include "persistence/sql.h"

/* Beside the advisory locks of fleet/conditions.h. */
#define FOLDING_LOCK "1396835010"

static const char NEXT_ROWS[] =
    "SELECT id, time < :cutoff AND reason <> 'carried_forward' FROM saved_ledger"
    " WHERE id > :id ORDER BY id LIMIT :limit";

#define SAME(column) \
    " AND (c." column " = old." column " OR c." column " IS NULL AND old." column " IS NULL)"

/* The id of the total that the row `old` belongs in. A rename may have left two. */
#define ITS_TOTAL                                                                                 \
    "(SELECT min(c.id) FROM saved_ledger c WHERE c.reason = 'carried_forward' AND c.id <> old.id" \
    " AND c.session = old.session AND c.kind = old.kind" SAME("item") SAME("player")              \
        SAME("container") ")"

static const char ADD_TO_TOTAL[] =
    "UPDATE saved_ledger AS total SET change = total.change + old.change,"
    "    frame = max(total.frame, old.frame), time = max(total.time, old.time)"
    " FROM saved_ledger AS old WHERE old.id = :id AND total.id = " ITS_TOTAL;
static const char DROP_IF_ADDED[] =
    "DELETE FROM saved_ledger AS old WHERE id = :id AND " ITS_TOTAL " IS NOT NULL";
static const char MAKE_TOTAL[] =
    "UPDATE saved_ledger SET reason = 'carried_forward' WHERE id = :id";

static bool run_on_row(Database *database, const char *sql, int64_t id, Error *error)
{
    Statement *statement = sql_prepare(database, sql, error);
    if (!statement)
        return false;
    sql_bind_integer(statement, ":id", id);
    return sql_run(database, statement, NULL, error);
}

/* The first old row of its sort becomes the total, which so keeps its place in the order. No step
 * waits for an answer. The lock keeps a rename or a rollback from coming between them. */
static bool fold(Database *database, int64_t id, Error *error)
{
    return (sql_dialect(database) == DIALECT_SQLITE ||
            run_on_row(database, "SELECT 1 FROM saved_ledger WHERE id = :id FOR UPDATE", id,
                       error)) &&
           run_on_row(database, ADD_TO_TOTAL, id, error) &&
           run_on_row(database, DROP_IF_ADDED, id, error) &&
           run_on_row(database, MAKE_TOTAL, id, error);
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
    /* Two servers that folded one row would count it twice. The second leaves the pass to the
     * first. */
    const char *take_turn =
        sql_either(database, "SELECT 1", "SELECT pg_try_advisory_xact_lock(" FOLDING_LOCK ", 0)");
    int64_t our_turn = 0;
    bool ok = database_begin_write(database, error) &&
              sql_query(database, take_turn, &our_turn, error) &&
              (!our_turn ||
               (fold_batch(database, cutoff, cursor, error) && database_commit(database, error)));
    database_rollback(database);
    if (!ok || !our_turn)
        *cursor = 0;
    return ok;
}
