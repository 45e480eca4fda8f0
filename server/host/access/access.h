/* What a host knows about who may come in, for all of its instances. */
#pragma once

#include "persistence/store.h"
#include "server/host/access/bans.h"
#include "server/host/access/hasher.h"
#include "server/host/access/options.h"
#include "server/host/access/tallies.h"

enum { GUESS_BURST = 10, GUESS_INTERVAL_MS = 6000 };

typedef struct Access {
    AccessOptions options;
    Verifier verifier; /* the server's */
    Hasher *hasher;
    Tallies guessers, creations;
    Bans bans;
    int64_t session_count; /* saved or being saved; brought up to date when a new one is loaded */
    int quota_level;       /* 1 near the limit of sessions and 2 at it, as last logged */
    uint64_t now_ms;

    ARRAY(struct Operation *) operations; /* under way, oldest first */
    void (*wake)(void *context);          /* has a sleeping host tick; or NULL */
    void *wake_context;
} Access;

Access *access_open(const AccessOptions *options, Error *error);

/* No member or operation may remain. Accepts NULL. */
void access_close(Access *access);
