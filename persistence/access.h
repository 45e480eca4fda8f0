/* What is saved about who may play: bans, mutes, chat and the hashes of sessions' passwords. Each
 * call belongs within a transaction of database.h. */
#pragma once

#include "persistence/sessions.h"

/* Of a player in a session, or else of an address. What does not apply is NULL. */
typedef struct Ban {
    const char *session, *player;
    const char *address; /* or a range, as network_text spells it */
    const char *reason;
    int64_t time;  /* when it was made, in seconds since 1970 */
    int64_t until; /* when it ends, or 0 */
    bool mute;     /* it keeps them only from chatting */
} Ban;

typedef LIST(Ban) BanList;
extern const Shape BAN_SHAPE;

enum { MAX_BAN_REASON_BYTES = 200 };

/* Whether it is NULL, or short enough and printable. */
bool ban_reason_is_valid(const char *reason);

/* Those in force: of one session, or all if `session` is NULL. Oldest first. */
bool bans_read(Database *database, const char *session, Arena *arena, BanList *bans, Error *error);

typedef enum AccessChangeType {
    ACCESS_BAN,
    ACCESS_UNBAN,
    ACCESS_RESET_LOGIN,
    ACCESS_SET_PASSWORD,
    ACCESS_CREATE_SESSION,
    ACCESS_NOTE_VISIT,
    ACCESS_LOG_CHAT, /* the subject's `reason` is the line, which is kept `until` then */
} AccessChangeType;

typedef struct AccessChange {
    AccessChangeType type;
    Ban subject;               /* whom or what it concerns, even if it is no ban */
    const char *password_hash; /* NULL for no password */
} AccessChange;

/* `applied` is false if what it concerns does not exist or, for a new session, already does. */
bool access_change_write(Database *database, const AccessChange *change, int64_t time,
                         bool *applied, Error *error);
