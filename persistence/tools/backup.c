#include "persistence/tools/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "persistence/schema.h"
#include "persistence/sqlite/driver.h"
#include "persistence/tools/copy.h"

enum { STEPS_BETWEEN_CANCEL_CHECKS = 10000 };

/* Places in SQLite's file header. */
enum { WRITE_VERSION_AT = 18, APPLICATION_ID_AT = 68, HEADER_BYTES = 100, WITHOUT_LOG = 1 };

/* The save itself and the files that SQLite would apply to whatever has its name. */
static const char *const PARTS[] = {"", "-wal", "-shm", "-journal"};
static const char *const OTHER_COMPANIONS[] = {".lock", ".key", ".sock"};

static bool system_fail(const char *path, Error *error)
{
    return error_set(error, "%s: %s", path, strerror(errno));
}

static bool exists(const char *path)
{
    return lstat(path, &(struct stat){0}) == 0;
}

static bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The absolute path, without links, of a file that need not exist yet. */
static const char *resolve(const char *path, Arena *arena, Error *error)
{
    char real[PATH_MAX];
    if (realpath(path, real))
        return arena_text(arena, real);
    const char *folder = dirname(arena_text(arena, path));
    if (!*path || path[strlen(path) - 1] == '/')
        error_set(error, "\"%s\" is not the name of a file", path);
    else if (!realpath(folder, real))
        error_set(error, "%s: the folder %s: %s", path, folder, strerror(errno));
    else
        return arena_format(arena, "%s/%s", real, basename(arena_text(arena, path)));
    return NULL;
}

static bool sync_path(const char *path, Error *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool ok = (file >= 0 && fsync(file) == 0) || system_fail(path, error);
    if (file >= 0)
        close(file);
    return ok;
}

static bool sync_folder_of(const char *path, Arena *arena, Error *error)
{
    return sync_path(dirname(arena_text(arena, path)), error);
}

bool backup_recognise(const char *path)
{
    uint8_t header[HEADER_BYTES];
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool whole = read(file, header, sizeof header) == HEADER_BYTES;
    close(file);
    uint32_t id = 0;
    for (int i = 0; whole && i < 4; i++)
        id = id << 8 | header[APPLICATION_ID_AT + i];
    return id == SAVE_APPLICATION_ID && header[WRITE_VERSION_AT] == WITHOUT_LOG;
}

Database *backup_open_source(const char *path, Error *error)
{
    return database_open(&(DatabaseOptions){.path = path, .access = DATABASE_COPY}, error);
}

bool backup_change_mark(Database *source, int64_t *mark, Error *error)
{
    int moved = 0;
    sqlite3_file_control(source->handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    if (moved)
        return error_set(error, "%s: the save was removed or replaced", source->path);
    return sql_query(source, "PRAGMA data_version", mark, error);
}

const char *backup_stamp(time_t time, Arena *arena)
{
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&time, &(struct tm){0}));
    return arena_text(arena, stamp);
}

static bool has_ending(const char *path, const char *stem, const char *const *endings, size_t count)
{
    size_t length = strlen(stem);
    for (size_t i = 0; i < count; i++)
        if (strncmp(path, stem, length) == 0 && text_equal(path + length, endings[i]))
            return true;
    return false;
}

static bool is_file(const Database *database)
{
    return sql_dialect(database) == DIALECT_SQLITE;
}

static bool check_destination(Database *source, const char *path, Arena *arena, Error *error)
{
    const char *live = is_file(source) ? sqlite3_db_filename(source->handle, "main") : NULL;
    if (live && (same_file(path, live) || has_ending(path, live, PARTS, COUNT_OF(PARTS)) ||
                 has_ending(path, live, OTHER_COMPANIONS, COUNT_OF(OTHER_COMPANIONS))))
        return error_set(error, "%s: part of the save %s; choose another name", path, source->path);
    if (exists(path) && !backup_recognise(path))
        return error_set(error, "%s: exists and is not a backup; choose another name", path);
    for (size_t i = 1; i < COUNT_OF(PARTS); i++)
        if (exists(arena_format(arena, "%s%s", path, PARTS[i])))
            return error_set(error, "%s: %s%s would spoil it; choose another name", path, path,
                             PARTS[i]);
    return true;
}

static int is_cancelled(void *cancel)
{
    return cancel && atomic_load((atomic_bool *)cancel);
}

static bool check_whole(Database *database, Error *error)
{
    Statement *check = sql_prepare(database, "PRAGMA integrity_check(1)", error);
    if (!check)
        return false;
    bool sound = !sql_next(check) || text_equal(sql_text(check, 0), "ok");
    return sql_end(database, check, error) &&
           (sound || error_set(error, "%s: the file is damaged or cannot be read", database->path));
}

static bool check_copy(const char *path, atomic_bool *cancel, Error *error)
{
    Database *copy = backup_open_source(path, error);
    if (!copy)
        return false;
    sqlite3_progress_handler(copy->handle, STEPS_BETWEEN_CANCEL_CHECKS, is_cancelled, cancel);
    bool ok = check_whole(copy, error);
    database_close(copy);
    return ok;
}

static bool vacuum_into(Database *source, const char *path, atomic_bool *cancel, Error *error)
{
    Statement *vacuum = sql_prepare(source, "VACUUM INTO :path", error);
    if (!vacuum)
        return false;
    Error cause;
    sql_bind_text(vacuum, ":path", path);
    sqlite3_progress_handler(source->handle, STEPS_BETWEEN_CANCEL_CHECKS, is_cancelled, cancel);
    bool ok = sql_run(source, vacuum, NULL, &cause);
    sqlite3_progress_handler(source->handle, 0, NULL, NULL);
    return ok || error_set(error, "cannot copy to %s from %s", path, cause.message);
}

