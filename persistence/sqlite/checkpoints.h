/* Copies the write-ahead log into the save as SQLite would, but says when that fails. Commits are
 * safe in the log meanwhile, so nothing else would show a bad disk until the log had filled it. */
#pragma once

#include "base/log.h"
#include "persistence/database.h"

enum { PAGES_BETWEEN_CHECKPOINTS = 1000 };

typedef struct Checkpoints {
    const Database *database;
    const Log *log; /* or NULL */
    bool failing;
} Checkpoints;

/* `checkpoints` must last as long as the database. */
void checkpoints_start(Checkpoints *checkpoints, Database *database, const Log *log);
