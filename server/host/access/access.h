/* What a host knows about who may come in, for all of its instances. */
#pragma once

#include "persistence/store.h"
#include "server/host/access/bans.h"
#include "server/host/access/hasher.h"
#include "server/host/access/options.h"
#include "server/host/access/tallies.h"

enum { GUESS_BURST = 10, GUESS_INTERVAL_MS = 6000 };

/* It lasts only for the call. */
typedef struct AccessResult {
    const char *problem; /* NULL if it succeeded. The caller names the session */
    int dismissed;       /* how many connections it sent away */
    const Bans *bans;    /* from pending_list_bans */
    NameChoice session;  /* from pending_look_up, as are its players */
    Names players;
    FormerNames former_names;
    const char *elsewhere; /* the address of another server that hosts it, or NULL */
} AccessResult;

typedef struct AccessDone {
    void (*call)(void *context, const AccessResult *result);
    void *context;
} AccessDone;

/* One of the operator's changes, or questions, that is under way. */
typedef struct Operation {
    bool reads;         /* and then it has no change */
    const char *wanted; /* the session that it looks up, or NULL if it reads the bans */
    const StoreReply *reply;
    const Amendment *amendment; /* likewise in place of a change, or NULL */
    AccessChange change;
    Password password;
    HashJob *job;
    bool stored; /* the store has it, and owes a reply */
    int dismissed;
    AccessDone done;
    Arena arena;
} Operation;

typedef struct Access {
    AccessOptions options;
    Verifier verifier; /* the server's */
    Hasher *hasher;
    Tallies guessers, creations;
    Bans bans;
    bool shared;            /* other servers may change the saved bans */
    bool rereading;         /* and they are being read for that reason */
    uint64_t next_read_ms;  /* when they are to be read again */
    uint64_t bans_fresh_ms; /* until when those in memory can be taken for the saved ones */
    int64_t session_count;  /* saved or being saved; brought up to date when a new one is loaded */
    int quota_level;        /* 1 near the limit of sessions and 2 at it, as last logged */
    uint64_t now_ms;

    ARRAY(Operation *) operations; /* under way, oldest first */
    void (*wake)(void *context);   /* has a sleeping host tick; or NULL */
    void *wake_context;
} Access;

Access *access_open(const AccessOptions *options, Error *error);

/* No member or operation may remain. Accepts NULL. */
void access_close(Access *access);

/* Has a sleeping host tick. */
void access_wake_host(const Access *access);

/* Adds an operation for the caller to fill in. pending.h carries it out. */
Operation *access_enqueue(Access *access, AccessDone done);

/* Whether an operation changes this session, in any spelling. */
bool access_is_changing(const Access *access, const char *session);

/* Whether the bans in memory can be taken for the saved ones. An idle server of a fleet may
 * remember one that another has lifted; it reads them again before it loads a session. */
static inline bool access_bans_are_fresh(const Access *access)
{
    return !access->shared || access->now_ms < access->bans_fresh_ms;
}

/* Puts in force the bans that were read with a session, which an import may have brought since the
 * server started. One that the operator is just lifting stays lifted. */
void access_merge_bans(Access *access, BanList saved);
