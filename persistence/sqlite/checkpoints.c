#include "persistence/sqlite/checkpoints.h"

#include "persistence/sqlite/driver.h"

static void report(const Checkpoints *checkpoints, int result)
{
    const char *path = checkpoints->database->path;
    if (checkpoints->failing)
        log_write(checkpoints->log, LOG_WARNING,
                  "%s: cannot copy its write-ahead log into it: %s; nothing is lost, but that log "
                  "grows until this works",
                  path, sqlite3_errstr(result));
    else
        log_write(checkpoints->log, LOG_INFO, "%s: copying its write-ahead log works again", path);
}

/* An error returned from here would make a commit that has succeeded seem to fail. */
static int after_commit(void *context, sqlite3 *handle, const char *name, int pages)
{
    Checkpoints *checkpoints = context;
    if (pages < PAGES_BETWEEN_CHECKPOINTS)
        return SQLITE_OK;
    int result = sqlite3_wal_checkpoint(handle, name);
    if (result != SQLITE_BUSY && checkpoints->failing != (result != SQLITE_OK)) {
        checkpoints->failing = !checkpoints->failing;
        if (checkpoints->log)
            report(checkpoints, result);
    }
    return SQLITE_OK;
}

void checkpoints_start(Checkpoints *checkpoints, Database *database, const Log *log)
{
    *checkpoints = (Checkpoints){.database = database, .log = log};
    sqlite3_wal_hook(database->handle, after_commit, checkpoints);
}
