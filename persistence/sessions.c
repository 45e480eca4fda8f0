#include "persistence/sessions.h"

#include <string.h>

#include "persistence/columns.h"
#include "persistence/records.h"
#include "persistence/tables/tables.h"

/* clang-format off */
const Shape SESSION_SUMMARY_SHAPE = {.size = sizeof(SessionSummary), .fields = FIELDS(
    FIELD(SessionSummary, name, "session", FIELD_TEXT),
    FIELD(SessionSummary, frame, "frame", FIELD_LONG),
    FIELD(SessionSummary, players, "players", FIELD_INT),
    FIELD(SessionSummary, money, "money", FIELD_INT),
    FIELD(SessionSummary, flags, "flags", FIELD_INT),
    FIELD(SessionSummary, berries, "berries", FIELD_INT),
    FIELD(SessionSummary, created, "created", FIELD_TEXT),
    FIELD(SessionSummary, saved, "saved", FIELD_TEXT))};
/* clang-format on */

bool sessions_list(Database *database, Arena *arena, SessionSummaries *list, Error *error)
{
    Statement *select = sql_prepare(
        database,
        "SELECT name AS session, frame,"
        "    (SELECT count(*) FROM saved_player WHERE session = s.id) AS players,"
        "    (SELECT amount FROM saved_money WHERE session = s.id) AS money,"
        "    (SELECT count(*) FROM saved_flag WHERE session = s.id) + (SELECT count(*)"
        "        FROM saved_named WHERE session = s.id AND kind = 'flag') AS flags,"
        "    (SELECT count(*) FROM saved_crystalbfflag WHERE session = s.id) + (SELECT count(*)"
        "        FROM saved_named WHERE session = s.id AND kind = 'berry') AS berries,"
        "    datetime(created, 'unixepoch') AS created, datetime(saved, 'unixepoch') AS saved"
        " FROM saved_session s ORDER BY name",
        error);
    if (!select)
        return false;
    ARRAY(SessionSummary) found = {0};
    while (sql_next(select)) {
        SessionSummary summary = {0};
        columns_read(select, &SESSION_SUMMARY_SHAPE, &summary, arena);
        ARRAY_PUSH(found, summary);
    }
    list->items = arena_copy(arena, found.items, found.count, sizeof(SessionSummary));
    list->count = found.count;
    ARRAY_FREE(found);
    return sql_end(database, select, error);
}

bool sessions_count(Database *database, int64_t *count, Error *error)
{
    return sql_query(database, "SELECT count(*) FROM saved_session", count, error);
}

bool sessions_list_idle(Database *database, int64_t since, Arena *arena, Names *idle, Error *error)
{
    Statement *select = sql_prepare(database,
                                    "SELECT name FROM saved_session WHERE " SESSION_LAST_USED
                                    " <= :since ORDER BY saved DESC",
                                    error);
    if (!select)
        return false;
    sql_bind_integer(select, ":since", since);
    ARRAY(const char *) found = {0};
    while (sql_next(select))
        ARRAY_PUSH(found, arena_text(arena, sql_text(select, 0)));
    *idle = (Names){arena_copy(arena, found.items, found.count, sizeof(char *)), found.count};
    ARRAY_FREE(found);
    return sql_end(database, select, error);
}

static bool read_former_names(Database *database, int64_t id, Arena *arena, SavedSession *session,
                              Error *error)
{
    Statement *select = sql_prepare(
        database,
        "SELECT name, player FROM saved_former_name WHERE session = :session AND player <> ''",
        error);
    if (!select)
        return false;
    sql_bind_integer(select, ":session", id);
    ARRAY(FormerName) found = {0};
    while (sql_next(select))
        ARRAY_PUSH(found, (FormerName){arena_text(arena, sql_text(select, 0)),
                                       arena_text(arena, sql_text(select, 1))});
    session->former_names.items = arena_copy(arena, found.items, found.count, sizeof(FormerName));
    session->former_names.count = found.count;
    ARRAY_FREE(found);
    return sql_end(database, select, error);
}

bool sessions_read_former_names(Database *database, const char *name, Arena *arena,
                                SavedSession *session, Error *error)
{
    int64_t id = 0;
    return sessions_find(database, name, &id, error) &&
           read_former_names(database, id, arena, session, error);
}

static bool read_logins(Database *database, int64_t id, Arena *arena, SavedSession *session,
                        Error *error)
{
    Statement *select = sql_prepare(
        database,
        "SELECT player, token_hash, typed_session, typed_player, creator, locked, kicked"
        " FROM saved_login"
        " WHERE session = :session ORDER BY player",
        error);
    if (!select)
        return false;
    sql_bind_integer(select, ":session", id);
    ARRAY(Login) found = {0};
    while (sql_next(select)) {
        Login login = {.player = arena_text(arena, sql_text(select, 0)),
                       .typed_session = arena_text(arena, sql_text(select, 2)),
                       .typed_player = arena_text(arena, sql_text(select, 3)),
                       .creator = sql_integer(select, 4) != 0,
                       .locked = sql_integer(select, 5) != 0,
                       .kicked = sql_integer(select, 6) != 0};
        /* A hash of the wrong size stays zero: the name is still claimed, and no token fits. */
        size_t size = 0;
        const void *hash = sql_blob(select, 1, &size);
        if (size == TOKEN_HASH_BYTES)
            memcpy(login.token_hash, hash, size);
        ARRAY_PUSH(found, login);
    }
    session->logins.items = arena_copy(arena, found.items, found.count, sizeof(Login));
    session->logins.count = found.count;
    ARRAY_FREE(found);
    return sql_end(database, select, error);
}

