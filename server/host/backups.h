/* Scheduled backups. They have a thread and a read-only connection of their own, so neither the
 * tick nor the writer waits for one, and an idle server makes them too. */
#pragma once

#include <pthread.h>
#include <stdint.h>

#include "base/error.h"
#include "base/log.h"

typedef struct Backups Backups;

/* How the schedule has fared. Times are in seconds since 1970, and 0 for never. */
typedef struct BackupFigures {
    bool scheduled;
    bool failing;    /* the last attempt failed */
    int64_t good_at; /* when a backup was last made, or found to be still current */
    int64_t failed_at;
    uint64_t failures;
    Error problem; /* of the last failure */
} BackupFigures;

/* The figures, shared between threads. It may be read before the schedule starts and after it
 * stops. */
typedef struct BackupHistory {
    pthread_mutex_t mutex;
    BackupFigures figures;
} BackupHistory;

/* NULL is the history of a server without backups. */
BackupFigures backup_history_read(BackupHistory *history);

typedef struct BackupOptions {
    const char *folder; /* made if it is missing */
    int64_t interval_ms;
    int keep;
    BackupHistory *history;
} BackupOptions;

/* The first is due one interval after the newest in the folder, or at once if there is none. The
 * texts, the history and the log must outlive the schedule. */
Backups *backups_start(const char *database, const BackupOptions *options, const Log *log,
                       Error *error);

/* Abandons a backup under way, and frees the schedule. Accepts NULL. */
void backups_stop(Backups *backups);
