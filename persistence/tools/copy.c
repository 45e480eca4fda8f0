#include "persistence/tools/copy.h"

#include "persistence/fleet/conditions.h"
#include "persistence/tools/scan.h"

#define TO_COPY_LIVE "stop it first, or take a `save backup` and copy that"

static bool is_postgres(const Database *database)
{
    return sql_dialect(database) == DIALECT_POSTGRES;
}

static bool check_no_fleet(Database *database, const char *remedy, Error *error)
{
    if (!is_postgres(database))
        return true;
    Statement *select =
        sql_prepare(database, "SELECT address FROM fleet_server WHERE NOT " LAPSED, error);
    if (!select)
        return false;
    conditions_bind(select);
    bool idle = !sql_next(select) || error_set(error, "%s: the server at %s is using it; %s",
                                               database->path, sql_text(select, 0), remedy);
    return sql_end(database, select, error) && idle;
}

/* The lock keeps servers from starting, and other tools from writing, until the commit. */
static bool begin_alone(Database *to, Error *error)
{
    return check_no_fleet(to, "stop it first", error) && database_begin_write(to, error) &&
           (!is_postgres(to) ||
            sql_script(to, "LOCK fleet_server, saved_session IN EXCLUSIVE MODE", error)) &&
           check_no_fleet(to, "stop it first", error);
}

/* A server that has only been started leaves its world's names for slots, which are no progress. */
static bool check_empty(Database *to, Error *error)
{
    int64_t rows = 0;
    return sql_query(to,
                     "SELECT (SELECT count(*) FROM saved_session)"
                     " + (SELECT count(*) FROM saved_ban)",
                     &rows, error) &&
           (rows == 0 ||
            error_set(error,
                      "%s: it already holds sessions or bans; copy into a new database, or add "
                      "single sessions with `save import`",
                      to->path));
}

/* SQLite goes on from the highest id by itself. */
static bool continue_numbering(Database *to, const Table *table, Arena *arena, Error *error)
{
    const Column *id = &table->columns[0];
    return !is_postgres(to) || id->type != COLUMN_SERIAL ||
           sql_script(to,
                      arena_format(arena,
                                   "SELECT setval(pg_get_serial_sequence('%s', '%s'), max(%s))"
                                   " FROM %s",
                                   table->name, id->name, id->name, table->name),
                      error);
}

static bool copy_table(Database *from, Database *to, const Table *table, CopyCounts *counts,
                       Error *error)
{
    Arena arena = {0};
    int64_t rows = 0;
    bool ok =
        sql_script(to, arena_format(&arena, "DELETE FROM %s", table->name), error) &&
        scan_copy((ScanEnd){.database = from}, (ScanEnd){.database = to}, table, &rows, error) &&
        continue_numbering(to, table, &arena, error);
    arena_free(&arena);
    counts->rows += rows;
    if (table == table_named("saved_session"))
        counts->sessions = rows;
    return ok;
}

bool copy_rows(Database *from, Database *to, CopyCounts *counts, Error *error)
{
    *counts = (CopyCounts){0};
    bool ok = begin_alone(to, error) && check_empty(to, error) && database_begin_read(from, error);
    for (size_t i = 0; ok && i < TABLE_COUNT; i++)
        ok = TABLES[i].postgres_only || copy_table(from, to, &TABLES[i], counts, error);
    database_rollback(from);
    ok = ok && database_commit(to, error);
    database_rollback(to);
    return ok;
}

/* A file's lock lasts until it is closed. */
static bool check_unserved(Database *from, Error *error)
{
    if (is_postgres(from))
        return check_no_fleet(from, TO_COPY_LIVE, error);
    Error cause;
    return lock_file(&from->lock, from->resolved, from->path, &cause) ||
           error_set(error, "%s; " TO_COPY_LIVE, cause.message);
}

bool copy_save(const char *from, const char *to, CopyCounts *counts, Error *error)
{
    if (text_equal(from, to))
        return error_set(error, "FROM and TO are the same save");
    /* Owning a PostgreSQL database would bring a server's short timeouts. */
    DatabaseOptions target = {to, .access = database_is_url(to) ? DATABASE_SHARE : DATABASE_OWN};
    Database *source = database_open(&(DatabaseOptions){.path = from}, error);
    Database *copy = source && check_unserved(source, error) ? database_open(&target, error) : NULL;
    bool ok = copy && copy_rows(source, copy, counts, error);
    database_close(copy);
    database_close(source);
    return ok;
}