/* A backup of PostgreSQL is a file like any other. Without a log, each row is written once. */
static bool pour_into(Database *source, const char *path, Arena *arena, Error *error)
{
    Database *copy = database_open(&(DatabaseOptions){path, .access = DATABASE_OWN}, error);
    bool ok = copy && sql_script(copy, "PRAGMA journal_mode = DELETE", error) &&
              copy_rows(source, copy, &(CopyCounts){0}, error);
    database_close(copy);
    unlink(arena_format(arena, "%s.lock", path));
    return ok;
}

/* Makes a checked, synced copy that only its owner can read, and returns its temporary name. */
static const char *copy_beside(Database *source, const char *path, atomic_bool *cancel,
                               Arena *arena, Error *error)
{
    char *partial = arena_format(arena, "%s" BACKUP_PARTIAL "XXXXXX", path);
    int file = mkstemp(partial);
    if (file < 0) {
        system_fail(path, error);
        return NULL;
    }
    close(file);
    bool copied = is_file(source) ? vacuum_into(source, partial, cancel, error)
                                  : pour_into(source, partial, arena, error);
    if (copied && check_copy(partial, cancel, error) && sync_path(partial, error))
        return partial;
    unlink(partial);
    unlink(arena_format(arena, "%s-journal", partial));
    return NULL;
}

bool backup_write(Database *source, const char *destination, atomic_bool *cancel, Error *error)
{
    Arena arena = {0};
    const char *path = resolve(destination, &arena, error);
    const char *partial = path && check_destination(source, path, &arena, error)
                              ? copy_beside(source, path, cancel, &arena, error)
                              : NULL;
    bool placed = partial && (rename(partial, path) == 0 || system_fail(path, error));
    if (partial && !placed)
        unlink(partial);
    bool ok = placed && sync_folder_of(path, &arena, error);
    arena_free(&arena);
    return ok;
}

/* A service must be able to open what root restored, and its group to read on. Someone who is not
 * in that group cannot hand the copy to it, and keeps it private. */
static bool inherit_access(const char *partial, const char *path, Error *error)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return true;
    bool root = geteuid() == 0;
    if (chown(partial, root ? old.st_uid : geteuid(), old.st_gid) != 0)
        return !root || system_fail(partial, error);
    /* This fails only on a file system without modes. */
    chmod(partial, S_IRUSR | S_IWUSR | (old.st_mode & (S_IRGRP | S_IWGRP)));
    return true;
}

/* The copy stops counting as a backup. */
static bool make_live(const char *partial, const char *path, Error *error)
{
    sqlite3 *handle = NULL;
    bool ok = (sqlite3_open_v2(partial, &handle, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
               sqlite3_exec(handle, "PRAGMA journal_mode = WAL", NULL, NULL, NULL) == SQLITE_OK) ||
              error_set(error, "%s: %s", partial, sqlite3_errmsg(handle));
    sqlite3_close(handle);
    return ok && inherit_access(partial, path, error);
}

static bool any_part_exists(const char *path, Arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (exists(arena_format(arena, "%s%s", path, PARTS[i])))
            return true;
    return false;
}

static bool move_parts(const char *from, const char *to, Arena *arena, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        const char *part = arena_format(arena, "%s%s", from, PARTS[i]);
        if (rename(part, arena_format(arena, "%s%s", to, PARTS[i])) != 0 && errno != ENOENT)
            return system_fail(part, error);
    }
    return true;
}

static bool swap_in(const char *partial, const char *path, Arena *arena, const char **kept,
                    Error *error)
{
    const char *stem = arena_format(arena, "%s.replaced-%s", path, backup_stamp(time(NULL), arena));
    const char *aside = stem;
    for (int number = 2; any_part_exists(aside, arena); number++)
        aside = arena_format(arena, "%s.%d", stem, number);
    *kept = exists(path) ? aside : NULL;
    if (move_parts(path, aside, arena, error) &&
        (rename(partial, path) == 0 || system_fail(path, error)))
        return sync_folder_of(path, arena, error);
    move_parts(aside, path, arena, &(Error){0});
    return false;
}

static bool restore_from(Database *source, const char *path, Arena *arena, const char **kept,
                         Error *error)
{
    SaveLock lock = NO_SAVE_LOCK;
    bool ready = lock_name(&lock, path, path, error) && lock_file(&lock, path, path, error) &&
                 check_whole(source, error);
    const char *partial = ready ? copy_beside(source, path, NULL, arena, error) : NULL;
    bool ok =
        partial && make_live(partial, path, error) && swap_in(partial, path, arena, kept, error);
    if (partial && !ok)
        unlink(partial);
    lock_release(&lock);
    return ok;
}

bool backup_restore(const char *path, const char *backup, Arena *arena, const char **kept,
                    Error *error)
{
    if (database_is_url(path))
        return error_set(error,
                         "%s: PostgreSQL is not restored in place; make a new database, and fill "
                         "it with `save copy BACKUP URL` or pg_restore",
                         database_shown_name(path, arena));
    const char *real = resolve(path, arena, error);
    if (!real)
        return false;
    struct stat status;
    if (stat(real, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "%s: not a regular file", path);
    if (same_file(real, backup))
        return error_set(error, "%s: the backup and the save are the same file", backup);
    Database *source = backup_open_source(backup, error);
    bool ok = source && restore_from(source, real, arena, kept, error);
    database_close(source);
    return ok;
}
