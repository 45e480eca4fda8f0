#include "server/host/admin/reload.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/thread.h"
#include "server/host/author/faults.h"
#include "server/host/author/tools.h"
#include "server/host/recording/recorder.h"
#include "server/net/web/link.h"

/* A moved session describes itself to its players again, so a full server takes many ticks. */
enum { MOVES_PER_TICK = 4 };

/* The work of the reading thread. Whichever of it and the reload lets go last frees it. */
typedef struct Reading {
    char *folder;
    bool recorded; /* so the digest is needed */
    World *world;
    Blueprints *blueprints;
    Diagnostics faults;
    uint64_t digest;
    atomic_bool let_go;
} Reading;

void reload_log_faults(const Log *log, const Diagnostics *faults)
{
    ARRAY_EACH (const Diagnostic, fault, faults->list)
        log_write(log, fault->severity == SEVERITY_ERROR ? LOG_ERROR : LOG_WARNING, "%s: %s%s%s",
                  fault->file, fault->place, *fault->place ? ": " : "", fault->cause);
}

static void reading_free(Reading *reading)
{
    blueprints_free(reading->blueprints);
    world_free(reading->world);
    diagnostics_free(&reading->faults);
    free(reading->folder);
    free(reading);
}

static void *read_world(void *context)
{
    Reading *reading = context;
    reading->world = world_load(reading->folder, &reading->faults);
    if (reading->world)
        reading->blueprints = blueprints_make(reading->world);
    if (reading->world && reading->recorded)
        reading->digest = world_digest(reading->folder);
    if (atomic_exchange(&reading->let_go, true))
        reading_free(reading);
    return NULL;
}

void reload_begin(Reload *reload, const Host *host)
{
    log_write(host->services.log, LOG_INFO, "reloading %s", reload->folder);
    reload->sessions_moved = 0;
    reload->resting_ticks = 0;
    reload->phase = RELOAD_READING;
    Reading *reading = reload->reading = NEW(Reading);
    reading->folder = memory_copy_text(reload->folder);
    reading->recorded = host->services.recorder != NULL;
    pthread_t reader; /* it takes no signals, since it may outlive their handlers */
    if (thread_start(&reader, read_world, reading) == 0) {
        pthread_detach(reader);
    } else {
        report_error((Origin){&reading->faults, reload->folder, ""},
                     "no thread is free to read it");
        reading->let_go = true;
    }
}

bool reload_has_read(const Reload *reload)
{
    return reload->reading->let_go;
}

static void put_in_force(Reload *reload, Host *host)
{
    Reading *reading = reload->reading;
    Error error;
    if (reading->world && budget_change_world(host, reading->world, &error)) {
        host->services.world = reload->incoming = reading->world;
        reading->world = NULL;
        blueprints_free(host->services.blueprints);
        host->services.blueprints = reading->blueprints;
        reading->blueprints = NULL;
        host_label_slots(host);
        recorder_note_world(host->services.recorder, reading->digest);
    } else if (reading->world) {
        report_error((Origin){&reading->faults, reload->folder, ""}, "%s", error.message);
    }
    reload->kept_old_certificate = host->web && !web_link_reload(host->web, &error);
    if (reload->kept_old_certificate)
        report_warning((Origin){&reading->faults, "--web-cert", ""},
                       "%s; the old certificate stays", error.message);
    diagnostics_free(&reload->faults);
    reload->faults = reading->faults;
    reading->faults = (Diagnostics){0};
    reload_log_faults(host->services.log, &reload->faults);
    faults_replace(host, &reload->faults, reload->folder);
    reading_free(reading);
    reload->reading = NULL;
    reload->phase = RELOAD_MOVING;
}

/* True once no session is left in the old world. A party moves at once, so one that overdraws the
 * tick's allowance is given a tick for each player, in which the host catches up. */
static bool move_sessions(Reload *reload, Host *host)
{
    if (reload->resting_ticks > 0 && --reload->resting_ticks > 0)
        return false;
    size_t allowance = host_introduction_allowance(host);
    int moves = 0;
    size_t told = 0;
    for (size_t i = 0; i < host->instances.count; i++) {
        Instance *instance = host->instances.items[i];
        if (!instance->session || instance->world == host->services.world)
            continue;
        if (moves++ == MOVES_PER_TICK || told >= allowance)
            return false;
        size_t before = instance_told(instance);
        instance_change_world(instance);
        author_announce_world(instance);
        told += instance_told(instance) - before;
        reload->sessions_moved++;
        if (told >= allowance)
            reload->resting_ticks = instance_count_seated(instance);
    }
    return true;
}

bool reload_continue(Reload *reload, Host *host)
{
    if (reload->phase == RELOAD_READING && reload_has_read(reload))
        put_in_force(reload, host);
    if (reload->phase != RELOAD_MOVING || !move_sessions(reload, host))
        return false;

    const Log *log = host->services.log;
    reload->phase = RELOAD_IDLE;
    reload->succeeded = reload->incoming != NULL;
    if (reload->succeeded) {
        world_free(reload->current);
        reload->current = reload->incoming;
        reload->incoming = NULL;
        log_write(log, LOG_INFO, "reloaded '%s'; sessions moved: %zu", reload->current->name,
                  reload->sessions_moved);
    } else {
        log_write(log, LOG_ERROR, "cannot reload %s; the old world stays in force", reload->folder);
    }
    return true;
}

void reload_free(Reload *reload)
{
    if (reload->reading && atomic_exchange(&reload->reading->let_go, true))
        reading_free(reload->reading);
    world_free(reload->incoming);
    world_free(reload->current);
    diagnostics_free(&reload->faults);
}
