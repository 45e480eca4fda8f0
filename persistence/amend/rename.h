/* Renaming `subject`'s player, or its session if it has no player, to its `name`.
 *
 * Clients make a token from the names that they join with. So each login keeps how its claim
 * spelled them, and the old name stays as a former one, which leads to its owner and is nobody
 * else's. */
#pragma once

#include "persistence/amend/rows.h"

bool rename_check(Subject subject, Error *error);
bool rename_write(Subject subject, Error *error);
