/* What `springberry admin` asks of a server: words, each ended by a NUL, as they were typed. Both
 * ends read them with admin_parse, which touches nothing but its arguments. */
#pragma once

#include "base/error.h"
#include "server/sim/orders.h"

enum { MAX_ADMIN_REQUEST_BYTES = 4096, MAX_DRAIN_SECONDS = 7 * 24 * 60 * 60 };

typedef enum AdminVerb {
    ADMIN_STATUS,
    ADMIN_SESSIONS,
    ADMIN_PLAYERS,
    ADMIN_SAY,
    ADMIN_KICK,
    ADMIN_BAN,
    ADMIN_UNBAN,
    ADMIN_BANS,
    ADMIN_MUTE,
    ADMIN_UNMUTE,
    ADMIN_MUTES,
    ADMIN_RESET,
    ADMIN_PASSWORD,
    ADMIN_CREATE,
    ADMIN_SET_FLAG,
    ADMIN_SET_VARIABLE,
    ADMIN_GIVE,
    ADMIN_TELEPORT,
    ADMIN_CLOSE,
    ADMIN_DELETE,
    ADMIN_RENAME,
    ADMIN_ROLLBACK,
    ADMIN_RELOAD,
    ADMIN_DRAIN,
    ADMIN_VERB_COUNT,
} AdminVerb;

/* What does not apply is NULL or zero. */
typedef struct AdminRequest {
    AdminVerb verb;
    bool json;
    const char *session, *player, *address;
    const char *text; /* what to say, or a reason */
    const char *password;
    const char *new_name;
    const char *backup; /* a path */
    Order order;
    int32_t duration; /* of a ban or a mute, in seconds; 0 for no end */
    int32_t timeout;  /* of a drain, in seconds; negative for none */
} AdminRequest;

/* The request's texts point into `bytes` and `arena`. `json` is set even if this fails. */
bool admin_parse(const char *bytes, size_t size, Arena *arena, AdminRequest *request, Error *error);

const char *admin_verb_name(AdminVerb verb);

/* Appends two lines of help for each command. */
void admin_describe_commands(TextBuffer *out);
