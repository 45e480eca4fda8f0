/* Opening a file as a save. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "persistence/driver.h"
#include "persistence/schema.h"
#include "persistence/sqlite/checks.h"
#include "persistence/sqlite/driver.h"
#include "persistence/sqlite/rescue.h"

enum { DEFAULT_PATIENCE_MS = 2000 };

/* A save holds the hashes of passwords and tokens. SQLite would make it as readable as the umask
 * allows, but gives its log the mode that the save has. If this fails, opening says why. */
static void make_private(const char *path)
{
    const mode_t owner_only = S_IRUSR | S_IWUSR;
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, owner_only);
    if (file >= 0) {
        fchmod(file, owner_only);
        close(file);
    }
}

static bool is_new(const Database *database)
{
    struct stat status;
    return stat(database->resolved, &status) != 0 || status.st_size == 0;
}

/* Comes before SQLite touches anything, which by a second name would start a second log. */
static bool prepare_to_write(Database *database, DatabaseAccess access, Error *error)
{
    SaveLock *lock = &database->lock;
    if (is_new(database) && !lock_name(lock, database->resolved, database->path, error))
        return false;
    /* Whoever held the lock a moment ago may have made the save. */
    if (lock->name >= 0 && is_new(database)) {
        database->orphaned_log = rescue_set_log_aside(database->resolved, &database->arena);
        make_private(database->resolved);
    }
    return (access == DATABASE_OWN ? lock_file : lock_check_sharing)(lock, database->resolved,
                                                                     database->path, error);
}

static bool connect_to_file(Database *database, const DatabaseOptions *options, Error *error)
{
    bool writes = database_access_writes(options->access);
    if (writes && !prepare_to_write(database, options->access, error))
        return false;
    /* With a folder in front, SQLite reads no meaning into ":memory:" or "file:...". */
    TextBuffer name = {0};
    text_append_format(&name, "%s%s", options->path[0] == '/' ? "" : "./", options->path);
    int flags = writes ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    sqlite3 *handle = NULL;
    int result =
        sqlite3_open_v2(text_of(&name), &handle, flags | SQLITE_OPEN_NOMUTEX, options->vfs);
    database->handle = handle;
    ARRAY_FREE(name);
    if (result != SQLITE_OK)
        return sqlite_fail(database, error);
    database_set_patience(database, DEFAULT_PATIENCE_MS);
    return true;
}

/* Closing a connection folds a leftover log into the file, which a refused file must be spared. */
static void keep_leftover_log(Database *database)
{
    struct stat status;
    const char *log = arena_format(&database->arena, "%s-wal", database->resolved);
    sqlite_keep_log_on_close(database, stat(log, &status) == 0 && status.st_size > 0);
}

static bool use_write_ahead_log(Database *database, Error *error)
{
    Statement *pragma = sql_prepare(database, "PRAGMA journal_mode = WAL", error);
    if (!pragma)
        return false;
    bool in_use = sql_next(pragma) && text_equal(sql_text(pragma, 0), "wal");
    return sql_end(database, pragma, error) &&
           (in_use || error_set(error, "%s: cannot keep a write-ahead log here; use a local disk",
                                database->path));
}

static const char SETTINGS[] = "PRAGMA synchronous = FULL;"
                               "PRAGMA foreign_keys = ON;"
                               "PRAGMA temp_store = MEMORY;"
                               "PRAGMA cache_size = -512;" /* KiB */
                               "PRAGMA journal_size_limit = 8388608";

static bool become_owner(Database *database, const Schema *schema, Error *error)
{
    if (sqlite3_db_readonly(database->handle, "main"))
        return error_set(error, "%s: the file is read-only", database->path);
    keep_leftover_log(database);
    size_t version = 0;
    if (!schema_identify(database, schema, &version, error) ||
        !lock_name(&database->lock, database->resolved, database->path, error) ||
        !lock_file(&database->lock, database->resolved, database->path, error) ||
        !sql_script(database, SETTINGS, error) ||
        (version > 0 && !check_integrity(database, error)) ||
        !use_write_ahead_log(database, error) || !schema_migrate(database, schema, error))
        return false;
    lock_show_log(&database->lock, database->resolved);
    sqlite_keep_log_on_close(database, false);
    return true;
}

/* Without a name, SQLite makes a private database that is gone once it is closed. */
static bool switch_to_temporary_copy(Database *database, Error *error)
{
    sqlite3 *copy = NULL;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    sqlite3_backup *backup = sqlite3_open_v2("", &copy, flags, NULL) == SQLITE_OK
                                 ? sqlite3_backup_init(copy, "main", database->handle, "main")
                                 : NULL;
    int result = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
    sqlite3_backup_finish(backup);
    sql_free_all(database);
    sqlite3_close(database->handle);
    database->handle = copy;
    return result == SQLITE_DONE ||
           error_set(error, "%s: cannot make a temporary copy of this older save: %s",
                     database->path, sqlite3_errstr(result));
}

static bool become_reader(Database *database, DatabaseAccess access, const Schema *schema,
                          Error *error)
{
    size_t version = 0;
    if (!schema_identify(database, schema, &version, error))
        return false;
    if (version == 0)
        return error_set(error, "%s: empty, not a Springberry save", database->path);
    if (version == schema->count || access == DATABASE_COPY)
        return true;
    return switch_to_temporary_copy(database, error) && schema_migrate(database, schema, error);
}

/* Checkpoints are left to the server. Without one, closing the last connection makes one. */
static bool become_sharer(Database *database, const Schema *schema, Error *error)
{
    keep_leftover_log(database);
    size_t version = 0;
    if (!schema_identify(database, schema, &version, error))
        return false;
    if (version < schema->count)
        return become_owner(database, schema, error);
    if (!sql_script(database, SETTINGS, error) || !check_integrity(database, error))
        return false;
    sqlite3_wal_autocheckpoint(database->handle, 0);
    sqlite_keep_log_on_close(database, false);
    return true;
}

static bool gain_access(Database *database, DatabaseAccess access, const Schema *schema,
                        Error *error)
{
    if (!database_access_writes(access))
        return become_reader(database, access, schema, error);
    return (access == DATABASE_OWN ? become_owner : become_sharer)(database, schema, error);
}

bool sqlite_open(Database *database, const DatabaseOptions *options, Error *error)
{
    if (!check_path(options->path, database_access_writes(options->access), error))
        return false;
    const Schema *schema = options->schema ? options->schema : &SAVE_SCHEMA;
    database->resolved = path_resolve(options->path, &database->arena);
    return connect_to_file(database, options, error) &&
           gain_access(database, options->access, schema, error);
}
