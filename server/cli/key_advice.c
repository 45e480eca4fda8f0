#include "server/cli/key_advice.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/host/key_file.h"

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static bool holds_data(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

FilesFound key_advice_look(const HostOptions *options)
{
    Arena arena = {0};
    FilesFound found = {holds_data(options->database), exists(key_file_path(options, &arena))};
    arena_free(&arena);
    return found;
}

void key_advise_on_start(const HostOptions *options, FilesFound found, bool makes_backups)
{
    Arena arena = {0};
    const char *key = key_file_path(options, &arena);
    bool made = !found.key && exists(key);
    if (made && found.save)
        log_write(options->log, LOG_WARNING,
                  "made a NEW key, %s, for an existing save. Any earlier invites will be refused: "
                  "stop the server and put the old key there, or send everyone the new invite",
                  key);
    else if (made)
        log_write(options->log, LOG_INFO,
                  "made the server's key, %s. Keep a private copy: invites work only with it", key);
    else if (found.key && !found.save && holds_data(options->database))
        log_write(options->log, LOG_WARNING,
                  "%s was missing but its key, %s, was still there, so this is a NEW, empty save. "
                  "If there should be progress, stop the server and put back the save or a backup",
                  options->database, key);
    if (makes_backups && exists(key))
        log_write(options->log, LOG_INFO,
                  "backups do not hold the server's key: keep a copy of %s too", key);
    arena_free(&arena);
}

static const char *default_key(const char *database, Arena *arena)
{
    return key_file_path(&(HostOptions){.database = database}, arena);
}

void key_advise_on_backup(const char *database)
{
    Arena arena = {0};
    const char *key = default_key(database, &arena);
    printf("It does not hold the server's key, without which invites stop working: keep a private "
           "copy of %s too.\n",
           exists(key) ? key : "the key file");
    arena_free(&arena);
}

void key_advise_on_restore(const char *database)
{
    Arena arena = {0};
    const char *key = default_key(database, &arena);
    if (!exists(key))
        fprintf(stderr,
                "warning: there is no %s, and a backup does not hold the server's key. Before you "
                "serve, put the old one there or name it with --key; otherwise everyone needs a "
                "new invite\n",
                key);
    arena_free(&arena);
}
