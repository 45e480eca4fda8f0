/* The keys of the servers that a player has been to, one `HOST:PORT KEY` a line. */
#pragma once

#include "protocol/secure/keys.h"

/* Records the key of a new server, and refuses one that differs from the record unless an invite
 * has `vouched` for it. `address` is HOST or HOST:PORT. */
bool known_hosts_check(const char *path, const char *address, const PublicKey *key, bool vouched,
                       Error *error);
