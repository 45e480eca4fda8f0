#include "server/host/admin/reload.h"

#include "server/host/recording/world_digest.h"

/* A moved session describes itself to its players again, so a full server takes many ticks. */
enum { MOVES_PER_TICK = 4 };

void reload_log_faults(const Log *log, const Diagnostics *faults)
{
    ARRAY_EACH (const Diagnostic, fault, faults->list)
        log_write(log, fault->severity == SEVERITY_ERROR ? LOG_ERROR : LOG_WARNING, "%s: %s%s%s",
                  fault->file, fault->place, *fault->place ? ": " : "", fault->cause);
}

static void read_world(void *context)
{
    Reload *reload = context;
    reload->incoming = world_load(reload->folder, &reload->faults);
    if (reload->incoming && reload->recorded)
        reload->digest = world_digest(reload->folder);
    reload->has_read = true;
}

void reload_begin(Reload *reload, const Host *host)
{
    log_write(host->services.log, LOG_INFO, "reloading %s", reload->folder);
    diagnostics_free(&reload->faults);
    reload->sessions_moved = 0;
    reload->resting_ticks = 0;
    reload->recorded = host->services.recorder != NULL;
    reload->has_read = false;
    reload->phase = RELOAD_READING;
    if (uv_thread_create(&reload->reader, read_world, reload) != 0) {
        report_error((Origin){&reload->faults, reload->folder, ""}, "no thread is free to read it");
        reload->phase = RELOAD_MOVING;
    }
}

static void put_in_force(Reload *reload, Host *host)
{
    uv_thread_join(&reload->reader);
    reload_log_faults(host->services.log, &reload->faults);
    if (reload->incoming) {
        host->services.world = reload->incoming;
        recorder_note_world(host->services.recorder, reload->digest);
    }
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
    for (size_t i = 0; i < host->rooms.count; i++) {
        Room *room = host->rooms.items[i];
        if (!room->session || room->world == host->services.world)
            continue;
        if (moves++ == MOVES_PER_TICK || told >= allowance)
            return false;
        size_t held = room->gate.bytes.count;
        room_change_world(room);
        told += room->gate.bytes.count - held;
        reload->sessions_moved++;
        if (told >= allowance)
            reload->resting_ticks = room_count_seated(room);
    }
    return true;
}

bool reload_continue(Reload *reload, Host *host)
{
    if (reload->phase == RELOAD_READING && reload->has_read)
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
    if (reload->phase == RELOAD_READING)
        uv_thread_join(&reload->reader);
    world_free(reload->incoming);
    world_free(reload->current);
    diagnostics_free(&reload->faults);
}
