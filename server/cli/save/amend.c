/* `springberry save delete`, `rename` and `rollback`, for a file or a session that no server holds.
 */
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "persistence/ownership.h"
#include "server/cli/save/tools.h"
#include "server/export/export.h"
#include "server/host/admin/address.h"

/* Owning a save would create a missing one, so it is read first. */
static Database *take_save(const char *path, const char *verb, Error *error)
{
    bool shared = database_is_url(path);
    int server = shared ? -1 : admin_socket_connect((AdminPlace){.database = path}, error);
    if (server >= 0) {
        close(server);
        error_set(error, "%s: a server holds it, so use `springberry admin %s`", path, verb);
        return NULL;
    }
    Database *save = database_open(&(DatabaseOptions){path, .access = DATABASE_COPY}, error);
    if (!save)
        return NULL;
    database_close(save);
    return database_open(&(DatabaseOptions){path, .access = shared ? DATABASE_SHARE : DATABASE_OWN},
                         error);
}

/* A session's new name is held too, or a newcomer could be creating a session of that name. */
static bool keep_fleet_out(Database *save, const Amendment *amendment, Error *error)
{
    return ownership_borrow(save, amendment->session, NO_SERVER, NULL, error) &&
           (!amendment->new_name || amendment->player ||
            ownership_borrow(save, amendment->new_name, NO_SERVER, NULL, error));
}

static bool amend(Database *save, ExportPlace place, Amendment *amendment, Error *error)
{
    Arena arena = {0};
    const char *export = NULL;
    Error cause;
    bool ok = export_check_place(place, amendment, &cause) && amendment_open(amendment, &cause) &&
              database_begin_write(save, &cause) &&
              amendment_respell(save, amendment, &arena, &cause) &&
              keep_fleet_out(save, amendment, &cause) && amendment_check(save, amendment, &cause) &&
              export_keep(save, place, amendment, &arena, &export, &cause) &&
              amendment_write(save, amendment, time(NULL), &cause) && database_commit(save, &cause);
    amendment_close(amendment);
    if (ok) {
        TextBuffer line = {0};
        text_append_printable(&line, arena_format(&arena, "session %s: %s",
                                                  text_quote(amendment->session).text,
                                                  amendment_describe(amendment, export, &arena)));
        puts(text_of(&line));
        ARRAY_FREE(line);
    } else {
        error_set(error, "session %s: %s", text_quote(amendment->session).text, cause.message);
    }
    arena_free(&arena);
    return ok;
}

static int run(Usage usage, AmendmentType type, int argc, char **argv)
{
    const char *verb = argv[0];
    ExportPlace place = {0};
    Option options[] = {
        save_database_option(&place.save_path),
        {"export-dir", "DIR", "where to leave the export (default DB.exports)",
         .text = &place.chosen},
        {0},
    };
    if (type == AMEND_RENAME)
        options[1] = (Option){0};
    usage.options = options;
    Arguments arguments = options_parse(&usage, argc, argv);
    Amendment amendment = {type, .session = arguments.items[0]};
    int count = arguments.count;
    if (type != AMEND_DELETE)
        *(type == AMEND_RENAME ? &amendment.new_name : &amendment.backup) =
            arguments.items[--count];
    if (count > 1)
        amendment.player = arguments.items[1];

    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a full disk, to be cleaned up after */
    Error error;
    Database *save = take_save(place.save_path, verb, &error);
    bool ok = save && amend(save, place, &amendment, &error);
    database_close(save);
    return ok ? 0 : command_fail(usage.command, &error);
}

int save_delete(int argc, char **argv)
{
    const Usage usage = {.command = "springberry save delete",
                         .arguments = "SESSION [PLAYER]",
                         .summary =
                             "Deletes a session, or one of its players, and leaves an export "
                             "in DB.exports. While a server runs, use `admin delete`."};
    return run(usage, AMEND_DELETE, argc, argv);
}

int save_rename(int argc, char **argv)
{
    const Usage usage = {.command = "springberry save rename",
                         .arguments = "SESSION [PLAYER] NEW",
                         .summary = "Renames a session, or one of its players. The old name still "
                                    "leads there. While a server runs, use `admin rename`."};
    return run(usage, AMEND_RENAME, argc, argv);
}

int save_rollback(int argc, char **argv)
{
    const Usage usage = {.command = "springberry save rollback",
                         .arguments = "SESSION BACKUP",
                         .summary =
                             "Puts one session's progress back as a backup has it, and leaves "
                             "an export in DB.exports. While a server runs, use `admin rollback`."};
    return run(usage, AMEND_ROLL_BACK, argc, argv);
}
