/* All that a save holds of one session, for moving it to another. Each call belongs within a
 * transaction of database.h. Times are in seconds since 1970. */
#pragma once

#include "persistence/tools/ledger.h"

typedef struct LoginRow {
    const char *player;
    const char *token_hash;                   /* TOKEN_HASH_BYTES, in hexadecimal */
    const char *typed_session, *typed_player; /* see Login */
    bool creator, locked, kicked;             /* likewise */
} LoginRow;

typedef struct BanRow {
    const char *player, *reason;
    int64_t time, until; /* see Ban */
} BanRow;

typedef struct WholeSession {
    const char *name;
    int64_t frame, created, saved;
    const char *password_hash; /* or NULL */
    LIST(LoginRow) logins;
    LIST(FormerName) former_names;
    LIST(BanRow) bans, mutes;
    SaveRecords records;
    Ledger ledger; /* not in the shape: it stays in its database, which must stay open */
} WholeSession;

extern const Shape LOGIN_ROW_SHAPE, FORMER_NAME_SHAPE, BAN_ROW_SHAPE, MUTE_ROW_SHAPE,
    WHOLE_SESSION_SHAPE;

/* Fails if there is no such session. */
bool transfer_read(Database *database, const char *name, Arena *arena, WholeSession *session,
                   Error *error);

/* Fails if there is one of that name. */
bool transfer_write(Database *database, const WholeSession *session, Error *error);

/* Copies the session `name` whole. Fails if `from` has none of that name, or `to` has one. */
bool transfer_copy(Database *from, const char *name, Database *to, Error *error);

/* Whether `hex`, which may be NULL, can be a LoginRow's hash. */
bool token_hash_is_valid(const char *hex);
