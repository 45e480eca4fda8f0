#include "persistence/access.h"

#include <string.h>
#include <time.h>

#include "base/text.h"
#include "persistence/columns.h"
#include "persistence/spellings.h"

/* clang-format off */
const Shape BAN_SHAPE = {.size = sizeof(Ban), .fields = FIELDS(
    FIELD(Ban, session, "session", FIELD_TEXT),
    FIELD(Ban, player, "player", FIELD_TEXT),
    FIELD(Ban, address, "address", FIELD_TEXT),
    FIELD(Ban, reason, "reason", FIELD_TEXT),
    FIELD(Ban, time, "time", FIELD_LONG),
    FIELD(Ban, until, "until", FIELD_LONG),
    FIELD(Ban, mute, "mute", FIELD_BOOL))};
/* clang-format on */

bool ban_reason_is_valid(const char *reason)
{
    return !reason || (strlen(reason) <= MAX_BAN_REASON_BYTES && text_is_printable(reason));
}

#define SELECT_BANS                                                             \
    "SELECT nullif(session, '') AS session, nullif(player, '') AS player,"      \
    " nullif(address, '') AS address, reason, time, until, mute FROM saved_ban" \
    " WHERE (until = 0 OR until > :now)"
#define OLDEST_FIRST " ORDER BY time, saved_ban.session, saved_ban.player, saved_ban.address, mute"

bool bans_read(Database *database, const char *session, Arena *arena, BanList *bans, Error *error)
{
    const char *sql = session ? SELECT_BANS " AND saved_ban.session = :session" OLDEST_FIRST
                              : SELECT_BANS OLDEST_FIRST;
    Statement *select = sql_prepare(database, sql, error);
    if (!select)
        return false;
    sql_bind_text(select, ":session", session);
    sql_bind_integer(select, ":now", time(NULL));
    ARRAY(Ban) found = {0};
    while (sql_next(select)) {
        Ban ban = {0};
        columns_read(select, &BAN_SHAPE, &ban, arena);
        ARRAY_PUSH(found, ban);
    }
    *bans = (BanList){arena_copy(arena, found.items, found.count, sizeof(Ban)), found.count};
    ARRAY_FREE(found);
    return sql_end(database, select, error);
}

static const char *const STATEMENTS[] = {
    [ACCESS_BAN] =
        "INSERT INTO saved_ban (session, player, address, reason, time, until, mute)"
        " VALUES (:session, :player, :address, nullif(:reason, ''), :time, :until, :mute)"
        " ON CONFLICT (session, player, address, mute) DO UPDATE"
        " SET reason = excluded.reason, time = excluded.time, until = excluded.until",
    [ACCESS_UNBAN] = "DELETE FROM saved_ban WHERE session = :session AND player = :player"
                     " AND address = :address AND mute = :mute",
    [ACCESS_LOG_CHAT] = "INSERT INTO saved_chat (session, player, text, time, until)"
                        " SELECT id, :player, :reason, :time, :until FROM saved_session"
                        " WHERE name = :session",
    [ACCESS_RESET_LOGIN] = "DELETE FROM saved_login WHERE player = :player"
                           " AND session = (SELECT id FROM saved_session WHERE name = :session)",
    [ACCESS_SET_PASSWORD] = "UPDATE saved_session SET password_hash = nullif(:hash, '')"
                            " WHERE name = :session",
    [ACCESS_NOTE_VISIT] = "UPDATE saved_session SET visited = :time WHERE name = :session",
    [ACCESS_CREATE_SESSION] =
        "INSERT INTO saved_session (name, frame, created, saved, password_hash)"
        " VALUES (:session, 0, :time, :time, nullif(:hash, ''))",
};

static void bind_or_empty(Statement *statement, const char *name, const char *text)
{
    sql_bind_text(statement, name, text ? text : "");
}

static bool write_exactly(Database *database, const AccessChange *change, int64_t time,
                          bool *applied, Error *error)
{
    Statement *statement = sql_prepare(database, STATEMENTS[change->type], error);
    if (!statement)
        return false;
    bind_or_empty(statement, ":session", change->subject.session);
    bind_or_empty(statement, ":player", change->subject.player);
    bind_or_empty(statement, ":address", change->subject.address);
    bind_or_empty(statement, ":reason", change->subject.reason);
    bind_or_empty(statement, ":hash", change->password_hash);
    sql_bind_integer(statement, ":time", time);
    sql_bind_integer(statement, ":until", change->subject.until);
    sql_bind_integer(statement, ":mute", change->subject.mute);
    if (change->type == ACCESS_LOG_CHAT) /* counting its row would cost a round trip a line */
        return sql_run(database, statement, NULL, error);
    int64_t rows = 0;
    if (!sql_change(database, statement, &rows, error))
        return false;
    *applied |= rows > 0;
    return true;
}

static bool lift_every_spelling(Database *database, const Ban *subject, Arena *arena, bool *applied,
                                Error *error)
{
    BanList bans;
    if (!bans_read(database, subject->session, arena, &bans, error))
        return false;
    ARRAY_EACH (const Ban, ban, bans)
        if (ban->mute == subject->mute && names_match(ban->player, subject->player) &&
            !write_exactly(database, &(AccessChange){ACCESS_UNBAN, .subject = *ban}, 0, applied,
                           error))
            return false;
    return true;
}

static bool create_unless_twin(Database *database, const AccessChange *change, int64_t time,
                               Arena *arena, bool *applied, Error *error)
{
    NameChoice twin;
    return spellings_find_session(database, change->subject.session, arena, &twin, error) &&
           (twin.name || write_exactly(database, change, time, applied, error));
}

static bool forget_ended_bans(Database *database, int64_t time, Error *error)
{
    Statement *removal =
        sql_prepare(database, "DELETE FROM saved_ban WHERE until <> 0 AND until <= :time", error);
    if (!removal)
        return false;
    sql_bind_integer(removal, ":time", time);
    return sql_run(database, removal, NULL, error);
}

bool access_change_write(Database *database, const AccessChange *change, int64_t time,
                         bool *applied, Error *error)
{
    *applied = false;
    if ((change->type == ACCESS_BAN || change->type == ACCESS_UNBAN) &&
        !forget_ended_bans(database, time, error))
        return false;
    Arena arena = {0};
    bool ok;
    if (change->type == ACCESS_UNBAN && change->subject.player)
        ok = lift_every_spelling(database, &change->subject, &arena, applied, error);
    else if (change->type == ACCESS_CREATE_SESSION)
        ok = create_unless_twin(database, change, time, &arena, applied, error);
    else
        ok = write_exactly(database, change, time, applied, error);
    arena_free(&arena);
    return ok;
}
