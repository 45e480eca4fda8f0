/* `springberry save export`: writes one session as JSON. */
#include "server/export/export.h"

#include "persistence/spellings.h"
#include "server/cli/save/tools.h"

typedef struct Export {
    const char *database, *session, *output;
} Export;

static bool print_session(Database *database, const char *name, Error *error)
{
    Arena arena = {0};
    WholeSession session;
    bool ok = transfer_read(database, name, &arena, &session, error) &&
              export_write(stdout, "cannot write the output", &session, error);
    arena_free(&arena);
    return ok;
}

static bool run(const Export *export, Error *error)
{
    bool piped = !export->output || text_equal(export->output, "-");
    Arena arena = {0};
    const char *name = export->session;
    Database *database = database_open(&(DatabaseOptions){.path = export->database}, error);
    bool ok = database && database_begin_read(database, error) &&
              spellings_require_session(database, &name, &arena, error) &&
              (piped ? print_session(database, name, error)
                     : export_to_file(database, name, export->output, error));
    database_close(database);
    arena_free(&arena);
    return ok;
}

int save_export(int argc, char **argv)
{
    Export export = {0};
    const Option options[] = {
        save_database_option(&export.database),
        {"session", "NAME", "the session to export", .text = &export.session},
        {"output", "FILE", "where to write it (default the standard output)",
         .text = &export.output},
        {0},
    };
    const Usage usage = {.command = "springberry save export",
                         .arguments = "[NAME]",
                         .summary =
                             "Writes one session as JSON, with its logins, for `save import`.",
                         .options = options};
    save_take_session(usage.command, options_parse(&usage, argc, argv), &export.session);
    save_check_file(usage.command, export.output);
    if (!export.session) {
        fprintf(stderr, "%s: name a session; `save list` shows them\n", usage.command);
        return EXIT_USAGE;
    }
    Error error;
    return run(&export, &error) ? 0 : command_fail(usage.command, &error);
}
