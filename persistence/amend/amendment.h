/* Deleting, renaming and rolling back, in a session that no server has loaded. Each call that takes
 * a save belongs within a transaction of database.h. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "persistence/database.h"

typedef enum AmendmentType { AMEND_DELETE, AMEND_RENAME, AMEND_ROLL_BACK } AmendmentType;

typedef struct Amendment {
    AmendmentType type;
    const char *session;
    const char *player;   /* NULL if it is about the whole session */
    const char *new_name; /* for a rename */
    const char *backup;   /* the path to roll back to */
    int64_t idle_since;   /* if not 0, a session that was used after this time is refused */
    int64_t exported;     /* see amendment_note_export */
    Database *source;     /* the backup, once amendment_open has opened it */
} Amendment;

/* Opens what the amendment reads from, which may take long. */
bool amendment_open(Amendment *amendment, Error *error);
void amendment_close(Amendment *amendment);

/* Replaces its names, as they were typed, with the saved ones, which the calls below need. */
bool amendment_respell(Database *save, Amendment *amendment, Arena *arena, Error *error);

/* Whether it could be made now. It writes nothing. */
bool amendment_check(Database *save, const Amendment *amendment, Error *error);

/* Has it refused if the session is played after the state that `save` now shows, as it could be on
 * another server of a fleet. Its export would lack that progress. */
bool amendment_note_export(Database *save, Amendment *amendment, Error *error);

/* Checks it and makes it. `time` is in seconds since 1970. */
bool amendment_write(Database *save, const Amendment *amendment, int64_t time, Error *error);

/* What was done, for the operator. `export` is where the session was kept, or NULL. */
const char *amendment_describe(const Amendment *amendment, const char *export, Arena *arena);
