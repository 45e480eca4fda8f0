/* What a session's creator can do about who plays in it: kick, lock, and set its password. The
 * creator is whoever made the session by joining it. All of that is kept with the logins. */
#pragma once

#include "server/host/instance.h"

/* False if the request is not one of these. `instances` are the host's, by name. */
bool door_take_request(const NameTable *instances, Member *member, const Request *request);
