#include "server/host/backups.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <semaphore.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "base/memory.h"
#include "persistence/tools/backup.h"
#include "server/host/metronome.h"

/* What follows the save's name in the name of a scheduled backup. */
#define ENDING ".[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9]-[0-9][0-9][0-9][0-9][0-9][0-9].backup"

struct Backups {
    BackupOptions options;
    const char *name; /* of the save, without its folder */
    const Log *log;
    uv_thread_t thread;
    sem_t stop_asked;
    atomic_bool stopping;

    /* The thread's own. */
    Database *source;
    const char *newest; /* in `arena`; NULL until one has been made */
    int64_t mark;       /* of the save, just before that */
    Arena arena;
};

typedef ARRAY(const char *) Paths;

/* This save's regular files in the folder whose names end as `pattern` says, oldest first. */
static Paths find(const Backups *backups, const char *pattern, Arena *arena)
{
    Paths paths = {0};
    struct dirent **entries = NULL;
    int count = scandir(backups->options.folder, &entries, NULL, alphasort);
    size_t length = strlen(backups->name);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strncmp(name, backups->name, length) == 0 && fnmatch(pattern, name + length, 0) == 0) {
            const char *path = arena_format(arena, "%s/%s", backups->options.folder, name);
            struct stat status;
            if (lstat(path, &status) == 0 && S_ISREG(status.st_mode))
                ARRAY_PUSH(paths, path);
        }
        free(entries[i]);
    }
    free((void *)entries);
    return paths;
}

static void remove_file(const Backups *backups, const char *path)
{
    if (unlink(path) != 0)
        log_write(backups->log, LOG_WARNING, "cannot remove %s: %s", path, strerror(errno));
}

/* The one just made stays whatever its name, since the clock may have been set back. */
static void remove_old(const Backups *backups, Arena *arena)
{
    Paths paths = find(backups, ENDING, arena);
    int kept = 1;
    for (size_t i = paths.count; i-- > 0;)
        if (strcmp(paths.items[i], backups->newest) != 0 && backup_recognise(paths.items[i]) &&
            ++kept > backups->options.keep)
            remove_file(backups, paths.items[i]);
    ARRAY_FREE(paths);
}

static void remove_unfinished(const Backups *backups, Arena *arena)
{
    Paths paths = find(backups, ENDING BACKUP_PARTIAL "??????*", arena);
    for (size_t i = 0; i < paths.count; i++)
        remove_file(backups, paths.items[i]);
    ARRAY_FREE(paths);
}

static bool back_up_if_changed(Backups *backups, Arena *arena, Error *error)
{
    int64_t mark = 0;
    if (!backup_change_mark(backups->source, &mark, error))
        return false;
    if (backups->newest && mark == backups->mark && access(backups->newest, F_OK) == 0) {
        log_write(backups->log, LOG_DEBUG, "no backup is needed: nothing has changed");
        return true;
    }
    remove_unfinished(backups, arena);
    const char *path = arena_format(arena, "%s/%s.%s.backup", backups->options.folder,
                                    backups->name, backup_stamp(time(NULL), arena));
    if (!backup_write(backups->source, path, &backups->stopping, error))
        return false;
    arena_reset(&backups->arena);
    backups->newest = arena_text(&backups->arena, path);
    backups->mark = mark;
    remove_old(backups, arena);
    log_write(backups->log, LOG_INFO, "backed up to %s", path);
    return true;
}

BackupFigures backup_history_read(BackupHistory *history)
{
    if (!history)
        return (BackupFigures){0};
    pthread_mutex_lock(&history->mutex);
    BackupFigures figures = history->figures;
    pthread_mutex_unlock(&history->mutex);
    figures.scheduled = true;
    return figures;
}

