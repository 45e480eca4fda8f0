/* `springberry serve`: hosts a world until it is told to stop. */
#include <signal.h>
#include <unistd.h>

#include "server/cli/commands.h"
#include "server/cli/key_advice.h"
#include "server/cli/readiness.h"
#include "server/cli/serve_settings.h"
#include "server/host/admin/reload.h"
#include "server/host/server.h"

enum { CLOSE_SECONDS = 10 };

static World *load_world(const char *folder, const Log *log)
{
    Diagnostics diagnostics = {0};
    World *world = world_load(folder, &diagnostics);
    if (log->format == LOG_JSON)
        reload_log_faults(log, &diagnostics);
    else
        diagnostics_print(&diagnostics, stderr);
    if (!world)
        log_write(log, LOG_ERROR, "cannot host %s: it has %zu error%s", folder, diagnostics.errors,
                  diagnostics.errors == 1 ? "" : "s");
    diagnostics_free(&diagnostics);
    return world;
}

static void abandon_save(int number)
{
    (void)number;
    static const char MESSAGE[] = "error: the last changes were not saved: the disk is stuck\n";
    ssize_t written = write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    (void)written;
    _exit(EXIT_FAILURE);
}

/* Closing waits for the disk, which may never answer. Leaving then is as safe as a crash. */
static bool close_in_time(Server *server, Backups *backups, Error *error)
{
    signal(SIGALRM, abandon_save);
    alarm(CLOSE_SECONDS);
    backups_stop(backups);
    bool saved = server_close(server, error);
    alarm(0);
    return saved;
}

static bool start_backups(const ServeSettings *settings, Backups **backups, Error *error)
{
    BackupOptions options = settings->backup;
    options.interval_ms = (int64_t)settings->backup_minutes * 60 * 1000;
    return !options.folder ||
           (*backups = backups_start(settings->host.database, &options, settings->host.log, error));
}

static bool serve(const ServeSettings *settings)
{
    const HostOptions *options = &settings->host;
    Backups *backups = NULL;
    Error error;
    FilesFound found = key_advice_look(options);
    Server *server = server_open(options, &error);
    /* The key may have been made even if the start fails, and the next start would not know. */
    key_advise_on_start(options, found, settings->backup.folder != NULL);
    if (!server || !start_backups(settings, &backups, &error)) {
        log_write(options->log, LOG_ERROR, "%s", error.message);
        if (server)
            server_close(server, &error);
        return false;
    }
    server_heed_signals(server);
    log_write(options->log, LOG_INFO, "hosting '%s', saving to %s", options->world->name,
              options->database);
    printf("listening on %s\n", server_address(server));
    invitation_print(&settings->invitation, server_address(server), server_key(server));
    if (server_monitor_address(server))
        printf("monitoring on http://%s\n", server_monitor_address(server));
    fflush(stdout);

    readiness_announce(options->log);
    server_run(server);
    if (!close_in_time(server, backups, &error)) {
        log_write(options->log, LOG_ERROR, "the last changes were not saved: %s", error.message);
        return false;
    }
    log_write(options->log, LOG_INFO, "stopped with everything saved");
    return true;
}

static bool open_recorder(ServeSettings *settings, const Log *log)
{
    if (!settings->record.folder)
        return true;
    Error error;
    settings->record.world = settings->world;
    settings->host.recorder = recorder_open(&settings->record, log, &error);
    if (!settings->host.recorder)
        log_write(log, LOG_ERROR, "%s", error.message);
    return settings->host.recorder != NULL;
}

static bool load_and_serve(ServeSettings settings)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a full disk, to be reported and retried */
    Log log = {.stream = stderr,
               .least = (LogLevel)settings.log_level,
               .format = (LogFormat)settings.log_format};
    World *world = load_world(settings.world, &log);
    if (!world)
        return false;
    settings.host.world = world;
    settings.host.world_folder = settings.world;
    settings.host.log = &log;
    log_start_queue(&log);
    bool succeeded = open_recorder(&settings, &log) && serve(&settings);
    recorder_close(settings.host.recorder);
    log_stop_queue(&log);
    world_free(world);
    return succeeded;
}

int command_serve(int argc, char **argv)
{
    ServeSettings settings;
    Parsed parsed = serve_settings_parse(&settings, argc, argv);
    if (!parsed.done)
        parsed.status = load_and_serve(settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    arena_free(&settings.arena);
    return parsed.status;
}
