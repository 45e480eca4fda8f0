#include "server/prove/search/parallel.h"

#include <sched.h>
#include <stdatomic.h>

#include "base/thread.h"

enum { MAX_THREADS = 256 };

typedef struct Jobs {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Jobs;

static void *take_jobs(void *argument)
{
    Jobs *jobs = argument;
    for (size_t index; (index = atomic_fetch_add(&jobs->next, 1)) < jobs->count;)
        jobs->job(jobs->context, index);
    return NULL;
}

static int count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores);
}

void run_in_parallel(int threads, size_t count, void (*job)(void *context, size_t index),
                     void *context)
{
    Jobs jobs = {job, context, count, 0};
    size_t wanted = (size_t)(threads > 0 ? threads : count_cores());
    pthread_t helpers[MAX_THREADS];
    size_t started = 0;
    /* The caller works too, so a thread that cannot start only costs time. */
    while (started + 1 < wanted && started + 1 < count && started < MAX_THREADS &&
           !thread_start(&helpers[started], take_jobs, &jobs))
        started++;
    take_jobs(&jobs);
    while (started)
        pthread_join(helpers[--started], NULL);
}
