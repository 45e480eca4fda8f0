/* The invite that `springberry serve` prints. */
#pragma once

#include "base/text.h"
#include "protocol/secure/keys.h"

typedef struct Invitation {
    const char *public_address; /* HOST or HOST:PORT; NULL to go by the bound address */
    const char *session;
} Invitation;

bool invitation_check(const Invitation *invitation, Error *error);

/* Appends the `invite:` line of a server bound to HOST:PORT. */
void invitation_append(TextBuffer *out, const Invitation *invitation, const char *bound,
                       const PublicKey *key);
