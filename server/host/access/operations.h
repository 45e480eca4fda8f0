/* What an operator can do about who plays. Each operation works whether or not its session is
 * loaded, copies its arguments, and calls `done` exactly once: possibly before it returns, else
 * from a later host_tick once the change is durable, and at the latest from host_close.
 * Names are given as they are saved. */
#pragma once

#include "server/host/access/access.h"
#include "server/host/host.h"

/* Sends a player away, who may come back. `reason` is shown to them, and may be NULL. */
void access_kick(Host *host, const char *session, const char *player, const char *reason,
                 AccessDone done);

/* Saves a ban and sends away whom it covers. Give `session` and `player`, or else `address`;
 * `reason` and `until` are optional. With `mute`, they stay but cannot chat. */
void access_ban(Host *host, const Ban *given, AccessDone done);

/* Lifts the ban, or the mute, with the same session and player, or the same address. */
void access_unban(Host *host, const Ban *given, AccessDone done);

/* Frees a name for whoever joins with it next, who gets its progress. */
void access_reset_login(Host *host, const char *session, const char *player, AccessDone done);

/* NULL or "" removes the password. Those who are playing stay. */
void access_set_session_password(Host *host, const char *session, const char *password,
                                 AccessDone done);

/* Makes an empty session, whatever --create-sessions says. `password` may be NULL. */
void access_create_session(Host *host, const char *session, const char *password, AccessDone done);
