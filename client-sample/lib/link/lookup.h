/* Turns HOST or HOST:PORT into an address, without waiting for a name server. */
#pragma once

#include <enet/enet.h>

#include "base/error.h"

typedef struct Lookup Lookup;

typedef enum LookupResult { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupResult;

Lookup *lookup_start(const char *text);
LookupResult lookup_poll(const Lookup *lookup, ENetAddress *address, Error *error);

/* Returns at once, even if the lookup is pending. Accepts NULL. */
void lookup_free(Lookup *lookup);
