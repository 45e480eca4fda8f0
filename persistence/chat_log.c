#include "persistence/chat_log.h"

#include <time.h>

#include "persistence/sql.h"

enum { BATCH_PAUSE_MS = 20, PASS_PAUSE_MS = 60 * 1000 };

#define OLD_LINES "SELECT id FROM saved_chat WHERE until <= :now ORDER BY until LIMIT :limit"

static Statement *prepare(Database *database, const char *sql, Error *error)
{
    Statement *statement = sql_prepare(database, sql, error);
    if (statement) {
        sql_bind_integer(statement, ":now", time(NULL));
        sql_bind_integer(statement, ":limit", CHAT_BATCH_ROWS);
    }
    return statement;
}

static bool count_batch(Database *database, int64_t *lines, Error *error)
{
    bool ok = database_begin_read(database, error);
    Statement *count =
        ok ? prepare(database, "SELECT count(*) FROM (" OLD_LINES ") AS batch", error) : NULL;
    ok = count && sql_run(database, count, lines, error);
    database_rollback(database);
    return ok;
}

static bool delete_batch(Database *database, Error *error)
{
    bool ok = database_begin_write(database, error);
    Statement *removal =
        ok ? prepare(database, "DELETE FROM saved_chat WHERE id IN (" OLD_LINES ")", error) : NULL;
    ok = removal && sql_run(database, removal, NULL, error) && database_commit(database, error);
    database_rollback(database);
    return ok;
}

/* It looks first, so that a save without old lines is never locked or written. */
void chat_prune_if_due(ChatPruner *pruner, Database *database, uint64_t now_ns, const Log *log)
{
    if (now_ns < pruner->next_ns)
        return;
    Error error;
    int64_t lines = 0;
    bool ok =
        count_batch(database, &lines, &error) && (lines == 0 || delete_batch(database, &error));
    if (!ok && log)
        log_write(log, LOG_WARNING, "cannot shorten the chat log: %s", error.message);
    uint64_t pause_ms = ok && lines == CHAT_BATCH_ROWS ? BATCH_PAUSE_MS : PASS_PAUSE_MS;
    pruner->next_ns = now_ns + pause_ms * 1000000;
}
