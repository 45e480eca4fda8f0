/* The requests of whoever holds the author's link. They never reach the rules as requests: each
 * becomes the order that `springberry admin` would give, and is saved and recorded as one. */
#pragma once

#include "server/host/instance.h"

const char *author_make_secret(Arena *arena);

/* Answers `author`, `set_flag` or `go_to`. False for any other request. */
bool author_take_request(Member *member, const Request *request);

/* Tells the party's authors the maps and flags of the world that it has just moved to. */
void author_announce_world(Instance *instance);
