/* A session from its saved records, and back. */
#pragma once

#include "server/sim/core/state.h"

void records_restore(Session *session, SaveRecords save);

/* Everything that is saved of the session as it is now, in `arena`, without blank records. */
SaveRecords records_list(const Session *session, Arena *arena);
