/* `springberry save import`: makes a new session from an export. */
#include <errno.h>
#include <string.h>

#include "server/cli/save/tools.h"
#include "server/export/export.h"

typedef struct Import {
    const char *path, *database, *name;
    WholeSession session;
    Arena arena;
} Import;

static bool read_standard_input(Arena *arena, FileBytes *bytes, Error *error)
{
    TextBuffer text = {0};
    char block[BUFSIZ];
    for (size_t size; text.count <= MAX_EXPORT_BYTES && !feof(stdin) && !ferror(stdin) &&
                      (size = fread(block, 1, sizeof block, stdin));)
        text_append_slice(&text, block, size);
    *bytes = (FileBytes){arena_slice(arena, text_of(&text), text.count), text.count};
    ARRAY_FREE(text);
    if (ferror(stdin))
        return error_set(error, "%s", strerror(errno));
    return bytes->size <= MAX_EXPORT_BYTES ||
           error_set(error, "larger than %d MiB", MAX_EXPORT_BYTES >> 20);
}

static bool read_export(Import *import, Error *error)
{
    bool piped = strcmp(import->path, "-") == 0;
    const char *label = piped ? "standard input" : import->path;
    FileBytes bytes;
    Error cause;
    if (!(piped ? read_standard_input(&import->arena, &bytes, &cause)
                : file_read(import->path, MAX_EXPORT_BYTES, &import->arena, &bytes, &cause)))
        return error_set(error, "%s: %s", label, cause.message);
    Diagnostics diagnostics = {0};
    bool ok =
        export_parse(bytes, (Origin){&diagnostics, label, ""}, &import->arena, &import->session);
    diagnostics_print(&diagnostics, stderr);
    diagnostics_free(&diagnostics);
    return ok || error_set(error, "nothing was imported");
}

static bool write_session(const Import *import, Error *error)
{
    WholeSession session = import->session;
    session.name = import->name;
    Database *database = database_open(
        &(DatabaseOptions){.path = import->database, .access = DATABASE_SHARE}, error);
    if (!database)
        return false;
    database_set_patience(database, IMPORT_PATIENCE_MS);
    bool ok = database_begin_write(database, error) && transfer_write(database, &session, error) &&
              database_commit(database, error);
    database_close(database);
    return ok;
}

/* The names are valid, and so safe to print. */
static bool run(Import *import, Error *error)
{
    const WholeSession *session = &import->session;
    if (!read_export(import, error))
        return false;
    if (!import->name)
        import->name = session->name;
    if (!write_session(import, error))
        return false;
    printf("Imported session \"%s\": logins %zu, records %zu, ledger rows %zu\n", import->name,
           session->logins.count, session->records.count, session->ledger.count);
    if (session->logins.count > 0 && !text_equal(import->name, session->name))
        fprintf(stderr,
                "warning: tokens derive from the session's name, so the identity files that "
                "opened \"%s\" will not open \"%s\" until the players' logins are reset\n",
                session->name, import->name);
    return true;
}

int save_import(int argc, char **argv)
{
    Import import = {0};
    const Option options[] = {
        {"db", "FILE", "the save database, created if there is none", .text = &import.database,
         .required = true},
        {"session", "NAME", "another name for the session; its players' logins will not fit",
         .text = &import.name},
        {0},
    };
    const Usage usage = {.command = "springberry save import",
                         .arguments = "EXPORT",
                         .summary = "Adds the session that `save export` wrote. - is the standard "
                                    "input.",
                         .options = options,
                         .min_arguments = 1,
                         .max_arguments = 1};
    Parsed parsed = options_parse(&usage, argc, argv);
    if (parsed.done)
        return parsed.status;
    if (!save_check_name(usage.command, "session", import.name))
        return EXIT_USAGE;
    import.path = parsed.arguments[0];
    Error error;
    bool ok = run(&import, &error);
    arena_free(&import.arena);
    return ok ? 0 : save_fail(usage.command, &error);
}
