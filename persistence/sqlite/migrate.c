#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "persistence/database.h"
#include "persistence/schema.h"
#include "persistence/sqlite/driver.h"
#include "persistence/tables/tables.h"

bool schema_identify(Database *database, const Schema *schema, size_t *version, Error *error)
{
    int64_t application = 0;
    int64_t found = 0;
    int64_t objects = 0;
    if (!sql_query(database, "PRAGMA application_id", &application, error) ||
        !sql_query(database, "PRAGMA user_version", &found, error) ||
        !sql_query(database, "SELECT count(*) FROM sqlite_schema", &objects, error))
        return false;
    bool blank = application == 0 && found == 0 && objects == 0;
    if (!blank && (application != SAVE_APPLICATION_ID || found < 1))
        return error_set(error, "%s: not a Springberry save, but another program's database",
                         database->path);
    if (found > (int64_t)schema->count)
        return error_set(error,
                         "%s: saved by a newer Springberry (version %" PRId64
                         ", and this one reads up to %zu); upgrade to use it",
                         database->path, found, schema->count);
    *version = (size_t)found;
    return true;
}

/* Finishes the deletions of sessions that were made without foreign keys. */
static bool remove_orphans(Database *database, Error *error)
{
    Statement *select = sql_prepare(
        database,
        "SELECT printf('DELETE FROM \"%w\" WHERE \"%w\" NOT IN (SELECT id FROM saved_session);',"
        "    t.name, k.\"from\")"
        " FROM sqlite_schema t, pragma_foreign_key_list(t.name) k"
        " WHERE t.name GLOB 'saved_*' AND k.\"table\" = 'saved_session'",
        error);
    if (!select)
        return false;
    TextBuffer script = {0};
    while (sql_next(select))
        text_append(&script, sql_text(select, 0));
    bool ok = sql_end(database, select, error) && sql_script(database, text_of(&script), error);
    ARRAY_FREE(script);
    return ok;
}

static bool run_step(Database *database, const Schema *schema, size_t version, Error *error)
{
    TextBuffer script = {0};
    if (version > 0)
        tables_append_changes(&script, DIALECT_SQLITE, (int)version, (int)version + 1);
    text_append(&script, schema->steps[version]);
    bool ok = sql_script(database, text_of(&script), error);
    ARRAY_FREE(script);
    return ok;
}

static bool run_steps(Database *database, const Schema *schema, size_t version, Error *error)
{
    for (; version < schema->count; version++)
        if (!run_step(database, schema, version, error))
            return error_set(error, "%s: cannot upgrade to version %zu, so nothing was changed: %s",
                             database->path, version + 1, sqlite3_errmsg(database->handle));
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %zu",
             SAVE_APPLICATION_ID, version);
    return sql_script(database, stamp, error);
}

static bool check_references(Database *database, Error *error)
{
    int64_t orphans = 0;
    return sql_query(database, "SELECT count(*) FROM pragma_foreign_key_check", &orphans, error) &&
           (orphans == 0 || error_set(error,
                                      "%s: cannot upgrade, so nothing was changed: %" PRId64
                                      " rows would refer to rows that are missing",
                                      database->path, orphans));
}

/* With foreign keys on, a step that rebuilt a table would delete every row that refers to it. They
 * cannot be switched within a transaction, so a step could not see to that itself. */
bool schema_migrate(Database *database, const Schema *schema, Error *error)
{
    size_t version = 0;
    if (!schema_identify(database, schema, &version, error))
        return false;
    if (version == schema->count)
        return true;
    bool ok = sql_script(database, "PRAGMA foreign_keys = OFF", error) &&
              database_begin_write(database, error) && remove_orphans(database, error) &&
              run_steps(database, schema, version, error) && check_references(database, error) &&
              database_commit(database, error);
    database_rollback(database);
    return ok && sql_script(database, "PRAGMA foreign_keys = ON", error);
}
