#include "persistence/tools/transfer.h"

#include <string.h>

#include "persistence/columns.h"
#include "persistence/records.h"

#define ROWS(member, row_shape) \
    FIELD(WholeSession, member, #member, FIELD_STRUCT, .shape = &(row_shape), .list = true)

/* clang-format off */
const Shape LOGIN_ROW_SHAPE = {.size = sizeof(LoginRow), .fields = FIELDS(
    FIELD(LoginRow, player, "player", FIELD_TEXT),
    FIELD(LoginRow, token_hash, "token_hash", FIELD_TEXT),
    FIELD(LoginRow, typed_session, "typed_session", FIELD_TEXT),
    FIELD(LoginRow, typed_player, "typed_player", FIELD_TEXT),
    FIELD(LoginRow, creator, "creator", FIELD_BOOL, .optional = true),
    FIELD(LoginRow, locked, "locked", FIELD_BOOL, .optional = true),
    FIELD(LoginRow, kicked, "kicked", FIELD_BOOL, .optional = true))};

const Shape FORMER_NAME_SHAPE = {.size = sizeof(FormerName), .fields = FIELDS(
    FIELD(FormerName, name, "name", FIELD_TEXT),
    FIELD(FormerName, player, "player", FIELD_TEXT))};

#define BAN_FIELDS FIELDS( \
    FIELD(BanRow, player, "player", FIELD_TEXT), \
    FIELD(BanRow, reason, "reason", FIELD_TEXT), \
    FIELD(BanRow, time, "time", FIELD_LONG), \
    FIELD(BanRow, until, "until", FIELD_LONG, .optional = true))

const Shape BAN_ROW_SHAPE = {.size = sizeof(BanRow), .fields = BAN_FIELDS};
const Shape MUTE_ROW_SHAPE = {.size = sizeof(BanRow), .fields = BAN_FIELDS};

const Shape WHOLE_SESSION_SHAPE = {.size = sizeof(WholeSession), .fields = FIELDS(
    FIELD(WholeSession, name, "name", FIELD_TEXT),
    FIELD(WholeSession, frame, "frame", FIELD_LONG),
    FIELD(WholeSession, created, "created", FIELD_LONG),
    FIELD(WholeSession, saved, "saved", FIELD_LONG),
    FIELD(WholeSession, password_hash, "password_hash", FIELD_TEXT),
    ROWS(logins, LOGIN_ROW_SHAPE),
    FIELD(WholeSession, former_names, "former_names", FIELD_STRUCT, .shape = &FORMER_NAME_SHAPE,
          .list = true, .optional = true),
    ROWS(bans, BAN_ROW_SHAPE),
    FIELD(WholeSession, mutes, "mutes", FIELD_STRUCT, .shape = &MUTE_ROW_SHAPE, .list = true,
          .optional = true),
    ROWS(records, SAVE_RECORD_SHAPE))};
/* clang-format on */

static const char SELECT_SESSION[] = "SELECT * FROM saved_session WHERE name = :name";
static const char INSERT_SESSION[] =
    "INSERT INTO saved_session (name, frame, created, saved, password_hash)"
    " VALUES (:name, :frame, :created, :saved, :password_hash) RETURNING id";

#define SELECT_BANS(mute)                                                   \
    "SELECT player, reason, time, until FROM saved_ban WHERE mute = " #mute \
    " AND session = (SELECT name FROM saved_session WHERE id = :session) ORDER BY player"
#define INSERT_BAN(mute)                                                                   \
    "INSERT INTO saved_ban (session, player, address, reason, time, until, mute)"          \
    " SELECT name, :player, '', :reason, :time, :until, " #mute                            \
    " FROM saved_session WHERE id = :session ON CONFLICT (session, player, address, mute)" \
    " DO UPDATE SET reason = excluded.reason, time = excluded.time, until = excluded.until"

#define SELECT_LOGINS(hex)                                                                       \
    "SELECT player, " hex " AS token_hash, typed_session, typed_player, creator, locked, kicked" \
    " FROM saved_login WHERE session = :session ORDER BY player"
static const char INSERT_LOGIN[] =
    "INSERT INTO saved_login (session, player, token_hash, typed_session, typed_player,"
    " creator, locked, kicked)"
    " VALUES (:session, :player, :hash_bytes, :typed_session, :typed_player,"
    " :creator, :locked, :kicked)";

static const char SELECT_FORMER_NAMES[] =
    "SELECT name, nullif(player, '') AS player"
    " FROM saved_former_name f WHERE session = :session ORDER BY f.player, name";
/* A former name of the session stays behind if one here answers to it. */
static const char INSERT_FORMER_NAME[] =
    "INSERT INTO saved_former_name (session, player, name)"
    " SELECT :session, coalesce(:player, ''), :name WHERE :player IS NOT NULL OR :name NOT IN ("
    "     SELECT name FROM saved_session UNION ALL SELECT name FROM saved_former_name"
    "     WHERE player = '' AND session IN (SELECT id FROM saved_session))";

