/* `springberry save backup` and `restore`. */
#include "persistence/tools/backup.h"

#include <signal.h>
#include <stdio.h>

#include "server/cli/key_advice.h"
#include "server/cli/save/tools.h"

/* Both take the save as an option and one other file as their argument, which is returned. */
static const char *parse(Usage usage, const char **path, int argc, char **argv)
{
    const Option options[] = {save_database_option(path), {0}};
    usage.options = options;
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a full disk, to be cleaned up after */
    const char *file = options_parse(&usage, argc, argv).items[0];
    save_check_file(usage.command, file);
    return file;
}

int save_backup(int argc, char **argv)
{
    const Usage usage = {.command = "springberry save backup",
                         .arguments = "DEST",
                         .summary = "Copies the save to the file DEST, also while a server runs."};
    const char *path = NULL;
    const char *backup = parse(usage, &path, argc, argv);
    Error error;
    Database *source = backup_open_source(path, &error);
    bool ok = source && backup_write(source, backup, NULL, &error);
    database_close(source);
    if (!ok)
        return command_fail(usage.command, &error);
    Arena arena = {0};
    printf("Backed up %s to %s.\n", database_shown_name(path, &arena), backup);
    arena_free(&arena);
    key_advise_on_backup(path);
    return 0;
}

int save_restore(int argc, char **argv)
{
    const Usage usage = {.command = "springberry save restore",
                         .arguments = "BACKUP",
                         .summary = "Replaces the save with a backup, and keeps the old one beside "
                                    "it. Stop the server first."};
    const char *path = NULL;
    const char *backup = parse(usage, &path, argc, argv);
    Error error;
    Arena arena = {0};
    const char *kept = NULL;
    bool ok = backup_restore(path, backup, &arena, &kept, &error);
    if (ok)
        printf("Restored %s from %s.\n", path, backup);
    if (ok && kept)
        printf("What it held before is now %s\n", kept);
    if (ok)
        key_advise_on_restore(path);
    arena_free(&arena);
    return ok ? 0 : command_fail(usage.command, &error);
}
