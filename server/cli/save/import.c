/* `springberry save import`: makes a new session from an export. */
#include <errno.h>
#include <string.h>

#include "server/cli/save/tools.h"
#include "server/export/export.h"

typedef struct Import {
    const char *path, *database, *name;
    Imported read;
} Import;

static bool read_export(Import *import, Error *error)
{
    bool piped = strcmp(import->path, "-") == 0;
    const char *label = piped ? "standard input" : import->path;
    FILE *stream = piped ? stdin : fopen(import->path, "re");
    if (!stream)
        return error_set(error, "%s: cannot open it: %s", label, strerror(errno));
    Diagnostics diagnostics = {0};
    bool ok = export_read(stream, (Origin){&diagnostics, label, ""}, &import->read);
    if (!piped)
        fclose(stream);
    diagnostics_print(&diagnostics, stderr);
    diagnostics_free(&diagnostics);
    return ok || error_set(error, "nothing was imported");
}

static bool write_session(Import *import, Error *error)
{
    WholeSession session = import->read.session;
    /* Tokens derive from the name under which they were claimed. */
    size_t count = session.logins.count;
    LoginRow *logins = arena_copy(&import->read.arena, session.logins.items, count, sizeof *logins);
    for (size_t i = 0; i < count; i++) {
        const char *typed = logins[i].typed_session ? logins[i].typed_session : session.name;
        logins[i].typed_session = text_equal(typed, import->name) ? NULL : typed;
    }
    session.logins.items = logins;
    session.name = import->name;
    Database *database = save_begin_import(import->database, import->name, error);
    bool ok =
        database && transfer_write(database, &session, error) && database_commit(database, error);
    database_close(database);
    return ok;
}

/* The names are valid, and so safe to print. */
static bool run(Import *import, Error *error)
{
    const WholeSession *session = &import->read.session;
    if (!read_export(import, error))
        return false;
    if (!import->name)
        import->name = session->name;
    if (!write_session(import, error))
        return false;
    printf("Imported session \"%s\": logins %zu, records %zu, ledger rows %zu\n", import->name,
           session->logins.count, session->records.count, import->read.ledger_rows);
    return true;
}

int save_import(int argc, char **argv)
{
    Import import = {0};
    const Option options[] = {
        {"db", "FILE", "the save database, created if there is none, or a postgresql:// URL",
         .text = &import.database, .required = true},
        {"session", "NAME", "another name for the session", .text = &import.name},
        {0},
    };
    const Usage usage = {.command = "springberry save import",
                         .arguments = "EXPORT",
                         .summary = "Adds the session that `save export` wrote. - is the standard "
                                    "input.",
                         .options = options};
    import.path = options_parse(&usage, argc, argv).items[0];
    save_check_file(usage.command, import.path);
    save_check_name(usage.command, "session", import.name);
    Error error;
    bool ok = run(&import, &error);
    imported_free(&import.read);
    return ok ? 0 : command_fail(usage.command, &error);
}
