/* The operator's say over chat: who is muted, and whether it is kept. */
#pragma once

#include "protocol/model/event.h"
#include "server/host/access/access.h"

/* Whether the visitor is muted. If so, `declined` is the answer to their line. */
bool chat_is_muted(const Access *access, const Visitor *visitor, Arena *arena, Event *declined);

/* Whether `event` is chat that is to be kept. If so, `change` saves it, and borrows its texts. */
bool chat_is_logged(const Access *access, const char *session, const Event *event,
                    AccessChange *change);

/* What a newcomer is told of the log, or NULL if there is none. */
const char *chat_disclosure(const Access *access, Arena *arena);