/* `problem` is NULL for a success. */
static void note_outcome(BackupHistory *history, int64_t when, const Error *problem)
{
    BackupFigures *figures = &history->figures;
    pthread_mutex_lock(&history->mutex);
    figures->failing = problem != NULL;
    if (problem) {
        figures->failed_at = when;
        figures->failures++;
        figures->problem = *problem;
    } else {
        figures->good_at = when;
    }
    pthread_mutex_unlock(&history->mutex);
}

/* When the newest backup in the folder was made, or 0. */
static int64_t newest_time(const Backups *backups, Arena *arena)
{
    Paths paths = find(backups, ENDING, arena);
    int64_t made_at = 0;
    struct stat status;
    for (size_t i = paths.count; !made_at && i-- > 0;)
        if (backup_recognise(paths.items[i]) && stat(paths.items[i], &status) == 0)
            made_at = status.st_mtime;
    ARRAY_FREE(paths);
    return made_at;
}

static int64_t first_wait_ms(const Backups *backups, int64_t made_at)
{
    int64_t age_ms = made_at ? (time(NULL) - made_at) * 1000 : -1;
    int64_t interval_ms = backups->options.interval_ms;
    return age_ms >= 0 && age_ms < interval_ms ? interval_ms - age_ms : 0;
}

/* False if the schedule was stopped meanwhile. */
static bool rest(Backups *backups, int64_t milliseconds)
{
    uint64_t until = uv_hrtime() + (uint64_t)milliseconds * MILLISECOND_NS;
    struct timespec deadline = {(time_t)(until / SECOND_NS), (long)(until % SECOND_NS)};
    TEMP_FAILURE_RETRY(sem_clockwait(&backups->stop_asked, CLOCK_MONOTONIC, &deadline));
    return !backups->stopping;
}

static void run_thread(void *argument)
{
    Backups *backups = argument;
    Arena arena = {0};
    BackupHistory *history = backups->options.history;
    int64_t made_at = newest_time(backups, &arena);
    note_outcome(history, made_at, NULL);
    for (int64_t wait_ms = first_wait_ms(backups, made_at); rest(backups, wait_ms);
         wait_ms = backups->options.interval_ms) {
        Error error;
        if (back_up_if_changed(backups, &arena, &error)) {
            note_outcome(history, time(NULL), NULL);
        } else if (!backups->stopping) {
            note_outcome(history, time(NULL), &error);
            log_write(backups->log, LOG_ERROR, "the backup failed: %s", error.message);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

static bool prepare_folder(const char *folder, Error *error)
{
    struct stat status;
    if ((mkdir(folder, 0700) != 0 && errno != EEXIST) || stat(folder, &status) != 0 ||
        (S_ISDIR(status.st_mode) && access(folder, W_OK | X_OK) != 0))
        return error_set(error, "%s: cannot keep backups here: %s", folder, strerror(errno));
    return S_ISDIR(status.st_mode) ||
           error_set(error, "%s: cannot keep backups here: not a folder", folder);
}

static void backups_free(Backups *backups)
{
    database_close(backups->source);
    sem_destroy(&backups->stop_asked);
    arena_free(&backups->arena);
    free(backups);
}

Backups *backups_start(const char *database, const BackupOptions *options, const Log *log,
                       Error *error)
{
    if (!prepare_folder(options->folder, error))
        return NULL;
    Backups *backups = NEW(Backups);
    const char *slash = strrchr(database, '/');
    backups->name = slash ? slash + 1 : database;
    backups->options = *options;
    backups->log = log;
    sem_init(&backups->stop_asked, 0, 0);
    backups->source = backup_open_source(database, error);
    if (backups->source) {
        int status = uv_thread_create(&backups->thread, run_thread, backups);
        if (status == 0)
            return backups;
        error_set(error, "cannot start the backups: %s", uv_strerror(status));
    }
    backups_free(backups);
    return NULL;
}

void backups_stop(Backups *backups)
{
    if (!backups)
        return;
    backups->stopping = true;
    sem_post(&backups->stop_asked);
    uv_thread_join(&backups->thread);
    backups_free(backups);
}
