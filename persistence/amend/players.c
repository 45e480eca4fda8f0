#include "persistence/amend/players.h"

#define OF_PLAYER "WHERE session = :session AND player = :player"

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

bool player_remove(Subject subject, bool with_login, Error *error)
{
    return rows_run(subject, ACCOUNT_FOR_LOSS, NULL, error) &&
           rows_run(subject, "DELETE FROM saved_stack WHERE " CARRIED, NULL, error) &&
           rows_run_on_tables(subject, PROGRESS_TABLES | (with_login ? PEOPLE_TABLES : 0),
                              "DELETE FROM", OF_PLAYER, error);
}

bool player_relabel(Subject subject, Error *error)
{
    return rows_run_on_tables(subject, ALL_TABLES, "UPDATE", "SET player = :name " OF_PLAYER,
                              error);
}
