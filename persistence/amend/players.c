#include "persistence/amend/players.h"

#define WITH_PLAYER " AND 'player' IN (SELECT name FROM pragma_table_info(t.name))"

/* What lies in a carried bag is saved as a shared container, which that bag's stack names. */
#define CARRIED                                                                              \
    "session = :session AND (player = :player OR player = '' AND container IN ("             \
    "    WITH RECURSIVE bag (name) AS ("                                                     \
    "        SELECT contents FROM saved_stack WHERE session = :session AND player = :player" \
    "        UNION SELECT contents FROM saved_stack, bag"                                    \
    "            WHERE session = :session AND player = '' AND container = bag.name)"         \
    "    SELECT name FROM bag))"

static const char ACCOUNT_FOR_LOSS[] =
    "INSERT INTO saved_ledger (session, frame, time, player, kind, item, container, change, reason)"
    " SELECT :session, (SELECT frame FROM saved_session WHERE id = :session), :time, :player,"
    "     'item', item, container, -sum(count), 'admin'"
    " FROM saved_stack WHERE " CARRIED " GROUP BY container, item";

#define DELETIONS                                                                        \
    "SELECT printf('DELETE FROM \"%w\" WHERE session = :session AND player = :player', " \
    "t.name)" SESSION_TABLES WITH_PLAYER " AND t.name <> 'saved_ledger'"

bool player_remove(Subject subject, bool with_login, Error *error)
{
    return rows_run(subject, ACCOUNT_FOR_LOSS, NULL, error) &&
           rows_run(subject, "DELETE FROM saved_stack WHERE " CARRIED, NULL, error) &&
           rows_run_generated(subject, with_login ? DELETIONS : DELETIONS ONLY_PROGRESS, error);
}

bool player_relabel(Subject subject, Error *error)
{
    return rows_run_generated(
        subject,
        "SELECT printf('UPDATE \"%w\" SET player = :name"
        " WHERE session = :session AND player = :player', t.name)" SESSION_TABLES WITH_PLAYER,
        error);
}
