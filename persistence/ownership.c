#include "persistence/ownership.h"

#include <inttypes.h>

#include "base/text.h"
#include "persistence/fleet/conditions.h"
#include "protocol/names/names.h"

/* One session, as one server or tool asks for it. */
typedef struct Bid {
    Database *database;
    const char *session;
    char *folded;
    int64_t self, held;
} Bid;

static Statement *prepare(const Bid *bid, const char *sql, Error *error)
{
    Statement *statement = sql_prepare(bid->database, sql, error);
    if (!statement)
        return NULL;
    conditions_bind(statement);
    sql_bind_text(statement, ":session", bid->session);
    sql_bind_text(statement, ":folded", bid->folded);
    sql_bind_integer(statement, ":self", bid->self);
    sql_bind_integer(statement, ":held", bid->held);
    return statement;
}

static bool run(const Bid *bid, const char *sql, int64_t *value, Error *error)
{
    Statement *statement = prepare(bid, sql, error);
    return statement && sql_run(bid->database, statement, value, error);
}

#define OTHER_OWNER                                                                            \
    " FROM fleet_owner JOIN fleet_server ON id = server WHERE folded = :folded AND server <> " \
    ":self"

/* Sets `why` only if another server owns the session. An owner with this server's own address is
 * its earlier run, and to send players there would be to send them in a circle. */
static bool find_owner(const Bid *bid, Arena *arena, Taking *taking, Error *error)
{
    Statement *select = prepare(
        bid,
        "SELECT address, url, " RECEPTIVE
        " AND address NOT IN (SELECT address FROM fleet_server WHERE id = :self)" OTHER_OWNER,
        error);
    if (!select)
        return false;
    if (sql_next(select)) {
        const char *address = arena_text(arena, sql_text(select, 0));
        taking->why = arena_format(arena, "the server at %s is hosting it", address);
        if (sql_integer(select, 2))
            taking->owner = (ServerAddresses){address, arena_text(arena, sql_text(select, 1))};
    }
    return sql_end(bid->database, select, error);
}

bool ownership_find(Database *database, const char *session, int64_t self, Arena *arena,
                    const char **address, Error *error)
{
    Bid bid = {database, session, name_fold(session), .self = self};
    Statement *select = prepare(&bid, "SELECT address" OTHER_OWNER, error);
    *address = select && sql_next(select) ? arena_text(arena, sql_text(select, 0)) : NULL;
    bool well = select && sql_end(database, select, error);
    free(bid.folded);
    return well;
}

/* Servers remove those that have lapsed, but a tool may find none running. */
static bool remove_lapsed_owner(const Bid *bid, Error *error)
{
    return run(bid,
               "DELETE FROM fleet_server WHERE " LAPSED
               " AND id = (SELECT server FROM fleet_owner WHERE folded = :folded)",
               NULL, error);
}

bool ownership_borrow(Database *database, const char *session, int64_t self, bool *refused,
                      Error *error)
{
    if (refused)
        *refused = false;
    if (sql_dialect(database) != DIALECT_POSTGRES)
        return true;
    Bid bid = {database, session, name_fold(session), .self = self};
    Arena arena = {0};
    Taking found = {0};
    bool well = run(&bid, "SELECT pg_advisory_xact_lock(" SESSION_LOCKS ", hashtext(:folded))",
                    NULL, error) &&
                (self != NO_SERVER || remove_lapsed_owner(&bid, error)) &&
                find_owner(&bid, &arena, &found, error);
    if (well && found.why) {
        well = error_set(error, "%s; run `springberry admin` there, or close the session first",
                         found.why);
        if (refused)
            *refused = true;
    }
    arena_free(&arena);
    free(bid.folded);
    return well;
}

static bool take(const Bid *bid, Arena *arena, Taking *taking, Error *error)
{
    int64_t locked = 0;
    if (!run(bid, "SELECT pg_try_advisory_xact_lock(" SESSION_LOCKS ", hashtext(:folded))", &locked,
             error) ||
        !find_owner(bid, arena, taking, error))
        return false;
    if (taking->why)
        return true;
    taking->why = locked ? "this server has no lease just now" : "it is being changed; try again";
    return !locked ||
           run(bid,
               "INSERT INTO fleet_owner AS o (folded, session, server)"
               " SELECT :folded, :session, id FROM fleet_server WHERE id = :self"
               " ON CONFLICT (folded) DO UPDATE SET session = excluded.session,"
               "    epoch = CASE WHEN o.epoch = :held THEN o.epoch ELSE excluded.epoch END"
               " WHERE o.server = excluded.server RETURNING epoch",
               &taking->epoch, error);
}

bool ownership_take(Database *database, const char *session, int64_t self, int64_t held,
                    Arena *arena, Taking *taking, Error *error)
{
    *taking = (Taking){0};
    Bid bid = {database, session, name_fold(session), self, held};
    bool well = take(&bid, arena, taking, error);
    free(bid.folded);
    return well;
}

/* No two takings share an epoch, so it alone names the session and its owner. */
bool ownership_check(Database *database, Epochs *epochs, Error *error)
{
    if (epochs->count == 0)
        return true;
    Statement *select = sql_prepare(database,
                                    "SELECT epoch FROM fleet_owner"
                                    " WHERE epoch = ANY (CAST(CAST(:epochs AS text) AS bigint[]))"
                                    " ORDER BY epoch FOR KEY SHARE",
                                    error);
    if (!select)
        return false;
    TextBuffer list = {0};
    for (size_t i = 0; i < epochs->count; i++)
        text_append_format(&list, "%c%" PRId64, i ? ',' : '{', epochs->items[i]);
    text_append(&list, "}");
    sql_bind_text(select, ":epochs", text_of(&list));
    epochs->count = 0;
    while (sql_next(select))
        ARRAY_PUSH(*epochs, sql_integer(select, 0));
    bool well = sql_end(database, select, error);
    ARRAY_FREE(list);
    return well;
}

bool ownership_release(Database *database, int64_t epoch, Error *error)
{
    return run(&(Bid){database, .held = epoch}, "DELETE FROM fleet_owner WHERE epoch = :held", NULL,
               error);
}
