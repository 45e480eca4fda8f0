/* Turns HOST or HOST:PORT into its addresses, without waiting for a name server. */
#pragma once

#include <enet/enet.h>

#include "base/error.h"

enum { MAX_ADDRESSES = 32 }; /* any more of a name's are left out */

/* In rising order, whichever the name server gave. */
typedef struct Addresses {
    ENetAddress items[MAX_ADDRESSES];
    size_t count;
} Addresses;

typedef struct Lookup Lookup;

typedef enum LookupResult { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupResult;

Lookup *lookup_start(const char *text);
LookupResult lookup_poll(const Lookup *lookup, Addresses *addresses, Error *error);

/* Returns at once, even if the lookup is pending. Accepts NULL. */
void lookup_free(Lookup *lookup);
