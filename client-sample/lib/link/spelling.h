/* Logging in under a name that was typed in another way when it was claimed. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

/* If the refusal gives another spelling of the client's own names, or proves that they were
 * renamed, takes on those and their token, and returns true. It does so once, and only if the token
 * came from the identity file. */
bool spelling_adopt(SbClient *client, const Event *refused);
