/* The save store of a running server: one SQLite connection on a thread of its own.
 *
 * No call waits for the disk. Jobs are done in the order given, many to a transaction, and each is
 * answered once it is durable. A job that the disk refuses is kept and tried again. So is one
 * that would not be found by the next start, or that finds another server's writes. */
#pragma once

#include "base/error.h"
#include "base/histogram.h"
#include "base/log.h"
#include "persistence/access.h"
#include "persistence/amend/amendment.h"
#include "persistence/ownership.h"
#include "persistence/slot_labels.h"
#include "persistence/spellings.h"

typedef struct Store Store;

typedef enum StoreReplyType {
    STORE_LOADED,      /* `session` holds it */
    STORE_LOAD_FAILED, /* `problem` says why */
    STORE_COMMITTED,
    /* The write can never succeed; `problem` says why. Close the session: its later writes are
     * rejected too, until it is loaded again. */
    STORE_REJECTED,
    STORE_FAILING,   /* writes fail, or would, and are being retried; `problem` says why */
    STORE_RECOVERED, /* they succeed again */
    /* Only in a fleet. A load finds that another server has the session: `elsewhere` says which.
     * Without an address there, it is changing hands, and the load is worth repeating soon. */
    STORE_ELSEWHERE,
    STORE_LOST, /* as STORE_REJECTED, because this server no longer owns the session */
} StoreReplyType;

typedef struct StoreReply {
    StoreReplyType type;
    void *owner; /* as given with the job; NULL for STORE_FAILING and STORE_RECOVERED */
    SavedSession session;
    /* Which saved session a load's name means. `session` is read only for its exact spelling. */
    NameChoice spelling;
    Names players; /* of that session */
    BanList bans;  /* of that session, or all for store_load_bans */
    const char *problem;
    bool applied; /* see access_change_write */
    ServerAddresses elsewhere;
    bool taken; /* the load may have made the session this server's, until store_release */
} StoreReply;

typedef struct StoreOptions {
    const char *path;
    const char *vfs; /* an SQLite VFS by name, or NULL for the default */
    /* Called on the store's thread when replies are waiting. It must not call the store. */
    void (*wake)(void *context);
    void *context;
    int ledger_days; /* older ledger rows are folded as retention.h says; 0 keeps them all */
    const Log *log;  /* told if that fails; may be NULL */
    int64_t server;  /* whose lease.h it writes under, or NO_SERVER outside a fleet */
} StoreOptions;

/* Opens or creates the database, takes it for this process alone and migrates it. A file that is
 * in use, damaged, foreign, read-only or newer is refused and left untouched. */
Store *store_open(const StoreOptions *options, Error *error);

/* Queues a read of a session, as it is after every earlier job. It overtakes the failing writes of
 * other sessions. In a fleet, it first takes the session for this server. */
void store_load(Store *store, const char *session, void *owner);

/* Queues a write that frees a session for other servers. It must be loaded again to be written. */
void store_release(Store *store, const char *session, void *owner);

/* The same for only the reply's `spelling` and `players`. */
void store_look_up(Store *store, const char *session, void *owner);

/* The same for the bans of all sessions and addresses, which another program may have added to. */
void store_load_bans(Store *store, void *owner);

/* Queue a write, which creates the session if it is new. They copy what they are given. */
void store_commit(Store *store, const char *session, const SaveBatch *batch, void *owner);
void store_claim(Store *store, const char *session, const Login *login, void *owner);

/* Queues a write about who may play, and copies it. */
void store_change_access(Store *store, const AccessChange *change, void *owner);

/* Queues an amendment, which is borrowed until the reply. No write to its session may follow until
 * that is loaded again. If it is refused, it is STORE_COMMITTED with a `problem`. */
void store_amend(Store *store, const Amendment *amendment, void *owner);

/* Queues a write of the names of numbered slots, and copies them. */
void store_label_slots(Store *store, SlotLabels labels, void *owner);

/* As they were when the store was opened. */
BanList store_first_bans(const Store *store);
int64_t store_first_session_count(const Store *store);

/* Starts on the jobs queued so far, so that those of one tick share a transaction. */
void store_flush(Store *store);

/* Takes the next reply, if there is one. Its contents last until the next call. */
bool store_poll(Store *store, StoreReply *reply);

typedef struct StoreStatistics {
    Histogram waits;   /* from queueing a write to taking the reply that it is durable */
    Histogram commits; /* how long each transaction that succeeded took */
    uint64_t failures; /* attempts that failed, writes rejected and loads that failed */
    size_t backlog;    /* jobs flushed and not yet done */
} StoreStatistics;

StoreStatistics store_statistics(Store *store);

/* Tries once more to finish the queued writes, and frees the store. False if any were lost,
 * or if the next start would not find the save. */
bool store_close(Store *store, Error *error);
