/* `springberry save export`: writes one session as JSON. */
#include "server/export/export.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/cli/save/tools.h"

typedef struct Export {
    const char *database, *session, *output;
    TextBuffer text;
    Arena arena;
} Export;

static bool read_session(Export *export, Error *error)
{
    WholeSession session;
    Database *database = database_open(&(DatabaseOptions){.path = export->database}, error);
    bool ok = database && database_begin_read(database, error) &&
              transfer_read(database, export->session, &export->arena, &session, error);
    database_close(database);
    if (!ok)
        return false;
    export_write(&export->text, &session);
    if (session.ledger.count <= MAX_EXPORT_ROWS && export->text.count <= MAX_EXPORT_BYTES)
        return true;
    return error_set(error,
                     "%s: the session is over an export's %d ledger rows or %d MiB; shorten its "
                     "ledger with `serve --ledger-days`",
                     export->database, MAX_EXPORT_ROWS, MAX_EXPORT_BYTES >> 20);
}

/* Nobody should learn that an export is useless only once the save is gone. */
static bool check_importable(Export *export, Error *error)
{
    Diagnostics diagnostics = {0};
    WholeSession session;
    FileBytes bytes = {arena_text(&export->arena, text_of(&export->text)), export->text.count};
    bool ok =
        export_parse(bytes, (Origin){&diagnostics, export->database, ""}, &export->arena, &session);
    diagnostics_print(&diagnostics, stderr);
    diagnostics_free(&diagnostics);
    return ok || error_set(error, "nothing was exported, since it could not be imported");
}

static bool may_replace(const char *path, Arena *arena)
{
    FileBytes old;
    struct stat status;
    return lstat(path, &status) != 0 ||
           (S_ISREG(status.st_mode) &&
            file_read(path, MAX_EXPORT_BYTES, arena, &old, &(Error){0}) &&
            strstr(old.bytes, "\"" EXPORT_FORMAT "\""));
}

static bool write_file(Export *export, Error *error)
{
    const char *path = export->output;
    if (!may_replace(path, &export->arena))
        return error_set(error, "%s: exists and is not an export; choose another name", path);
    char *partial = arena_format(&export->arena, "%s.partial-XXXXXX", path);
    int descriptor = mkstemp(partial);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    bool ok = file && fputs(text_of(&export->text), file) != EOF && fflush(file) == 0 &&
              fsync(descriptor) == 0 && rename(partial, path) == 0;
    if (!ok)
        error_set(error, "%s: %s", path, strerror(errno));
    if (!ok && descriptor >= 0)
        unlink(partial);
    if (file)
        fclose(file);
    return ok;
}

static bool write_output(Export *export, Error *error)
{
    if (export->output && strcmp(export->output, "-") != 0)
        return write_file(export, error);
    return (fputs(text_of(&export->text), stdout) != EOF && fflush(stdout) == 0) ||
           error_set(error, "cannot write the output: %s", strerror(errno));
}

int save_export(int argc, char **argv)
{
    Export export = {0};
    const Option options[] = {
        {"db", "FILE", "the save database", .text = &export.database, .required = true},
        {"session", "NAME", "the session to export", .text = &export.session},
        {"output", "FILE", "where to write it (default the standard output)",
         .text = &export.output},
        {0},
    };
    const Usage usage = {.command = "springberry save export",
                         .arguments = "[NAME]",
                         .summary =
                             "Writes one session as JSON, with its logins, for `save import`.",
                         .options = options,
                         .max_arguments = 1};
    Parsed parsed = options_parse(&usage, argc, argv);
    if (parsed.done)
        return parsed.status;
    if (!save_take_session(usage.command, &parsed, &export.session))
        return EXIT_USAGE;
    if (!export.session) {
        fprintf(stderr, "%s: name a session; `save list` shows them\n", usage.command);
        return EXIT_USAGE;
    }
    Error error;
    bool ok = read_session(&export, &error) && check_importable(&export, &error) &&
              write_output(&export, &error);
    ARRAY_FREE(export.text);
    arena_free(&export.arena);
    return ok ? 0 : save_fail(usage.command, &error);
}
