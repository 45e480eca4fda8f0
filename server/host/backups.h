/* Scheduled backups. They have a thread and a read-only connection of their own, so neither the
 * tick nor the writer waits for one, and an idle server makes them too. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/log.h"

typedef struct Backups Backups;

typedef struct BackupOptions {
    const char *folder; /* made if it is missing */
    int64_t interval_ms;
    int keep;
} BackupOptions;

/* The first is due one interval after the newest in the folder, or at once if there is none. The
 * texts and the log must outlive the schedule. */
Backups *backups_start(const char *database, const BackupOptions *options, const Log *log,
                       Error *error);

/* Abandons a backup under way, and frees the schedule. Accepts NULL. */
void backups_stop(Backups *backups);
