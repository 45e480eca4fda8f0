#include "persistence/database.h"

#include <string.h>
#include <strings.h>

#include "persistence/driver.h"

static size_t scheme_length(const char *path)
{
    static const char *const SCHEMES[] = {"postgresql://", "postgres://"};
    for (size_t i = 0; i < COUNT_OF(SCHEMES); i++)
        if (strncasecmp(path, SCHEMES[i], strlen(SCHEMES[i])) == 0)
            return strlen(SCHEMES[i]);
    return 0;
}

bool database_is_url(const char *path)
{
    return path && scheme_length(path) > 0;
}

const char *database_shown_name(const char *path, Arena *arena)
{
    if (!database_is_url(path))
        return arena_text(arena, path);
    int scheme = (int)scheme_length(path);
    const char *at = strrchr(path, '@');
    const char *start = at ? at + 1 : path + scheme;
    const char *end = path + strcspn(path, "?&= ");
    /* Either a password has a ? in it or the query has an @, so either side may be the secret. */
    if (end < start)
        return arena_format(arena, "%.*s...", scheme, path);
    return arena_format(arena, "%.*s%.*s", scheme, path, (int)(end - start), start);
}

Database *database_new(const Driver *driver, const char *shown_name)
{
    Database *database = NEW(Database);
    *database = (Database){.driver = driver, .lock = NO_SAVE_LOCK};
    database->path = arena_text(&database->arena, shown_name);
    return database;
}

static const Driver *choose_driver(const char *path, const char *shown_name, Error *error)
{
    if (!database_is_url(path))
        return &SQLITE_DRIVER;
    /* libpq would take it for the name of a database, and repeat all of it in its errors. */
    if (strspn(path, "postgreql:/") < scheme_length(path)) {
        error_set(error, "%s: write postgresql:// in small letters", shown_name);
        return NULL;
    }
#ifdef HAVE_LIBPQ
    return &POSTGRES_DRIVER;
#else
    error_set(error, "%s: this Springberry was built without libpq, so it cannot use PostgreSQL",
              shown_name);
    return NULL;
#endif
}

Database *database_open(const DatabaseOptions *options, Error *error)
{
    Arena arena = {0};
    const char *shown_name = database_shown_name(options->path, &arena);
    const Driver *driver = choose_driver(options->path, shown_name, error);
    Database *database = driver ? database_new(driver, shown_name) : NULL;
    arena_free(&arena);
    if (database && driver->open(database, options, error))
        return database;
    database_close(database);
    return NULL;
}

void database_close(Database *database)
{
    if (!database)
        return;
    sql_free_all(database);
    database->driver->close(database);
    arena_free(&database->arena);
    free(database);
}

void database_set_patience(Database *database, int milliseconds)
{
    database->driver->set_patience(database, milliseconds);
}

bool database_begin_read(Database *database, Error *error)
{
    return database->driver->begin(database, false, error);
}

bool database_begin_write(Database *database, Error *error)
{
    return database->driver->begin(database, true, error);
}

bool database_commit(Database *database, Error *error)
{
    return database->driver->commit(database, error);
}

void database_rollback(Database *database)
{
    database->driver->rollback(database);
}

bool database_failure_is_permanent(const Database *database)
{
    return database->failure == SQL_PERMANENT;
}
