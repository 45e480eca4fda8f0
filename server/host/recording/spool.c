#include "server/host/recording/spool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "server/host/recording/archive.h"

struct SpoolFile {
    Spool *spool;
    char *name;
    atomic_bool abandoned; /* nothing more is queued */
    ArchiveFile *on_disk;  /* this and `broken` are the thread's */
    bool broken;
};

typedef struct Job {
    struct Job *next;
    SpoolFile *file;
    size_t size; /* 0 finishes the file */
    uint8_t bytes[];
} Job;

struct Spool {
    const Log *log;
    Archive archive; /* the thread's */
    pthread_t thread;
    atomic_size_t queued_bytes;

    pthread_mutex_t mutex; /* over the rest; never held while writing */
    pthread_cond_t changed;
    Job *first, **end;
    bool closing;
};

void spool_abandon(SpoolFile *file, const char *cause)
{
    if (!atomic_exchange(&file->abandoned, true))
        log_write(file->spool->log, LOG_WARNING, "the recording %s ends early: %s", file->name,
                  cause);
}

static void write_job(Archive *archive, const Job *job)
{
    SpoolFile *file = job->file;
    Error error;
    if (!file->on_disk)
        file->on_disk = archive_create(archive, file->name, &error);
    file->broken = !file->on_disk ||
                   !archive_append(archive, file->on_disk, (Slice){job->bytes, job->size}, &error);
    if (file->broken)
        spool_abandon(file, error.message);
}

static void run_job(Spool *spool, Job *job)
{
    SpoolFile *file = job->file;
    if (job->size == 0) {
        if (file->on_disk)
            archive_finish(&spool->archive, file->on_disk);
        free(file->name);
        free(file);
    } else if (!file->broken) {
        write_job(&spool->archive, job);
    }
    spool->queued_bytes -= sizeof *job + job->size;
    free(job);
}

/* Takes the whole queue. NULL once the spool is closing and nothing is left. */
static Job *await_jobs(Spool *spool)
{
    pthread_mutex_lock(&spool->mutex);
    while (!spool->first && !spool->closing)
        pthread_cond_wait(&spool->changed, &spool->mutex);
    Job *jobs = spool->first;
    spool->first = NULL;
    spool->end = &spool->first;
    pthread_mutex_unlock(&spool->mutex);
    return jobs;
}

static void *run(void *context)
{
    Spool *spool = context;
    for (Job *job; (job = await_jobs(spool));) {
        for (Job *next; job; job = next) {
            next = job->next;
            run_job(spool, job);
        }
    }
    return NULL;
}

static void spool_free(Spool *spool)
{
    archive_close(&spool->archive);
    pthread_cond_destroy(&spool->changed);
    pthread_mutex_destroy(&spool->mutex);
    free(spool);
}

Spool *spool_open(const char *folder, uint64_t total, const Log *log, Error *error)
{
    Archive archive;
    if (!archive_open(&archive, folder, total, error))
        return NULL;
    Spool *spool = NEW(Spool);
    spool->log = log;
    spool->archive = archive;
    spool->end = &spool->first;
    pthread_mutex_init(&spool->mutex, NULL);
    pthread_cond_init(&spool->changed, NULL);
    int status = pthread_create(&spool->thread, NULL, run, spool);
    if (status == 0)
        return spool;
    error_set(error, "cannot start the thread that records: %s", strerror(status));
    spool_free(spool);
    return NULL;
}

void spool_close(Spool *spool)
{
    pthread_mutex_lock(&spool->mutex);
    spool->closing = true;
    pthread_cond_signal(&spool->changed);
    pthread_mutex_unlock(&spool->mutex);

    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += SPOOL_CLOSE_SECONDS;
    if (pthread_timedjoin_np(spool->thread, NULL, &deadline) == 0)
        spool_free(spool);
    else
        log_write(spool->log, LOG_WARNING, "recordings end early: their disk is stuck");
}

SpoolFile *spool_begin(Spool *spool, const char *session)
{
    SpoolFile *file = NEW(SpoolFile);
    file->spool = spool;
    file->name = archive_name_for(session);
    return file;
}

static void submit(SpoolFile *file, Slice bytes)
{
    Spool *spool = file->spool;
    Job *job = memory_alloc(1, sizeof *job + bytes.size);
    job->file = file;
    job->size = bytes.size;
    if (bytes.size > 0)
        memcpy(job->bytes, bytes.bytes, bytes.size);
    spool->queued_bytes += sizeof *job + bytes.size;

    pthread_mutex_lock(&spool->mutex);
    *spool->end = job;
    spool->end = &job->next;
    pthread_cond_signal(&spool->changed);
    pthread_mutex_unlock(&spool->mutex);
}

bool spool_write(SpoolFile *file, Slice bytes)
{
    if (file->spool->queued_bytes + bytes.size > MAX_SPOOLED_BYTES)
        spool_abandon(file, "the disk is not keeping up");
    if (file->abandoned)
        return false;
    if (bytes.size > 0)
        submit(file, bytes);
    return true;
}

void spool_finish(SpoolFile *file)
{
    submit(file, (Slice){0});
}
