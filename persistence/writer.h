/* Does the store's jobs, in order and each exactly once. It knows nothing of threads. */
#pragma once

#include "base/name_table.h"
#include "persistence/absences.h"
#include "persistence/fleet/holdings.h"
#include "persistence/marks.h"
#include "persistence/sqlite/checkpoints.h"
#include "persistence/sqlite/rescue.h"
#include "persistence/store.h"

typedef enum JobType {
    JOB_LOAD,
    JOB_COMMIT,
    JOB_CLAIM,
    JOB_ACCESS,
    JOB_AMEND,
    JOB_LABEL,
    JOB_RELEASE,
    JOB_NOTICE
} JobType;

/* The session of a job that no session's other writes build on. */
#define NO_SESSION ""

/* A request, which becomes its own reply. */
typedef struct Job {
    struct Job *next;
    JobType type;
    int64_t number; /* of a write, given when it is first tried */
    int64_t time;   /* when it was asked for */
    uint64_t queued_ns;
    const char *session; /* NULL for a notice, and for a load of the bans alone */
    bool names_only;     /* a load that leaves the session itself unread */
    int64_t epoch;       /* in a fleet, under which its session was held; or 0 */
    const char *refusal; /* why this server may not write it, or NULL */
    const SaveBatch *batch;
    int64_t session_id; /* of that batch, if this transaction has found it */
    Login login;
    AccessChange access;
    const Amendment *amendment;
    SlotLabels labels;
    StoreReply reply;
    Arena arena; /* holds the job itself, and all that it points at */
} Job;

typedef struct Writer {
    Database *database;
    const Log *log;        /* or NULL */
    SaveIdentity identity; /* this and the next two are only for a file */
    Rescue rescue;
    Checkpoints checkpoints;
    Marks marks;
    int64_t last_number;
    NameTable rejections; /* by session */
    ARRAY(struct Rejection *) all_rejections;
    Absences absences;
    Holdings holdings;
    int64_t first_session_count;
    BanList first_bans;
    Arena arena; /* holds those */
} Writer;

bool writer_open(Writer *writer, const StoreOptions *options, Error *error);
void writer_close(Writer *writer);

/* Whether the next start would find what has been committed. If not, the data is rescued. */
bool writer_check(Writer *writer, Error *error);

/* The same while there is nothing to write, when it also asks whether PostgreSQL answers. */
bool writer_probe(Writer *writer, Error *error);

/* Does a load, or a run of writes in one transaction, from the start of the list. Fills in their
 * replies and returns how many there were; or returns 0, and the same list must be tried again. */
size_t writer_work(Writer *writer, Job *first, Error *error);
