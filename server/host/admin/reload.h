/* Reading the world again on a thread of its own, and moving the live sessions into it. */
#pragma once

#include "server/host/state.h"

typedef enum ReloadPhase { RELOAD_IDLE, RELOAD_READING, RELOAD_MOVING } ReloadPhase;

/* Set `folder` and leave the rest zero. */
typedef struct Reload {
    const char *folder;
    ReloadPhase phase;
    Diagnostics faults; /* these four tell of the last reload to end */
    bool succeeded, kept_old_certificate;
    size_t sessions_moved;

    int resting_ticks;       /* until the next session may move */
    struct Reading *reading; /* during RELOAD_READING */
    World *incoming;
    World *current; /* NULL while the host's first world, which is not ours, is in force */
} Reload;

/* Only while it is idle. */
void reload_begin(Reload *reload, const Host *host);

/* Whether the reading is over, so that the next reload_continue moves on. */
bool reload_has_read(const Reload *reload);

/* Does a tick's share of the work. True if the reload has just ended. */
bool reload_continue(Reload *reload, Host *host);

/* Only once the host is closed. It does not wait for a world that is still being read. */
void reload_free(Reload *reload);

void reload_log_faults(const Log *log, const Diagnostics *faults);
