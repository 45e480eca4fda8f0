#include "persistence/sqlite/checks.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "persistence/sqlite/driver.h"

enum {
    SMALLEST_DATABASE_BYTES = 512,
    /* SQLite 3.40 cannot stop part-way through checking pages, so the file's size bounds that. */
    MAX_WHOLE_CHECK_BYTES = 32 << 20,
    MAX_ROW_CHECK_STEPS = 4000000,
};

/* Root may write anything, but a file without write bits was meant to be left alone. */
static bool is_writable(const char *path, const struct stat *status)
{
    return (status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) && access(path, W_OK) == 0;
}

static bool check_folder(const char *path, Error *error)
{
    char *copy = memory_copy_text(path);
    const char *folder = dirname(copy);
    struct stat status;
    bool ok = true;
    if (stat(folder, &status) != 0)
        ok = error_set(error, "%s: the folder %s does not exist", path, folder);
    else if (!is_writable(folder, &status))
        ok = error_set(error, "%s: the folder %s is read-only", path, folder);
    free(copy);
    return ok;
}

bool check_path(const char *path, bool writes, Error *error)
{
    if (!*path)
        return error_set(error, "the database's file name is empty");
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno == ENOENT && writes)
            return check_folder(path, error);
        return error_set(error, "%s: %s", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode))
        return error_set(error, "%s: %s", path,
                         S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file");
    /* SQLite would take a file of one byte for an empty one, and overwrite it. */
    if (status.st_size > 0 && status.st_size < SMALLEST_DATABASE_BYTES)
        return error_set(error, "%s: not an SQLite database, or a damaged one", path);
    if (writes && !is_writable(path, &status))
        return error_set(error, "%s: the file is read-only", path);
    return true;
}

static int stop_checking(void *context)
{
    (void)context;
    return 1;
}

static bool run_check(Database *database, const char *sql, Error *error)
{
    Statement *check = sql_prepare(database, sql, error);
    if (!check)
        return false;
    sqlite3_progress_handler(database->handle, MAX_ROW_CHECK_STEPS, stop_checking, NULL);
    bool faulty = sql_next(check) && strcmp(sql_text(check, 0), "ok") != 0;
    sqlite3_progress_handler(database->handle, 0, NULL, NULL);
    if (!faulty)
        return sql_end(database, check, error) || database->failure == SQL_INTERRUPTED;

    /* The report may start with a heading line. */
    const char *fault = sql_text(check, 0);
    const char *line_end = strchr(fault, '\n');
    sqlite_damaged(database, line_end ? line_end + 1 : fault, error);
    sql_end(database, check, &(Error){0});
    return false;
}

bool check_integrity(Database *database, Error *error)
{
    int64_t bytes = 0;
    return sql_query(database,
                     "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                     &bytes, error) &&
           run_check(database,
                     bytes <= MAX_WHOLE_CHECK_BYTES ? "PRAGMA quick_check"
                                                    : "PRAGMA quick_check(saved_session)",
                     error);
}
