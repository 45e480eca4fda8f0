#include "persistence/fleet/servers.h"

#include "base/memory.h"
#include "persistence/fleet/conditions.h"

enum { MAX_HEIRS = 64 };

/* The statement with whichever of the common parameters it has, or NULL. */
static Statement *prepare(Database *database, const char *sql, const FleetServer *self,
                          Error *error)
{
    Statement *statement = sql_prepare(database, sql, error);
    if (!statement)
        return NULL;
    conditions_bind(statement);
    sql_bind_integer(statement, ":self", self->id);
    sql_bind_text(statement, ":address", self->addresses.address);
    sql_bind_text(statement, ":url", self->addresses.url);
    sql_bind_text(statement, ":key", self->key);
    sql_bind_integer(statement, ":draining", self->draining);
    return statement;
}

static bool run(Database *database, const char *sql, const FleetServer *self, int64_t *value,
                Error *error)
{
    Statement *statement = prepare(database, sql, self, error);
    return statement && sql_run(database, statement, value, error);
}

static bool conclude(Database *database, bool well, Error *error)
{
    well = well && database_commit(database, error);
    database_rollback(database);
    return well;
}

/* The lock keeps nobody out. It only shows in pg_locks whose transaction this is. */
bool servers_sign(Database *database, int64_t self, Error *error)
{
    return run(database,
               "SELECT pg_advisory_xact_lock_shared(" SIGNATURE_LOCKS
               ", CAST(CAST(:self AS bigint) & 2147483647 AS integer))",
               &(FleetServer){.id = self}, NULL, error);
}

bool servers_begin(Database *database, int64_t self, Error *error)
{
    return database_begin_write(database, error) && servers_sign(database, self, error);
}

/* A role may be forbidden to do this. Their transactions then end by their own timeout. A commit
 * that is cut short is never reported as done, so nothing is announced for it. */
static void end_lapsed_transactions(Database *database, int64_t self)
{
    Error ignored;
    int64_t ended = 0;
    if (database_begin_read(database, &ignored))
        run(database,
            "SELECT count(pg_terminate_backend(pid)) FROM pg_locks, fleet_server"
            " WHERE locktype = 'advisory' AND classid = " SIGNATURE_LOCKS " AND objsubid = 2"
            " AND CAST(objid AS bigint) = id & 2147483647 AND id <> :self AND " LAPSED,
            &(FleetServer){.id = self}, &ended, &ignored);
    database_rollback(database);
}

#define DELETE_LAPSED "DELETE FROM fleet_server WHERE id <> :self AND " LAPSED

typedef ARRAY(FleetServer) FleetServers;

static bool delete_lapsed(Database *database, int64_t self, Arena *arena, FleetServers *deleted,
                          Error *error)
{
    Statement *statement = prepare(database, DELETE_LAPSED " RETURNING id, address",
                                   &(FleetServer){.id = self}, error);
    while (statement && sql_next(statement))
        ARRAY_PUSH(*deleted,
                   (FleetServer){.id = sql_integer(statement, 0),
                                 .addresses.address = arena_text(arena, sql_text(statement, 1))});
    return statement && sql_end(database, statement, error);
}

bool servers_remove_lapsed(Database *database, int64_t self, ServerRemoved *removed, Error *error)
{
    end_lapsed_transactions(database, self);
    Arena arena = {0};
    FleetServers deleted = {0};
    bool well = servers_begin(database, self, error) &&
                delete_lapsed(database, self, &arena, &deleted, error);
    well = conclude(database, well, error);
    for (size_t i = 0; well && i < deleted.count; i++)
        removed(deleted.items[i].addresses.address, (uint64_t)deleted.items[i].id);
    ARRAY_FREE(deleted);
    arena_free(&arena);
    return well;
}

static bool check_key(Database *database, const FleetServer *self, Error *error)
{
    Statement *select = prepare(
        database, "SELECT address FROM fleet_server WHERE key <> :key LIMIT 1", self, error);
    if (!select)
        return false;
    bool same = !sql_next(select) ||
                error_set(error,
                          "%s: the server at %s has another key; give every server of a fleet the "
                          "same --key file",
                          database->path, sql_text(select, 0));
    return sql_end(database, select, error) && same;
}

bool servers_enter(Database *database, const FleetServer *self, bool starting, Error *error)
{
    if (starting)
        end_lapsed_transactions(database, self->id);
    bool well =
        servers_begin(database, self->id, error) &&
        run(database, "SELECT pg_advisory_xact_lock(" ENTRY_LOCK ", 0)", self, NULL, error) &&
        (!starting || run(database, DELETE_LAPSED, self, NULL, error)) &&
        check_key(database, self, error) &&
        run(database,
            "INSERT INTO fleet_server (id, address, url, key, draining, heartbeat)"
            " VALUES (:self, :address, :url, :key, :draining <> 0, clock_timestamp())",
            self, NULL, error);
    return conclude(database, well, error);
}

bool servers_beat(Database *database, const FleetServer *self, bool *listed, Error *error)
{
    int64_t found = 0;
    bool well = servers_begin(database, self->id, error) &&
                run(database,
                    "UPDATE fleet_server SET heartbeat = clock_timestamp(),"
                    " draining = :draining <> 0 WHERE id = :self RETURNING 1",
                    self, &found, error);
    *listed = found != 0;
    return conclude(database, well, error);
}

static bool read_census(Database *database, int64_t self, Arena *arena, Census *census,
                        Error *error)
{
    Statement *select = prepare(database,
                                "SELECT address, url, " RECEPTIVE ", " LAPSED
                                " FROM fleet_server WHERE id <> :self ORDER BY id",
                                &(FleetServer){.id = self}, error);
    if (!select)
        return false;
    ServerAddresses heirs[MAX_HEIRS];
    size_t count = 0;
    while (sql_next(select)) {
        if (sql_integer(select, 2) && count < MAX_HEIRS)
            heirs[count++] = (ServerAddresses){arena_text(arena, sql_text(select, 0)),
                                               arena_text(arena, sql_text(select, 1))};
        census->any_lapsed |= sql_integer(select, 3) != 0;
    }
    census->heirs =
        (ServerList){count ? arena_copy(arena, heirs, count, sizeof *heirs) : NULL, count};
    return sql_end(database, select, error);
}

bool servers_count(Database *database, int64_t self, Arena *arena, Census *census, Error *error)
{
    *census = (Census){0};
    bool well =
        database_begin_read(database, error) && read_census(database, self, arena, census, error);
    database_rollback(database);
    return well;
}

bool servers_leave(Database *database, int64_t self, Error *error)
{
    bool well = servers_begin(database, self, error) &&
                run(database, "DELETE FROM fleet_server WHERE id = :self",
                    &(FleetServer){.id = self}, NULL, error);
    return conclude(database, well, error);
}
