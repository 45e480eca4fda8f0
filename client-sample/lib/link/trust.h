/* Which server a client will give its token to. */
#pragma once

#include "client-sample/lib/link/link.h"

/* All zeroes trusts the first key that it sees. */
typedef struct Trust {
    bool pinned; /* by an invite, or by the first connection */
    bool met;    /* a server has passed */
    PublicKey key;
    const char *known_hosts; /* or NULL */
} Trust;

/* Judges the key of a link that has just connected to `address`. */
bool trust_check(Trust *trust, const char *address, const Link *link, Error *error);
