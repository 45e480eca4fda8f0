/* One player's rows, for the modules of this folder. */
#pragma once

#include "persistence/amend/rows.h"

/* Everyone with a login or progress in the session. A login that was reset leaves only progress. */
#define SELECT_PLAYERS                                        \
    "SELECT player FROM saved_login WHERE session = :session" \
    " UNION SELECT player FROM saved_player WHERE session = :session"

/* Removes `player` with what they carry, which the ledger records as lost. Their earlier rows of
 * the ledger stay, so that it still adds up. With `with_login` false, only their progress goes. */
bool player_remove(Subject subject, bool with_login, Error *error);

/* Gives all that belongs to `player` to `name`. */
bool player_relabel(Subject subject, Error *error);
