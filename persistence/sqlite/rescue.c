#include "persistence/sqlite/rescue.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"
#include "persistence/sqlite/driver.h"
#include "persistence/tools/backup.h"

enum { SECONDS_BETWEEN_ATTEMPTS = 10 };

#define RESCUED ".rescued-"

static bool exists(const char *path)
{
    return lstat(path, &(struct stat){0}) == 0;
}

static bool holds_data(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

/* `stem` with the time, and a number if that is taken. */
static const char *unused_name(const char *stem, Arena *arena)
{
    const char *first = arena_format(arena, "%s%s", stem, backup_stamp(time(NULL), arena));
    const char *name = first;
    for (int number = 2; exists(name); number++)
        name = arena_format(arena, "%s.%d", first, number);
    return name;
}

const char *rescue_set_log_aside(const char *resolved, Arena *arena)
{
    const char *log = arena_format(arena, "%s-wal", resolved);
    const char *aside = unused_name(arena_format(arena, "%s.orphaned-", log), arena);
    unlink(arena_format(arena, "%s-shm", resolved));
    if (holds_data(log))
        return rename(log, aside) == 0 ? aside : NULL;
    unlink(log);
    return NULL;
}

/* The save's folder may have gone with it. `error` tells why the first choice failed. */
static const char *write_copy(const SaveIdentity *identity, Arena *arena, Error *error)
{
    const char *save = identity->parts[PART_SAVE].path;
    const char *folder = path_folder(save, arena);
    const char *temporary = getenv("TMPDIR");
    const char *const folders[] = {folder, path_folder(folder, arena),
                                   temporary && *temporary ? temporary : "/tmp"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *stem = arena_format(arena, "%s/%s" RESCUED, folders[i], path_name(save, arena));
        const char *copy = unused_name(stem, arena);
        if (backup_write(identity->database, copy, NULL, i == 0 ? error : &(Error){0}))
            return copy;
    }
    return NULL;
}

static void make_copy(Rescue *rescue, const SaveIdentity *identity, const Error *cause)
{
    Error error;
    arena_reset(&rescue->arena);
    rescue->copy = write_copy(identity, &rescue->arena, &error);
    if (rescue->log && rescue->copy)
        log_write(rescue->log, LOG_ERROR,
                  "%s. Rescued %s to %s: stop the server, and put it back with 'springberry save "
                  "restore'",
                  cause->message,
                  identity->overwritten ? "what is left of it, which may lack progress,"
                                        : "all that players were told",
                  rescue->copy);
    else if (rescue->log && !rescue->failed_at)
        log_write(rescue->log, LOG_ERROR, "%s. Cannot rescue the data, and will keep trying: %s",
                  cause->message, error.message);
    rescue->failed_at = rescue->copy ? 0 : time(NULL);
}

/* Empties the log into the file, which makes that whole wherever it is now. */
static void fold_log(Rescue *rescue, const SaveIdentity *identity)
{
    if (!rescue->folded && !identity->overwritten)
        rescue->folded =
            sqlite3_wal_checkpoint_v2(identity->database->handle, "main",
                                      SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) == SQLITE_OK;
}

/* Whether the next start would open our file, and apply no log of someone else's to it. */
static bool only_log_is_lost(const SaveIdentity *identity)
{
    return identity_has_part(identity, PART_SAVE) && identity_has_part(identity, PART_GIVEN_NAME) &&
           (identity_has_part(identity, PART_LOG) || !holds_data(identity->parts[PART_LOG].path));
}

/* SQLite would apply our log to whatever has taken the save's place. */
static void spare_successor(const SaveIdentity *identity)
{
    const NamedFile *save = &identity->parts[PART_SAVE];
    if (identity->overwritten != save &&
        (identity_has_part(identity, PART_SAVE) || !exists(save->path)))
        return;
    Arena arena = {0};
    if (identity_has_part(identity, PART_LOG) && identity_has_part(identity, PART_INDEX))
        rescue_set_log_aside(save->path, &arena);
    arena_free(&arena);
}

static void keep_data(Rescue *rescue, const SaveIdentity *identity, Error *error)
{
    const Error cause = *error;
    if (only_log_is_lost(identity)) {
        fold_log(rescue, identity);
        if (rescue->folded) {
            error_set(error, "%s; all that players were told is in %s, so restart the server",
                      cause.message, identity->database->path);
            return;
        }
    }
    bool is_due = llabs(time(NULL) - rescue->failed_at) >= SECONDS_BETWEEN_ATTEMPTS;
    if (rescue->copy ? !exists(rescue->copy) : is_due)
        make_copy(rescue, identity, &cause);
    /* Without a copy, the log may be all that is left on the disk. */
    if (rescue->copy) {
        if (!identity_has_part(identity, PART_SAVE))
            fold_log(rescue, identity);
        error_set(error, "%s; its data is in %s", cause.message, rescue->copy);
    }
    spare_successor(identity);
}

bool rescue_unless_in_place(Rescue *rescue, SaveIdentity *identity, Error *error)
{
    bool in_place = identity_check(identity, error);
    /* Closing must not write to, or remove, files that are someone else's by now. */
    sqlite_keep_log_on_close(identity->database, !in_place);
    if (!in_place) {
        keep_data(rescue, identity, error);
        return false;
    }
    if (rescue->copy)
        unlink(rescue->copy); /* the save holds it all, and is about to hold more */
    *rescue = (Rescue){.log = rescue->log, .arena = rescue->arena};
    return true;
}

void rescue_free(Rescue *rescue)
{
    arena_free(&rescue->arena);
}

static void warn_of_copies(const char *folder, const char *stem, const Log *log)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strncmp(entry->d_name, stem, strlen(stem)) == 0 &&
            !strstr(entry->d_name, BACKUP_PARTIAL))
            log_write(log, LOG_WARNING,
                      "an earlier server lost its save, and rescued it to %s/%s. Put that back "
                      "with 'springberry save restore', or remove it if that is done",
                      folder, entry->d_name);
    closedir(listing);
}

void rescue_warn_at_start(const Database *database, const Log *log)
{
    if (!log)
        return;
    if (database->orphaned_log)
        log_write(log, LOG_WARNING,
                  "%s was missing but its write-ahead log was still there, so this is a NEW, empty "
                  "save. The log is kept as %s; if the old save was moved, it needs that log",
                  database->path, database->orphaned_log);
    struct stat status;
    if (stat(database->resolved, &status) == 0 && status.st_nlink > 1)
        log_write(log, LOG_WARNING,
                  "%s has other hard links. Always use this name: after a crash, the newest "
                  "progress is in the log beside it",
                  database->path);
    Arena arena = {0};
    const char *folder = path_folder(database->resolved, &arena);
    const char *stem = arena_format(&arena, "%s" RESCUED, path_name(database->resolved, &arena));
    warn_of_copies(folder, stem, log);
    warn_of_copies(path_folder(folder, &arena), stem, log);
    arena_free(&arena);
}
