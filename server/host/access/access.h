/* What a host knows about who may come in, for all of its rooms. */
#pragma once

#include "persistence/store.h"
#include "server/host/access/bans.h"
#include "server/host/access/guesses.h"
#include "server/host/access/hasher.h"
#include "server/host/access/options.h"

typedef struct Access {
    AccessOptions options;
    Lock lock; /* the server's */
    Hasher *hasher;
    Guessers guessers;
    Bans bans;
    int64_t session_count; /* saved or being saved; brought up to date when a new one is loaded */
    uint64_t now_ms;

    ARRAY(struct Operation *) operations; /* under way, oldest first */
    void (*wake)(void *context);          /* has a sleeping host tick; or NULL */
    void *wake_context;
} Access;

Access *access_open(const AccessOptions *options, Error *error);

/* No member or operation may remain. Accepts NULL. */
void access_close(Access *access);
