/* `springberry save`: looks into a database, whether or not a server holds it. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "persistence/spellings.h"
#include "server/cli/save/format.h"
#include "server/cli/save/tools.h"

typedef struct Query {
    const char *path;
    const char *session; /* NULL for all */
    bool json;
} Query;

typedef bool Report(Database *database, const Query *query, TextBuffer *out, Error *error);

static bool report_list(Database *database, const Query *query, TextBuffer *out, Error *error)
{
    Arena arena = {0};
    SessionSummaries sessions;
    bool ok = sessions_list(database, &arena, &sessions, error);
    if (ok)
        (query->json ? save_format_list_json : save_format_list_text)(out, sessions);
    arena_free(&arena);
    return ok;
}

static bool report_session(Database *database, const Query *query, TextBuffer *out, Error *error)
{
    Arena arena = {0};
    SavedSession session;
    const char *name = query->session;
    bool ok = spellings_require_session(database, &name, &arena, error) &&
              sessions_read(database, name, &arena, &session, error);
    if (ok)
        (query->json ? save_format_session_json : save_format_session_text)(out, name, &session);
    arena_free(&arena);
    return ok;
}

static bool report_every_session(Database *database, const Query *query, TextBuffer *out,
                                 Error *error)
{
    Arena arena = {0};
    SessionSummaries sessions = {0};
    bool ok = sessions_list(database, &arena, &sessions, error);
    if (query->json)
        text_append(out, "{\"sessions\": [\n  ");
    else if (sessions.count == 0)
        text_append(out, "no sessions\n");
    for (size_t i = 0; ok && i < sessions.count; i++) {
        if (i > 0)
            text_append(out, query->json ? ",\n  " : "\n");
        Query one = {query->path, sessions.items[i].name, query->json};
        ok = report_session(database, &one, out, error);
    }
    if (query->json)
        text_append(out, "\n]}");
    arena_free(&arena);
    return ok;
}

static bool report_show(Database *database, const Query *query, TextBuffer *out, Error *error)
{
    bool ok = (query->session ? report_session : report_every_session)(database, query, out, error);
    if (query->json)
        text_append(out, "\n");
    return ok;
}

/* The file is closed before anything is printed: a reader that waited on a pager would keep the
 * server from recycling its log. */
static int print_report(Report *report, const Query *query)
{
    Error error;
    TextBuffer out = {0};
    Database *database =
        database_open(&(DatabaseOptions){.path = query->path, .access = DATABASE_READ}, &error);
    bool ok =
        database && database_begin_read(database, &error) && report(database, query, &out, &error);
    database_close(database);
    if (ok && (fputs(text_of(&out), stdout) == EOF || fflush(stdout) != 0))
        ok = error_set(&error, "cannot write the output: %s", strerror(errno));
    ARRAY_FREE(out);
    return ok ? 0 : command_fail("springberry save", &error);
}

static Option json_option(Query *query)
{
    return (Option){"json", NULL, "print JSON", .flag = &query->json};
}

static int save_list(int argc, char **argv)
{
    Query query = {0};
    const Option options[] = {save_database_option(&query.path), json_option(&query), {0}};
    const Usage usage = {.command = "springberry save list",
                         .summary = "Lists the saved sessions.",
                         .options = options};
    options_parse(&usage, argc, argv);
    return print_report(report_list, &query);
}

static int save_show(int argc, char **argv)
{
    Query query = {0};
    const Option options[] = {
        save_database_option(&query.path),
        {"session", "NAME", "the session to show", .text = &query.session},
        json_option(&query),
        {0},
    };
    const Usage usage = {.command = "springberry save show",
                         .arguments = "[NAME]",
                         .summary = "Shows the progress of one session, or of them all.",
                         .options = options};
    save_take_session(usage.command, options_parse(&usage, argc, argv), &query.session);
    return print_report(report_show, &query);
}

int command_save(int argc, char **argv)
{
    static const Subcommand SUBCOMMANDS[] = {
        {"list", "list the saved sessions", save_list},
        {"show", "show a session's progress", save_show},
        {"backup", "copy the save to a file", save_backup},
        {"restore", "replace the save with a backup", save_restore},
        {"copy", "copy a whole save, to or from PostgreSQL", save_copy},
        {"rollback", "put one session back as a backup has it", save_rollback},
        {"delete", "delete a session or a player, leaving an export", save_delete},
        {"rename", "rename a session or a player", save_rename},
        {"export", "write one session as JSON", save_export},
        {"import", "add an exported session", save_import},
        {"import-bugfables", "make a session from a Bug Fables save", save_import_bugfables},
        {0},
    };
    return options_dispatch("springberry save",
                            "Works with saves, mostly also while the server runs.", SUBCOMMANDS,
                            argc, argv);
}
