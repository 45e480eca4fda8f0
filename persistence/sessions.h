/* Reading and writing sessions. Each call belongs within a transaction of database.h. */
#pragma once

#include <stdint.h>

#include "persistence/database.h"
#include "protocol/model/save.h"
#include "protocol/names/names.h"

enum { TOKEN_HASH_BYTES = 32 };

/* A claimed name. The token itself is never stored. */
typedef struct Login {
    const char *player;
    uint8_t token_hash[TOKEN_HASH_BYTES];
    /* How the claim spelled each name, if not as it is saved. Its token may depend on that. */
    const char *typed_session, *typed_player;
    bool creator; /* made the session by joining it */
    bool locked;  /* the creator keeps out newcomers and the kicked */
    bool kicked;  /* by the creator, and has not been back */
} Login;

/* A name from before a rename, which still leads to its owner. */
typedef struct FormerName {
    const char *name;
    const char *player; /* as they are called now; NULL if it was the session's name */
} FormerName;

typedef LIST(FormerName) FormerNames;

typedef struct SavedSession {
    bool exists;
    int64_t frame;     /* of its last batch */
    int64_t last_used; /* in seconds since 1970 */
    SaveRecords records;
    LIST(Login) logins;
    FormerNames former_names;  /* of its players */
    const char *password_hash; /* or NULL */
    int64_t others;            /* if it does not exist, how many sessions do */
} SavedSession;

typedef struct SessionSummary {
    const char *name;
    int64_t frame;
    int32_t players, money, flags, berries;
    const char *created, *saved; /* UTC, as "2025-03-01 18:30:00" */
} SessionSummary;

typedef LIST(SessionSummary) SessionSummaries;
extern const Shape SESSION_SUMMARY_SHAPE;

/* Every session, in order of name. */
bool sessions_list(Database *database, Arena *arena, SessionSummaries *list, Error *error);

bool sessions_count(Database *database, int64_t *count, Error *error);

/* When a row of saved_session was last of use to anyone. */
#define SESSION_LAST_USED "max(saved, visited)"

/* Those that have been neither played nor imported after that time, the most recent first. */
bool sessions_list_idle(Database *database, int64_t since, Arena *arena, Names *idle, Error *error);

/* Finds a session's id in the file, which is 0 if it has none. */
bool sessions_find(Database *database, const char *name, int64_t *id, Error *error);

/* A session that was never saved is no error: `exists` is false. */
bool sessions_read(Database *database, const char *name, Arena *arena, SavedSession *session,
                   Error *error);

/* Reads only the `former_names` of a session. */
bool sessions_read_former_names(Database *database, const char *name, Arena *arena,
                                SavedSession *session, Error *error);

/* These create the session if it is new. `time` is in seconds since 1970. */
bool sessions_write_batch(Database *database, const char *name, const SaveBatch *batch,
                          int64_t time, Error *error);
bool sessions_write_login(Database *database, const char *name, const Login *login, int64_t time,
                          Error *error);

/* For a session that exists. Nothing in it waits for an answer from PostgreSQL. */
bool sessions_write_batch_by_id(Database *database, int64_t id, const SaveBatch *batch,
                                int64_t time, Error *error);
