#include "persistence/fleet/lease.h"

#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/thread.h"

enum {
    RETRY_MS = 250,
    PATIENCE_MS = 500,
    /* The server stops trusting its lease this long before anyone may remove it. */
    MARGIN_MS = 1000,
    /* After an outage every heartbeat is old. Each server gets this long to return. */
    GRACE_MS = 3000,
    STUCK_LOOP_MS = 10000,
};

struct Lease {
    LeaseOptions options;
    pthread_t thread;

    /* The thread's own, until it ends. */
    Database *database;
    bool listed; /* as far as it knows */
    uint64_t last_beat_ms, steady_since_ms;

    /* Shared, under the mutex. */
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    LeaseState state;
    uint64_t held_until_ms, polled_ms;
    bool draining, closing, nudged;
    Error problem;
    ServerList heirs;
    Arena heirs_arena;
};

/* This clock goes on while the machine is suspended, as the database's does. */
static uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* The new term begins before the server is listed again, so no session of the old one is trusted
 * under the new lease. */
static bool renew(Lease *lease, const FleetServer *self, Error *error)
{
    if (!servers_beat(lease->database, self, &lease->listed, error))
        return false;
    if (lease->listed)
        return true;
    pthread_mutex_lock(&lease->mutex);
    lease->state.term++;
    lease->held_until_ms = 0;
    pthread_mutex_unlock(&lease->mutex);
    return servers_enter(lease->database, self, false, error);
}

static void note_renewal(Lease *lease, uint64_t began_ms)
{
    if (now_ms() - lease->last_beat_ms > OVERDUE_MS)
        lease->steady_since_ms = now_ms();
    lease->last_beat_ms = began_ms;
    pthread_mutex_lock(&lease->mutex);
    lease->held_until_ms = began_ms + LEASE_MS - MARGIN_MS;
    pthread_mutex_unlock(&lease->mutex);
}

static bool look_around(Lease *lease, const FleetServer *self, Error *error)
{
    Arena arena = {0};
    Census census;
    bool counted = servers_count(lease->database, self->id, &arena, &census, error);
    if (counted) {
        pthread_mutex_lock(&lease->mutex);
        Arena old = lease->heirs_arena;
        lease->heirs_arena = arena;
        arena = old;
        lease->heirs = census.heirs;
        lease->state.surveys++;
        lease->state.drain_told = self->draining;
        pthread_mutex_unlock(&lease->mutex);
    }
    arena_free(&arena);
    return counted &&
           (!census.any_lapsed || now_ms() - lease->steady_since_ms < GRACE_MS ||
            servers_remove_lapsed(lease->database, self->id, lease->options.removed, error));
}

static bool beat(Lease *lease, bool draining, Error *error)
{
    FleetServer self = lease->options.self;
    self.draining = draining;
    uint64_t began_ms = now_ms();
    if (!renew(lease, &self, error)) {
        lease->last_beat_ms = 0;
        return false;
    }
    note_renewal(lease, began_ms);
    return look_around(lease, &self, error);
}

/* Must hold the mutex. */
static void rest(Lease *lease, long ms)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    long ns = until.tv_nsec + ms % 1000 * 1000000;
    until = (struct timespec){until.tv_sec + ms / 1000 + ns / 1000000000, ns % 1000000000};
    while (!lease->nudged && pthread_cond_timedwait(&lease->changed, &lease->mutex, &until) == 0)
        continue;
    lease->nudged = false;
}

static void *run_thread(void *argument)
{
    Lease *lease = argument;
    pthread_mutex_lock(&lease->mutex);
    while (!lease->closing) {
        bool draining = lease->draining;
        bool stuck = now_ms() - lease->polled_ms > STUCK_LOOP_MS;
        pthread_mutex_unlock(&lease->mutex);
        Error problem;
        error_set(&problem, "the server stood still, or the database is slow to answer");
        bool well = !stuck && beat(lease, draining, &problem);
        pthread_mutex_lock(&lease->mutex);
        lease->problem = problem;
        if (!lease->closing)
            lease->options.wake(lease->options.context);
        rest(lease, well ? BEAT_MS : RETRY_MS);
    }
    pthread_mutex_unlock(&lease->mutex);
    return NULL;
}

static Lease *lease_new(const LeaseOptions *options)
{
    Lease *lease = NEW(Lease);
    lease->options = *options;
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&lease->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&lease->mutex, NULL);
    return lease;
}

/* If the database cannot be told, the lease lapses by itself. */
static void lease_free(Lease *lease)
{
    if (lease->last_beat_ms)
        servers_leave(lease->database, lease->options.self.id, &(Error){0});
    database_close(lease->database);
    pthread_cond_destroy(&lease->changed);
    pthread_mutex_destroy(&lease->mutex);
    arena_free(&lease->heirs_arena);
    free(lease);
}

static bool start(Lease *lease, Error *error)
{
    database_set_patience(lease->database, LEASE_MS);
    uint64_t began_ms = now_ms();
    if (!servers_enter(lease->database, &lease->options.self, true, error))
        return false;
    database_set_patience(lease->database, PATIENCE_MS);
    note_renewal(lease, began_ms);
    lease->polled_ms = now_ms();
    int result = thread_start(&lease->thread, run_thread, lease);
    return result == 0 || error_set(error, "cannot start the heartbeat: %s", strerror(result));
}

Lease *lease_open(const LeaseOptions *options, Error *error)
{
    Lease *lease = lease_new(options);
    lease->database =
        database_open(&(DatabaseOptions){.path = options->database, .access = DATABASE_OWN}, error);
    if (lease->database && start(lease, error))
        return lease;
    lease_free(lease);
    return NULL;
}

LeaseState lease_poll(Lease *lease)
{
    pthread_mutex_lock(&lease->mutex);
    lease->polled_ms = now_ms();
    LeaseState state = lease->state;
    state.held = lease->polled_ms < lease->held_until_ms;
    pthread_mutex_unlock(&lease->mutex);
    return state;
}

void lease_problem(Lease *lease, Error *problem)
{
    pthread_mutex_lock(&lease->mutex);
    *problem = lease->problem;
    pthread_mutex_unlock(&lease->mutex);
}

ServerList lease_heirs(Lease *lease, Arena *arena)
{
    pthread_mutex_lock(&lease->mutex);
    size_t count = lease->heirs.count;
    ServerAddresses *copies = arena_copy(arena, lease->heirs.items, count, sizeof *copies);
    for (size_t i = 0; i < count; i++)
        copies[i] = (ServerAddresses){arena_text(arena, copies[i].address),
                                      arena_text(arena, copies[i].url)};
    pthread_mutex_unlock(&lease->mutex);
    return (ServerList){copies, count};
}

static void raise_flag(Lease *lease, bool *flag)
{
    pthread_mutex_lock(&lease->mutex);
    *flag = lease->nudged = true;
    pthread_cond_signal(&lease->changed);
    pthread_mutex_unlock(&lease->mutex);
}

void lease_drain(Lease *lease)
{
    raise_flag(lease, &lease->draining);
}

void lease_close(Lease *lease)
{
    if (!lease)
        return;
    raise_flag(lease, &lease->closing);
    pthread_join(lease->thread, NULL);
    lease_free(lease);
}
