#include "persistence/store.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

#include "base/thread.h"
#include "persistence/chat_log.h"
#include "persistence/sql.h"
#include "persistence/tools/retention.h"
#include "persistence/writer.h"

enum {
    PATIENCE_MS = 250, /* a lock held for less than this is not worth reporting */
    CLOSING_PATIENCE_MS = 3000,
    FIRST_RETRY_MS = 10,
    LONGEST_RETRY_MS = 1000,
    CHECK_PAUSE_MS = 250, /* between looks at the save while nothing is written */
    PRUNE_BATCH_PAUSE_MS = 20,
    PRUNE_PASS_PAUSE_MS = 60 * 60 * 1000,
    SECONDS_PER_DAY = 24 * 60 * 60,
};

typedef struct JobQueue {
    Job *first, *last;
} JobQueue;

struct Store {
    void (*wake)(void *context);
    void *context;
    int ledger_days;
    const Log *log;
    pthread_t thread;

    /* The caller's own. */
    JobQueue unflushed;
    Job *polled;

    /* Shared, under the mutex. */
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    JobQueue flushed;
    JobQueue replies;
    bool closing;
    StoreStatistics statistics;

    /* The thread's own, until it ends. */
    Writer writer;
    JobQueue backlog;
    int retry_ms; /* 0 while writes succeed */
    Error problem;
    int64_t prune_cursor;
    ChatPruner chat;
    uint64_t next_prune_ns, next_check_ns;
};

static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static Job *job_new(JobType type, const char *session, void *owner)
{
    Arena arena = {0};
    Job *job = ARENA_NEW(&arena, Job);
    job->arena = arena;
    job->type = type;
    job->time = time(NULL);
    job->queued_ns = now_ns();
    job->session = arena_text(&job->arena, session);
    job->reply.owner = owner;
    return job;
}

static void job_free(Job *job)
{
    if (job) {
        Arena arena = job->arena;
        arena_free(&arena);
    }
}

static void queue_move(JobQueue *to, JobQueue *from)
{
    if (!from->first)
        return;
    *(to->first ? &to->last->next : &to->first) = from->first;
    to->last = from->last;
    *from = (JobQueue){0};
}

static void queue_push(JobQueue *queue, Job *job)
{
    job->next = NULL;
    queue_move(queue, &(JobQueue){job, job});
}

static Job *queue_pop(JobQueue *queue)
{
    Job *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}

static Job *notice(StoreReplyType type, const char *problem)
{
    Job *job = job_new(JOB_NOTICE, NULL, NULL);
    job->reply.type = type;
    job->reply.problem = arena_text(&job->arena, problem);
    return job;
}

/* Must hold the mutex. Waits for a change, and returns false if the time comes first. */
static bool wait_until(Store *store, uint64_t time_ns)
{
    struct timespec until = {(time_t)(time_ns / 1000000000), (long)(time_ns % 1000000000)};
    return pthread_cond_timedwait(&store->changed, &store->mutex, &until) == 0;
}

/* Must hold the mutex. New jobs do not cut the pause short, but closing does. */
static void pause_before_retry(Store *store)
{
    uint64_t until = now_ns() + (uint64_t)store->retry_ms * 1000000;
    while (!store->closing && wait_until(store, until))
        continue;
}

/* Waits until there is work to try or a chore is due. Returns whether the store is closing. */
static bool await_jobs(Store *store)
{
    pthread_mutex_lock(&store->mutex);
    if (store->retry_ms)
        pause_before_retry(store);
    bool prunes_first =
        store->ledger_days && !store->retry_ms && store->next_prune_ns < store->next_check_ns;
    uint64_t until = prunes_first ? store->next_prune_ns : store->next_check_ns;
    while (!store->closing && !store->flushed.first && !store->backlog.first &&
           wait_until(store, until))
        continue;
    queue_move(&store->backlog, &store->flushed);
    bool closing = store->closing;
    pthread_mutex_unlock(&store->mutex);
    return closing;
}

static bool holds_session(const JobQueue *queue, const char *session)
{
    for (const Job *job = queue->first; job; job = job->next)
        if (text_equal(job->session, session))
            return true;
    return false;
}

/* Reading needs no write lock, so one session's stuck writes need not keep players from another. */
static void load_past_stuck_writes(Store *store, JobQueue *replies)
{
    JobQueue stuck = {0};
    for (Job *job; (job = queue_pop(&store->backlog));) {
        bool overtakes = job->type == JOB_LOAD && !holds_session(&stuck, job->session);
        if (overtakes)
            writer_work(&store->writer, job, &store->problem);
        queue_push(overtakes ? replies : &stuck, job);
    }
    store->backlog = stuck;
}

