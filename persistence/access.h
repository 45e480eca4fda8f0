/* Saved bans. */
#pragma once

#include "persistence/sessions.h"

/* Of a player in a session, or else of an address. What does not apply is NULL. */
typedef struct Ban {
    const char *session, *player;
    const char *address; /* IPv4, dotted, without a port */
    const char *reason;
    int64_t time; /* when it was made, in seconds since 1970 */
} Ban;

typedef LIST(Ban) BanList;
