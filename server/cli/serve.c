/* `springberry serve`: hosts a world until it is told to stop. */
#include <signal.h>
#include <unistd.h>

#include "base/log_queue.h"
#include "persistence/database.h"
#include "server/cli/commands.h"
#include "server/cli/key_advice.h"
#include "server/cli/readiness.h"
#include "server/cli/serve_settings.h"
#include "server/host/admin/reload.h"
#include "server/host/admin/watch.h"
#include "server/host/author/tools.h"
#include "server/host/heap.h"
#include "server/host/server.h"

enum { CLOSE_SECONDS = 10 };

/* Frees the text. Without a queue, for which there was no thread, it may have to wait. */
static void print_through(LogQueue *queue, FILE *stream, TextBuffer *text)
{
    if (queue) {
        log_queue_put(queue, text_of(text));
    } else {
        fputs(text_of(text), stream);
        fflush(stream);
    }
    ARRAY_FREE(*text);
}

static World *load_world(const char *folder, const Log *log)
{
    Diagnostics diagnostics = {0};
    World *world = world_load(folder, &diagnostics);
    if (log->format == LOG_JSON) {
        reload_log_faults(log, &diagnostics);
    } else {
        TextBuffer faults = {0};
        diagnostics_append(&faults, &diagnostics);
        print_through(log->queue, stderr, &faults);
    }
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
    options.history = settings->host.backups;
    options.interval_ms = (int64_t)settings->backup_minutes * 60 * 1000;
    return !options.folder ||
           (*backups = backups_start(settings->host.database, &options, settings->host.log, error));
}

static void announce_web(TextBuffer *lines, const ServeSettings *settings, Server *server)
{
    const char *scheme = settings->host.web.certificate ? "https" : "http";
    const char *bound = server_web_address(server);
    TextBuffer link = {0};
    invitation_append_link(&link, &settings->invitation, scheme, bound, server_key(server));
    text_append_format(lines, "web on %s://%s\nlink: %s\n", scheme, bound, text_of(&link));
    if (settings->host.author_secret)
        text_append_format(lines, "author: %s&author=%s\n", text_of(&link),
                           settings->host.author_secret);
    server_show_link(server, text_of(&link));
    ARRAY_FREE(link);
}

static void print_addresses(LogQueue *output, const ServeSettings *settings, Server *server)
{
    TextBuffer lines = {0};
    text_append_format(&lines, "listening on %s\n", server_address(server));
    invitation_append(&lines, &settings->invitation, server_address(server), server_key(server));
    if (server_web_address(server))
        announce_web(&lines, settings, server);
    if (server_monitor_address(server))
        text_append_format(&lines, "monitoring on http://%s\n", server_monitor_address(server));
    print_through(output, stdout, &lines);
}

static bool serve(const ServeSettings *settings, LogQueue *output)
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
    Arena arena = {0};
    log_write(options->log, LOG_INFO, "hosting '%s', saving to %s", options->world->name,
              database_shown_name(options->database, &arena));
    arena_free(&arena);
    print_addresses(output, settings, server);

    readiness_announce(options->log);
    server_run(server);
    server_hold_hangups();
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
    /* Either stream may be a pipe that nobody reads. The output is too short ever to have a gap. */
    log_start_queue(&log);
    LogQueue *output = log_queue_start(STDOUT_FILENO, NULL, NULL);
    if (settings.host.watch)
        settings.host.fingerprint = watch_fingerprint(settings.world);
    World *world = load_world(settings.world, &log);
    settings.host.world = world;
    settings.host.world_folder = settings.world;
    settings.host.log = &log;
    BackupHistory backups = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    settings.host.backups = settings.backup.folder ? &backups : NULL;
    bool succeeded = world && open_recorder(&settings, &log) && serve(&settings, output);
    recorder_close(settings.host.recorder);
    if (output)
        log_queue_stop(output);
    log_stop_queue(&log);
    world_free(world);
    return succeeded;
}

int command_serve(int argc, char **argv)
{
    server_hold_hangups();
    heap_share_if_limited();
    ServeSettings settings;
    serve_settings_parse(&settings, argc, argv);
    if (settings.author)
        settings.host.author_secret = author_make_secret(&settings.arena);
    bool succeeded = load_and_serve(settings);
    arena_free(&settings.arena);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