static size_t work_and_measure(Store *store)
{
    uint64_t began = now_ns();
    size_t done = writer_work(&store->writer, store->backlog.first, &store->problem);
    uint64_t duration = now_ns() - began;
    pthread_mutex_lock(&store->mutex);
    if (done == 0)
        store->statistics.failures++;
    else if (store->backlog.first->type != JOB_LOAD)
        histogram_add(&store->statistics.commits, duration);
    pthread_mutex_unlock(&store->mutex);
    return done;
}

static void note_whether_saving(Store *store, bool saving, JobQueue *replies)
{
    if (saving && store->retry_ms)
        queue_push(replies, notice(STORE_RECOVERED, NULL));
    if (!saving && !store->retry_ms)
        queue_push(replies, notice(STORE_FAILING, store->problem.message));
    store->retry_ms =
        saving ? 0 : clamp_int(2 * (int64_t)store->retry_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
}

/* Writes make this check themselves, but a save may be lost while nobody plays. */
static void check_if_due(Store *store, JobQueue *replies)
{
    if (store->backlog.first || now_ns() < store->next_check_ns)
        return;
    bool in_place = writer_probe(&store->writer, &store->problem);
    pthread_mutex_lock(&store->mutex);
    store->statistics.failures += !in_place;
    pthread_mutex_unlock(&store->mutex);
    note_whether_saving(store, in_place, replies);
    store->next_check_ns = now_ns() + (uint64_t)CHECK_PAUSE_MS * 1000000;
}

/* Tries the start of the backlog. Returns whether that succeeded. */
static bool work(Store *store, JobQueue *replies)
{
    size_t done = work_and_measure(store);
    if (store->backlog.first->type != JOB_LOAD)
        note_whether_saving(store, done > 0, replies);
    if (done == 0) {
        load_past_stuck_writes(store, replies);
        return false;
    }
    while (done-- > 0)
        queue_push(replies, queue_pop(&store->backlog));
    return true;
}

static void send_replies(Store *store, JobQueue *replies)
{
    if (!replies->first)
        return;
    pthread_mutex_lock(&store->mutex);
    for (const Job *job = replies->first; job; job = job->next) {
        store->statistics.backlog -= job->type != JOB_NOTICE;
        if (job->reply.type == STORE_REJECTED || job->reply.type == STORE_LOAD_FAILED)
            store->statistics.failures++;
    }
    queue_move(&store->replies, replies);
    /* Under the mutex, so that no call starts once store_close has. */
    if (store->wake && !store->closing)
        store->wake(store->context);
    pthread_mutex_unlock(&store->mutex);
}

/* One batch at a time, so that no write waits long behind it. */
static void prune_if_due(Store *store)
{
    if (!store->ledger_days || store->retry_ms || now_ns() < store->next_prune_ns)
        return;
    Error error;
    int64_t cutoff = time(NULL) - (int64_t)store->ledger_days * SECONDS_PER_DAY;
    if (!retention_step(store->writer.database, cutoff, &store->prune_cursor, &error) && store->log)
        log_write(store->log, LOG_WARNING, "cannot prune the ledger: %s", error.message);
    uint64_t pause_ms = store->prune_cursor ? PRUNE_BATCH_PAUSE_MS : PRUNE_PASS_PAUSE_MS;
    store->next_prune_ns = now_ns() + pause_ms * 1000000;
}

static void *run_thread(void *argument)
{
    Store *store = argument;
    JobQueue replies = {0};
    database_set_patience(store->writer.database, PATIENCE_MS);
    while (!await_jobs(store)) {
        if (store->backlog.first)
            work(store, &replies);
        check_if_due(store, &replies);
        send_replies(store, &replies);
        prune_if_due(store);
        if (!store->retry_ms)
            chat_prune_if_due(&store->chat, store->writer.database, now_ns(), store->log);
    }
    database_set_patience(store->writer.database, CLOSING_PATIENCE_MS);
    while (store->backlog.first && work(store, &replies))
        continue;
    send_replies(store, &replies);
    return NULL;
}

/* Returns an errno value. */
static int start_thread(Store *store)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&store->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&store->mutex, NULL);

    return thread_start(&store->thread, run_thread, store);
}

static void store_free(Store *store)
{
    writer_close(&store->writer);
    pthread_cond_destroy(&store->changed);
    pthread_mutex_destroy(&store->mutex);
    job_free(store->polled);
    free(store);
}

Store *store_open(const StoreOptions *options, Error *error)
{
    Store *store = NEW(Store);
    store->wake = options->wake;
    store->context = options->context;
    store->ledger_days = options->ledger_days;
    store->log = options->log;
    if (!writer_open(&store->writer, options, error)) {
        free(store);
        return NULL;
    }
    int result = start_thread(store);
    if (result == 0)
        return store;
    error_set(error, "%s: cannot start the writer: %s", store->writer.database->path,
              strerror(result));
    store_free(store);
    return NULL;
}

