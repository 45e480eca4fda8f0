/* The invite and the link that `springberry serve` prints. */
#pragma once

#include "base/text.h"
#include "protocol/secure/keys.h"

typedef struct Invitation {
    const char *public_address; /* HOST or HOST:PORT; NULL to go by the bound address */
    const char *public_url;     /* where browsers find the web port; NULL to go by the above */
    const char *session;
} Invitation;

bool invitation_check(const Invitation *invitation, Error *error);

/* Checks the settings KIND-address and KIND-url, either of which may be NULL. */
bool invitation_check_place(const char *kind, const char *address, const char *url, Error *error);

/* Appends the `invite:` line of a server bound to HOST:PORT. */
void invitation_append(TextBuffer *out, const Invitation *invitation, const char *bound,
                       const PublicKey *key);

/* Appends the link for browsers of a server whose web port is bound to HOST:PORT. */
void invitation_append_link(TextBuffer *out, const Invitation *invitation, const char *scheme,
                            const char *bound, const PublicKey *key);
