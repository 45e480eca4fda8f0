#include "persistence/amend/rename.h"

#include "base/text.h"
#include "persistence/amend/players.h"
#include "protocol/names/names.h"

/* Each gives the names that others answer to, in pairs: that name, and their present one. */
static const char OTHER_SESSIONS[] =
    "SELECT name, name FROM saved_session WHERE id <> :session"
    " UNION ALL SELECT f.name, s.name FROM saved_former_name f JOIN saved_session s"
    " ON s.id = session WHERE player = '' AND s.id <> :session";
static const char OTHER_PLAYERS[] =
    "SELECT player, player FROM (" SELECT_PLAYERS ") AS p WHERE player <> :player"
    " UNION ALL SELECT name, player FROM saved_former_name"
    " WHERE session = :session AND player NOT IN ('', :player)";

#define SESSION_NAME "(SELECT name FROM saved_session WHERE id = :session)"

/* Those with a ban or a mute in force. */
static const char BANNED[] = "SELECT DISTINCT player FROM saved_ban"
                             " WHERE (until = 0 OR until > :time) AND session = " SESSION_NAME;

/* A ban that does not cover the player now would do so under the new name. */
static bool check_not_banned(Subject subject, Arena *arena, Error *error)
{
    Texts banned = {0};
    bool ok = rows_list(subject, BANNED, arena, &banned, error);
    for (size_t i = 0; ok && i < banned.count; i++)
        if (names_match(banned.items[i], subject.name) &&
            !names_match(banned.items[i], subject.player))
            ok = error_set(error,
                           "the name %s is banned or muted; `admin unban` or `unmute` it first",
                           text_quote(subject.name).text);
    ARRAY_FREE(banned);
    return ok;
}

bool rename_check(Subject subject, Error *error)
{
    const char *whose = subject.player ? "player" : "session";
    Arena arena = {0};
    Texts names = {0};
    bool ok =
        name_check_new(subject.name, whose, error) &&
        rows_list(subject, subject.player ? OTHER_PLAYERS : OTHER_SESSIONS, &arena, &names, error);
    for (size_t i = 0; ok && i < names.count; i += 2)
        if (names_match(names.items[i], subject.name))
            ok = error_set(error, "the name %s belongs to the %s %s", text_quote(subject.name).text,
                           whose, text_quote(names.items[i + 1]).text);
    ok = ok && (!subject.player || check_not_banned(subject, &arena, error));
    ARRAY_FREE(names);
    arena_free(&arena);
    return ok;
}

static const char *const RENAME_SESSION[] = {
    "INSERT INTO saved_former_name (session, player, name) VALUES (:session, '', " SESSION_NAME
    ") ON CONFLICT DO NOTHING",
    "DELETE FROM saved_former_name WHERE session = :session AND player = '' AND name = :name",
    "UPDATE saved_login SET typed_session = nullif(coalesce(typed_session, " SESSION_NAME
    "), :name)"
    " WHERE session = :session",
    "DELETE FROM saved_ban WHERE session = :name AND (player, mute) IN"
    " (SELECT player, mute FROM saved_ban WHERE session = " SESSION_NAME ")",
    "UPDATE saved_ban SET session = :name WHERE session = " SESSION_NAME,
    "UPDATE saved_session SET name = :name WHERE id = :session",
    NULL,
};

static const char *const RENAME_PLAYER[] = {
    "INSERT INTO saved_former_name (session, player, name) VALUES (:session, :name, :player)"
    " ON CONFLICT DO NOTHING",
    "DELETE FROM saved_former_name WHERE session = :session AND player = :name AND name = :name",
    "UPDATE saved_login SET typed_player = nullif(coalesce(typed_player, :player), :name)"
    " WHERE session = :session AND player = :name",
    NULL,
};

/* It replaces one of its kind that has the new name already. */
static bool move_ban(Subject ban, Error *error)
{
    return text_equal(ban.player, ban.name) ||
           (rows_run(ban,
                     "DELETE FROM saved_ban WHERE player = :name AND (session, mute) IN"
                     " (SELECT session, mute FROM saved_ban"
                     " WHERE player = :player AND session = " SESSION_NAME ")",
                     NULL, error) &&
            rows_run(ban,
                     "UPDATE saved_ban SET player = :name"
                     " WHERE player = :player AND session = " SESSION_NAME,
                     NULL, error));
}

/* A ban may spell the name otherwise. */
static bool move_bans(Subject subject, Error *error)
{
    Arena arena = {0};
    Texts banned = {0};
    bool ok = rows_list(subject, BANNED, &arena, &banned, error);
    for (size_t i = 0; ok && i < banned.count; i++)
        if (names_match(banned.items[i], subject.player))
            ok = move_ban(
                (Subject){subject.database, subject.session, banned.items[i], .name = subject.name},
                error);
    ARRAY_FREE(banned);
    arena_free(&arena);
    return ok;
}

bool rename_write(Subject subject, Error *error)
{
    bool ok = !subject.player || (player_relabel(subject, error) && move_bans(subject, error));
    for (const char *const *sql = subject.player ? RENAME_PLAYER : RENAME_SESSION; ok && *sql;
         sql++)
        ok = rows_run(subject, *sql, NULL, error);
    return ok;
}
