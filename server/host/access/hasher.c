#include "server/host/access/hasher.h"

#include <pthread.h>
#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "base/thread.h"

struct HashJob {
    Password password;
    bool makes;
    HashResult result;
    bool ended;
};

struct Hasher {
    pthread_t thread;
    pthread_mutex_t mutex; /* guards what follows, and every job */
    pthread_cond_t changed;
    ARRAY(HashJob *) queue;
    HashJob *running; /* NULL once dropped: the thread works on a copy */
    bool closing;
};

static HashOutcome run_job(HashJob *job)
{
    if (!job->makes)
        return password_hash_try(&job->result.hash, job->password.text);
    return password_hash_make(job->password.text, &job->result.hash) ? HASH_FITS : HASH_NO_MEMORY;
}

/* Holds the mutex, except while it hashes. */
static void run_first(Hasher *hasher)
{
    hasher->running = hasher->queue.items[0];
    ARRAY_REMOVE(hasher->queue, 0);
    HashJob copy = *hasher->running;
    pthread_mutex_unlock(&hasher->mutex);

    copy.result.outcome = run_job(&copy);
    sodium_memzero(&copy.password, sizeof copy.password);
    copy.ended = true;

    pthread_mutex_lock(&hasher->mutex);
    if (hasher->running)
        *hasher->running = copy;
    hasher->running = NULL;
}

static void *run_thread(void *argument)
{
    Hasher *hasher = argument;
    pthread_mutex_lock(&hasher->mutex);
    while (!hasher->closing) {
        if (hasher->queue.count > 0)
            run_first(hasher);
        else
            pthread_cond_wait(&hasher->changed, &hasher->mutex);
    }
    pthread_mutex_unlock(&hasher->mutex);
    return NULL;
}

static void hasher_free(Hasher *hasher)
{
    pthread_cond_destroy(&hasher->changed);
    pthread_mutex_destroy(&hasher->mutex);
    ARRAY_FREE(hasher->queue);
    free(hasher);
}

Hasher *hasher_open(Error *error)
{
    Hasher *hasher = NEW(Hasher);
    pthread_mutex_init(&hasher->mutex, NULL);
    pthread_cond_init(&hasher->changed, NULL);

    int result = thread_start(&hasher->thread, run_thread, hasher);
    if (result == 0)
        return hasher;
    error_set(error, "cannot start the thread that checks passwords: %s", strerror(result));
    hasher_free(hasher);
    return NULL;
}

void hasher_close(Hasher *hasher)
{
    pthread_mutex_lock(&hasher->mutex);
    hasher->closing = true;
    pthread_cond_signal(&hasher->changed);
    pthread_mutex_unlock(&hasher->mutex);
    pthread_join(hasher->thread, NULL);
    hasher_free(hasher);
}

HashJob *hasher_start(Hasher *hasher, const char *password, const PasswordHash *hash)
{
    HashJob *job = NULL;
    pthread_mutex_lock(&hasher->mutex);
    if (hasher->queue.count < MAX_QUEUED_HASHES) {
        job = NEW(HashJob);
        snprintf(job->password.text, sizeof job->password.text, "%s", password);
        job->makes = !hash;
        if (hash)
            job->result.hash = *hash;
        ARRAY_PUSH(hasher->queue, job);
        pthread_cond_signal(&hasher->changed);
    }
    pthread_mutex_unlock(&hasher->mutex);
    return job;
}

bool hasher_poll(Hasher *hasher, const HashJob *job, HashResult *result)
{
    pthread_mutex_lock(&hasher->mutex);
    bool ended = job->ended;
    *result = job->result;
    pthread_mutex_unlock(&hasher->mutex);
    return ended;
}

void hasher_drop(Hasher *hasher, HashJob *job)
{
    if (!job)
        return;
    pthread_mutex_lock(&hasher->mutex);
    if (hasher->running == job)
        hasher->running = NULL;
    for (size_t i = hasher->queue.count; i-- > 0;)
        if (hasher->queue.items[i] == job)
            ARRAY_REMOVE(hasher->queue, i);
    pthread_mutex_unlock(&hasher->mutex);
    sodium_memzero(job, sizeof *job);
    free(job);
}
