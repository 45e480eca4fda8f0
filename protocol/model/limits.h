/* Limits that both ends of a connection know. */
#pragma once

#include <stdbool.h>

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7777,
    MAX_SEATS = 16,      /* players in a session at once */
    MAX_NAME_BYTES = 64, /* of a player's or session's name */
    MAX_CHAT_BYTES = 256,
    MAX_ENTITY_ID = 65535,
};

/* Whether `name` can name a player or a session: printable UTF-8 within the limit, not empty, and
 * with no space at either end. */
bool name_is_valid(const char *name);
