#include "server/cli/save/tools.h"

#include <stdio.h>

#include "base/text.h"
#include "persistence/spellings.h"
#include "protocol/model/limits.h"
#include "protocol/names/names.h"

Option save_database_option(const char **path)
{
    return (Option){"db", "FILE", "the save database", .text = path, .required = true};
}

Database *save_begin_import(const char *path, const char *session, Error *error)
{
    enum { PATIENCE_MS = 10 * 1000 };
    Database *database = database_open(&(DatabaseOptions){path, .access = DATABASE_SHARE}, error);
    if (!database)
        return NULL;
    database_set_patience(database, PATIENCE_MS);
    /* A session in play is there too, since a server saves it before it welcomes anyone. */
    if (database_begin_write(database, error) && spellings_require_free(database, session, error))
        return database;
    database_close(database);
    return NULL;
}

int save_fail(const char *command, const Error *error)
{
    TextBuffer message = {0};
    text_append_printable(&message, error->message);
    fprintf(stderr, "%s: %s\n", command, text_of(&message));
    ARRAY_FREE(message);
    return EXIT_FAILURE;
}

bool save_check_name(const char *command, const char *option, const char *name)
{
    if (!name || name_check_new(name, option, &(Error){0}))
        return true;
    fprintf(stderr,
            "%s: --%s must be 1 to %d bytes of printable text, visible and with no space at either "
            "end\n",
            command, option, MAX_NAME_BYTES);
    return false;
}

bool save_take_session(const char *command, const Parsed *parsed, const char **session)
{
    if (parsed->argument_count == 0)
        return true;
    if (*session) {
        fprintf(stderr, "%s: give either --session or NAME, not both\n", command);
        return false;
    }
    *session = parsed->arguments[0];
    return true;
}
