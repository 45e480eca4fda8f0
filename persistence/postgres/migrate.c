#include "persistence/postgres/migrate.h"

#include <inttypes.h>

#include "persistence/ownership.h"
#include "persistence/postgres/connection.h"
#include "persistence/schema.h"
#include "persistence/tables/postgres.h"
#include "persistence/tables/tables.h"

/* No part of the game, so no copy of a save includes them. marks.h explains the writers. */
static const char BOOKKEEPING[] =
    "CREATE TABLE springberry_version (version bigint PRIMARY KEY);"
    "CREATE TABLE springberry_writer (run bigint PRIMARY KEY, last_job bigint NOT NULL,"
    "    commits bigint NOT NULL);" OWNERSHIP_SCHEMA;

/* 0 if there is no save. Other programs' tables may stand beside ours. The catalogue is read as a
 * table, since a cached answer could be from before the wait for the lock. */
static bool identify(Database *database, int *version, Error *error)
{
    int64_t found = 0;
    if (!sql_query(database,
                   "SELECT count(*) FROM pg_tables"
                   " WHERE tablename = 'springberry_version' AND schemaname = current_schema()",
                   &found, error) ||
        (found &&
         !sql_query(database, "SELECT max(version) FROM springberry_version", &found, error)))
        return false;
    *version = clamp_int(found, 0, INT32_MAX);
    return *version <= SAVE_VERSION ||
           error_set(error,
                     "%s: saved by a newer Springberry (version %" PRId64
                     ", and this one reads up to %d); upgrade to use it",
                     database->path, found, SAVE_VERSION);
}

static bool run_steps(Database *database, int version, Error *error)
{
    if (version == SAVE_VERSION)
        return true;
    TextBuffer script = {0};
    if (version == 0)
        text_append_format(&script, "%s;%s", BOOKKEEPING, tables_postgres_script(&database->arena));
    else
        tables_append_changes(&script, DIALECT_POSTGRES, version, SAVE_VERSION);
    text_append_format(&script, ";INSERT INTO springberry_version VALUES (%d)", SAVE_VERSION);
    bool ok = sql_script(database, text_of(&script), error);
    ARRAY_FREE(script);
    return ok;
}

/* Whoever gets the lock second finds the work done. */
static bool upgrade(Database *database, Error *error)
{
    Link *link = &((Connection *)database->handle)->link;
    const int answer_ms = link->answer_ms;
    link->answer_ms = 0;
    const char *lock = arena_format(&database->arena,
                                    "SET LOCAL lock_timeout = '10min';"
                                    "SELECT pg_advisory_xact_lock(%d)",
                                    SAVE_APPLICATION_ID);
    int version = 0;
    bool ok = database_begin_write(database, error) && sql_script(database, lock, error) &&
              identify(database, &version, error) && run_steps(database, version, error) &&
              database_commit(database, error);
    database_rollback(database);
    link->answer_ms = answer_ms;
    return ok;
}

bool postgres_migrate(Database *database, const DatabaseOptions *options, Error *error)
{
    int version = 0;
    if (!identify(database, &version, error))
        return false;
    if (version == SAVE_VERSION)
        return true;
    if (database_access_writes(options->access))
        return upgrade(database, error);
    return error_set(error, "%s: %s", database->path,
                     version ? "saved by an older Springberry; start a server on it to upgrade it"
                             : "empty, not a Springberry save");
}