bool sessions_find(Database *database, const char *name, int64_t *id, Error *error)
{
    *id = 0;
    Statement *select =
        sql_prepare(database, "SELECT id FROM saved_session WHERE name = :name", error);
    if (!select)
        return false;
    sql_bind_text(select, ":name", name);
    return sql_run(database, select, id, error);
}

bool sessions_read(Database *database, const char *name, Arena *arena, SavedSession *session,
                   Error *error)
{
    *session = (SavedSession){0};
    Statement *select = sql_prepare(database,
                                    "SELECT id, frame, password_hash, " SESSION_LAST_USED
                                    " FROM saved_session WHERE name = :name",
                                    error);
    if (!select)
        return false;
    sql_bind_text(select, ":name", name);
    int64_t id = 0;
    session->exists = sql_next(select);
    if (session->exists) {
        id = sql_integer(select, 0);
        session->frame = sql_integer(select, 1);
        session->password_hash = arena_text(arena, sql_text(select, 2));
        session->last_used = sql_integer(select, 3);
    }
    if (!sql_end(database, select, error))
        return false;
    if (!session->exists)
        return sessions_count(database, &session->others, error);
    return records_read(database, id, arena, &session->records, error) &&
           read_logins(database, id, arena, session, error) &&
           read_former_names(database, id, arena, session, error);
}

/* Creates the session or notes that it was saved, and finds its id. */
static bool touch(Database *database, const char *name, int64_t frame, int64_t time, int64_t *id,
                  Error *error)
{
    Statement *upsert = sql_prepare(
        database,
        "INSERT INTO saved_session (name, frame, created, saved)"
        " VALUES (:name, :frame, :time, :time)"
        " ON CONFLICT (name) DO UPDATE "
        " SET frame = max(saved_session.frame, excluded.frame), saved = :time RETURNING id",
        error);
    if (!upsert)
        return false;
    sql_bind_text(upsert, ":name", name);
    sql_bind_integer(upsert, ":frame", frame);
    sql_bind_integer(upsert, ":time", time);
    return sql_run(database, upsert, id, error);
}

static bool write_ledger(Database *database, int64_t id, const SaveBatch *batch, int64_t time,
                         Error *error)
{
    Statement *insert = table_prepare(database, table_named("saved_ledger"), TABLE_PUT, error);
    if (!insert)
        return false;
    ARRAY_EACH (const LedgerEntry, entry, batch->ledger) {
        sql_bind_integer(insert, ":session", id);
        sql_bind_integer(insert, ":frame", batch->frame);
        sql_bind_integer(insert, ":time", time);
        columns_bind(insert, &LEDGER_ENTRY_SHAPE, entry);
        if (!sql_run(database, insert, NULL, error))
            return false;
    }
    return true;
}

static bool write_changes(Database *database, int64_t id, const SaveBatch *batch, int64_t time,
                          Error *error)
{
    ARRAY_EACH (const SaveRecord, record, batch->records)
        if (!record_write(database, id, record, error))
            return false;
    return write_ledger(database, id, batch, time, error);
}

bool sessions_write_batch(Database *database, const char *name, const SaveBatch *batch,
                          int64_t time, Error *error)
{
    int64_t id = 0;
    return touch(database, name, batch->frame, time, &id, error) &&
           write_changes(database, id, batch, time, error);
}

bool sessions_write_batch_by_id(Database *database, int64_t id, const SaveBatch *batch,
                                int64_t time, Error *error)
{
    Statement *update = sql_prepare(
        database,
        "UPDATE saved_session SET frame = max(frame, :frame), saved = :time WHERE id = :id", error);
    if (!update)
        return false;
    sql_bind_integer(update, ":id", id);
    sql_bind_integer(update, ":frame", batch->frame);
    sql_bind_integer(update, ":time", time);
    return sql_run(database, update, NULL, error) &&
           write_changes(database, id, batch, time, error);
}

bool sessions_write_login(Database *database, const char *name, const Login *login, int64_t time,
                          Error *error)
{
    int64_t id = 0;
    if (!touch(database, name, 0, time, &id, error))
        return false;
    Statement *upsert = table_prepare(database, table_named("saved_login"), TABLE_PUT, error);
    if (!upsert)
        return false;
    sql_bind_integer(upsert, ":session", id);
    sql_bind_text(upsert, ":player", login->player);
    sql_bind_text(upsert, ":typed_session", login->typed_session);
    sql_bind_text(upsert, ":typed_player", login->typed_player);
    sql_bind_integer(upsert, ":creator", login->creator);
    sql_bind_integer(upsert, ":locked", login->locked);
    sql_bind_integer(upsert, ":kicked", login->kicked);
    sql_bind_blob(upsert, ":token_hash", login->token_hash, TOKEN_HASH_BYTES);
    return sql_run(database, upsert, NULL, error);
}