/* `list` points at a LIST of `shape`. */
static bool read_rows(Database *database, const char *sql, int64_t id, const Shape *shape,
                      Arena *arena, void *list, Error *error)
{
    Statement *select = sql_prepare(database, sql, error);
    if (!select)
        return false;
    sql_bind_integer(select, ":session", id);
    ARRAY(char) bytes = {0};
    AnyList rows = {0};
    for (; sql_next(select); rows.count++) {
        ARRAY_RESERVE(bytes, (rows.count + 1) * shape->size);
        columns_read(select, shape, bytes.items + rows.count * shape->size, arena);
    }
    rows.items = arena_copy(arena, bytes.items, rows.count, shape->size);
    memcpy(list, &rows, sizeof rows);
    ARRAY_FREE(bytes);
    return sql_end(database, select, error);
}

static bool write_rows(Database *database, const char *sql, int64_t id, const Shape *shape,
                       const void *list, Error *error)
{
    AnyList rows;
    memcpy(&rows, list, sizeof rows);
    Statement *insert = sql_prepare(database, sql, error);
    bool ok = insert != NULL;
    for (size_t i = 0; ok && i < rows.count; i++) {
        sql_bind_integer(insert, ":session", id);
        columns_bind(insert, shape, (const char *)rows.items + i * shape->size);
        ok = sql_run(database, insert, NULL, error);
    }
    return ok;
}

static bool read_heading(Database *database, const char *name, Arena *arena, WholeSession *session,
                         Error *error)
{
    Statement *select = sql_prepare(database, SELECT_SESSION, error);
    if (!select)
        return false;
    sql_bind_text(select, ":name", name);
    if (sql_next(select))
        columns_read(select, &WHOLE_SESSION_SHAPE, session, arena);
    return sql_end(database, select, error);
}

bool transfer_read(Database *database, const char *name, Arena *arena, WholeSession *session,
                   Error *error)
{
    *session = (WholeSession){0};
    int64_t id = 0;
    if (!sessions_find(database, name, &id, error))
        return false;
    if (!id)
        return error_set(error, "%s: no session is called \"%s\"; `save list` names them",
                         database->path, name);
    const char *logins = sql_either(database, SELECT_LOGINS("lower(hex(token_hash))"),
                                    SELECT_LOGINS("encode(token_hash, 'hex')"));
    session->ledger = (Ledger){database, id};
    return read_heading(database, name, arena, session, error) &&
           read_rows(database, logins, id, &LOGIN_ROW_SHAPE, arena, &session->logins, error) &&
           read_rows(database, SELECT_FORMER_NAMES, id, &FORMER_NAME_SHAPE, arena,
                     &session->former_names, error) &&
           read_rows(database, SELECT_BANS(0), id, &BAN_ROW_SHAPE, arena, &session->bans, error) &&
           read_rows(database, SELECT_BANS(1), id, &MUTE_ROW_SHAPE, arena, &session->mutes,
                     error) &&
           records_read(database, id, arena, &session->records, error);
}

/* What is not a token's hash stays NULL, which the table refuses. */
static bool write_logins(Database *database, int64_t id, const WholeSession *session, Error *error)
{
    Statement *insert = sql_prepare(database, INSERT_LOGIN, error);
    bool ok = insert != NULL;
    for (size_t row = 0; ok && row < session->logins.count; row++) {
        const LoginRow *login = &session->logins.items[row];
        const char *hex = login->token_hash;
        uint8_t hash[TOKEN_HASH_BYTES];
        if (token_hash_is_valid(hex)) {
            for (size_t i = 0; i < sizeof hash; i++)
                hash[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
            sql_bind_blob(insert, ":hash_bytes", hash, sizeof hash);
        }
        sql_bind_integer(insert, ":session", id);
        columns_bind(insert, &LOGIN_ROW_SHAPE, login);
        ok = sql_run(database, insert, NULL, error);
    }
    return ok;
}

bool token_hash_is_valid(const char *hex)
{
    size_t digits = (size_t)2 * TOKEN_HASH_BYTES;
    return hex && strspn(hex, "0123456789abcdefABCDEF") == digits && !hex[digits];
}

static bool append_row(void *ledger, const LedgerRow *row, Error *error)
{
    return ledger_append(*(Ledger *)ledger, row, error);
}

bool transfer_write(Database *database, const WholeSession *session, Error *error)
{
    int64_t id = 0;
    if (!sessions_find(database, session->name, &id, error))
        return false;
    if (id)
        return error_set(error, "%s: the session \"%s\" already exists; choose another --session",
                         database->path, session->name);
    Statement *insert = sql_prepare(database, INSERT_SESSION, error);
    if (!insert)
        return false;
    columns_bind(insert, &WHOLE_SESSION_SHAPE, session);
    bool ok = sql_run(database, insert, &id, error);
    for (size_t i = 0; ok && i < session->records.count; i++)
        ok = record_write(database, id, &session->records.items[i], error);
    return ok && write_logins(database, id, session, error) &&
           write_rows(database, INSERT_FORMER_NAME, id, &FORMER_NAME_SHAPE, &session->former_names,
                      error) &&
           write_rows(database, INSERT_BAN(0), id, &BAN_ROW_SHAPE, &session->bans, error) &&
           write_rows(database, INSERT_BAN(1), id, &MUTE_ROW_SHAPE, &session->mutes, error) &&
           ledger_each(session->ledger, append_row, &(Ledger){database, id}, error);
}

bool transfer_copy(Database *from, const char *name, Database *to, Error *error)
{
    Arena arena = {0};
    WholeSession session;
    bool ok =
        transfer_read(from, name, &arena, &session, error) && transfer_write(to, &session, error);
    arena_free(&arena);
    return ok;
}
