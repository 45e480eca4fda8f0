/* Keeps the data of a save that is no longer where the next start would look, and tells that start
 * about it. Private to this layer. */
#pragma once

#include <time.h>

#include "base/log.h"
#include "persistence/sqlite/identity.h"

typedef struct Rescue {
    const Log *log;   /* or NULL */
    const char *copy; /* NULL until one has been made */
    time_t failed_at; /* when making one last failed, or 0 */
    bool folded;      /* the log has been emptied into the save */
    Arena arena;
} Rescue;

/* Checks that the save is in place. While it is not, sees to it that there is a copy of what the
 * connection holds, and that the files left behind can harm no other save. */
bool rescue_unless_in_place(Rescue *rescue, SaveIdentity *identity, Error *error);

void rescue_free(Rescue *rescue);

/* Renames the write-ahead log of the save at `resolved`, which SQLite would delete or apply to
 * whatever has that name next. Returns its new name, or NULL if there was nothing to keep. */
const char *rescue_set_log_aside(const char *resolved, Arena *arena);

/* Warns of signs that progress lies outside the save that was just opened. `log` may be NULL. */
void rescue_warn_at_start(const Database *database, const Log *log);
