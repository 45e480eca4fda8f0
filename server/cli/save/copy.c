/* `springberry save copy`: moves a whole save between SQLite and PostgreSQL. */
#include "persistence/tools/copy.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "server/cli/save/tools.h"

int save_copy(int argc, char **argv)
{
    const Usage usage = {.command = "springberry save copy",
                         .arguments = "FROM TO",
                         .summary = "Copies a whole save into a new one. Each is a file or a "
                                    "postgresql:// URL. Stop their servers first.",
                         .options = (const Option[]){{0}}};
    Arguments arguments = options_parse(&usage, argc, argv);
    const char *from = arguments.items[0];
    const char *to = arguments.items[1];
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a full disk */
    Error error;
    CopyCounts counts;
    if (!copy_save(from, to, &counts, &error))
        return command_fail(usage.command, &error);
    Arena arena = {0};
    printf("Copied %s to %s: sessions %" PRId64 ", rows %" PRId64 "\n"
           "Serve it with the same --key file as before, so that invites keep working.\n",
           database_shown_name(from, &arena), database_shown_name(to, &arena), counts.sessions,
           counts.rows);
    arena_free(&arena);
    return 0;
}