void store_load(Store *store, const char *session, void *owner)
{
    queue_push(&store->unflushed, job_new(JOB_LOAD, session, owner));
}

void store_release(Store *store, const char *session, void *owner)
{
    queue_push(&store->unflushed, job_new(JOB_RELEASE, session, owner));
}

void store_look_up(Store *store, const char *session, void *owner)
{
    Job *job = job_new(JOB_LOAD, session, owner);
    job->names_only = true;
    queue_push(&store->unflushed, job);
}

void store_load_bans(Store *store, void *owner)
{
    queue_push(&store->unflushed, job_new(JOB_LOAD, NULL, owner));
}

void store_commit(Store *store, const char *session, const SaveBatch *batch, void *owner)
{
    Job *job = job_new(JOB_COMMIT, session, owner);
    job->batch = shape_copy(&SAVE_BATCH_SHAPE, batch, 1, &job->arena);
    queue_push(&store->unflushed, job);
}

void store_claim(Store *store, const char *session, const Login *login, void *owner)
{
    Job *job = job_new(JOB_CLAIM, session, owner);
    job->login = *login;
    job->login.player = arena_text(&job->arena, login->player);
    job->login.typed_session = arena_text(&job->arena, login->typed_session);
    job->login.typed_player = arena_text(&job->arena, login->typed_player);
    queue_push(&store->unflushed, job);
}

void store_change_access(Store *store, const AccessChange *change, void *owner)
{
    bool about_ban = change->type == ACCESS_BAN || change->type == ACCESS_UNBAN;
    Job *job = job_new(JOB_ACCESS, about_ban ? NO_SESSION : change->subject.session, owner);
    const Ban *subject = shape_copy(&BAN_SHAPE, &change->subject, 1, &job->arena);
    job->access =
        (AccessChange){change->type, *subject, arena_text(&job->arena, change->password_hash)};
    queue_push(&store->unflushed, job);
}

void store_label_slots(Store *store, SlotLabels labels, void *owner)
{
    Job *job = job_new(JOB_LABEL, NO_SESSION, owner);
    SlotLabel *copies = arena_copy(&job->arena, labels.items, labels.count, sizeof *copies);
    for (size_t i = 0; i < labels.count; i++)
        copies[i].name = arena_text(&job->arena, copies[i].name);
    job->labels = (SlotLabels){copies, labels.count};
    queue_push(&store->unflushed, job);
}

void store_amend(Store *store, const Amendment *amendment, void *owner)
{
    Job *job = job_new(JOB_AMEND, NO_SESSION, owner);
    job->amendment = amendment;
    queue_push(&store->unflushed, job);
}

int64_t store_first_session_count(const Store *store)
{
    return store->writer.first_session_count;
}

BanList store_first_bans(const Store *store)
{
    return store->writer.first_bans;
}

static void hand_over(Store *store, bool closing)
{
    pthread_mutex_lock(&store->mutex);
    for (const Job *job = store->unflushed.first; job; job = job->next)
        store->statistics.backlog++;
    queue_move(&store->flushed, &store->unflushed);
    store->closing = closing;
    pthread_mutex_unlock(&store->mutex);
    pthread_cond_signal(&store->changed);
}

void store_flush(Store *store)
{
    if (store->unflushed.first)
        hand_over(store, false);
}

bool store_poll(Store *store, StoreReply *reply)
{
    job_free(store->polled);
    pthread_mutex_lock(&store->mutex);
    store->polled = queue_pop(&store->replies);
    if (store->polled && store->polled->reply.type == STORE_COMMITTED)
        histogram_add(&store->statistics.waits, now_ns() - store->polled->queued_ns);
    pthread_mutex_unlock(&store->mutex);
    if (store->polled)
        *reply = store->polled->reply;
    return store->polled != NULL;
}

StoreStatistics store_statistics(Store *store)
{
    pthread_mutex_lock(&store->mutex);
    StoreStatistics statistics = store->statistics;
    pthread_mutex_unlock(&store->mutex);
    return statistics;
}

bool store_close(Store *store, Error *error)
{
    hand_over(store, true);
    pthread_join(store->thread, NULL);

    bool in_place = writer_check(&store->writer, error);
    size_t lost = 0;
    for (Job *job; (job = queue_pop(&store->backlog)); job_free(job))
        lost += job->type != JOB_LOAD;
    /* Nobody has heard of the rejections that were not polled. */
    for (Job *job; (job = queue_pop(&store->replies)); job_free(job)) {
        if (job->reply.type == STORE_REJECTED && lost++ == 0)
            error_set(&store->problem, "%s", job->reply.problem);
    }
    if (lost && in_place)
        error_set(error, "%s; %zu %s not saved", store->problem.message, lost,
                  lost == 1 ? "write was" : "writes were");
    store_free(store);
    return in_place && lost == 0;
}
