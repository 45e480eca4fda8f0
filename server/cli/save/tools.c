#include "server/cli/save/tools.h"

#include <stdio.h>

#include "persistence/ownership.h"
#include "persistence/spellings.h"
#include "protocol/model/limits.h"
#include "protocol/names/names.h"

Option save_database_option(const char **path)
{
    return (Option){"db", "FILE", "the save database, or a postgresql:// URL", .text = path,
                    .required = true};
}

Database *save_begin_import(const char *path, const char *session, Error *error)
{
    enum { PATIENCE_MS = 10 * 1000 };
    Database *database = database_open(&(DatabaseOptions){path, .access = DATABASE_SHARE}, error);
    if (!database)
        return NULL;
    database_set_patience(database, PATIENCE_MS);
    /* A session in play is there too, since a server saves it before it welcomes anyone. The
     * name is looked for again once no server of a fleet, and no other import, can take it. */
    if (database_begin_write(database, error) && spellings_require_free(database, session, error) &&
        ownership_borrow(database, session, NO_SERVER, NULL, error) &&
        spellings_require_free(database, session, error))
        return database;
    database_close(database);
    return NULL;
}

void save_check_name(const char *command, const char *option, const char *name)
{
    if (!name || name_check_new(name, option, &(Error){0}))
        return;
    fprintf(stderr,
            "%s: --%s must be 1 to %d bytes of printable text, visible and with no space at either "
            "end\n",
            command, option, MAX_NAME_BYTES);
    exit(EXIT_USAGE);
}

void save_check_file(const char *command, const char *path)
{
    if (!database_is_url(path))
        return;
    fprintf(stderr, "%s: only --db takes a URL here; the other must be a file\n", command);
    exit(EXIT_USAGE);
}

void save_take_session(const char *command, Arguments arguments, const char **session)
{
    if (arguments.count == 0)
        return;
    if (*session) {
        fprintf(stderr, "%s: give either --session or NAME, not both\n", command);
        exit(EXIT_USAGE);
    }
    *session = arguments.items[0];
}
