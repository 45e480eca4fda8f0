#include "server/cli/serve_settings.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "persistence/database.h"
#include "protocol/model/limits.h"

/* ENet has 4095 slots, and some must stay free to answer "full". */
enum { MOST_PLAYERS = 4000 };

static const ServeSettings DEFAULTS = {
    .log_level = LOG_INFO,
    .record = {.file_mib = 64, .total_mib = 1024},
    .backup_minutes = 60,
    .backup.keep = 24,
    .invitation.session = "party",
    .host.database = "springberry.db",
    .host.listen = "127.0.0.1:7777",
    .host.max_players = 2048,
    .host.access = {.max_sessions = 10000,
                    .create_rate = 30,
                    .max_seats = MAX_SEATS,
                    .max_per_address = 64,
                    .join_deadline_s = 10},
};

/* A folder that was installed with this program, or NULL. */
static const char *installed_folder(const char *name, Arena *arena)
{
    char program[PATH_MAX];
    char folder[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return NULL;
    const char *path = arena_format(arena, "%s/../share/springberry/%s", dirname(program), name);
    return arena_text(arena, realpath(path, folder));
}

/* An empty value turns off what a config file or the environment turned on. */
const char *installed_page(Arena *arena)
{
    return installed_folder("web/index.html", arena) ? installed_folder("web", arena) : NULL;
}

static bool complete_web(WebOptions *web, Arena *arena, Error *error)
{
    const char **texts[] = {&web->listen, &web->page, &web->certificate, &web->key};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (text_equal(*texts[i], ""))
            *texts[i] = NULL;
    if (!web->page)
        web->page = installed_page(arena);
    return !web->certificate == !web->key ||
           error_set(error, "give both --web-cert and --web-key, or neither");
}

static bool check_author(const ServeSettings *settings, Error *error)
{
    return !settings->author || settings->host.web.listen ||
           error_set(error, "the author's tools are in the page, so --author needs --web");
}

/* A fleet's key is never made: one under a mistyped name would void every invite. */
static bool check_fleet_key(const char *path, Error *error)
{
    return access(path, F_OK) == 0 ||
           error_set(error,
                     "--key %s: %s. With PostgreSQL, name the key that the fleet or its save "
                     "already has, or make a first one: (umask 077; openssl rand -hex 32 > FILE)",
                     path, strerror(errno));
}

/* What lies beside a save's file by default has no such place when the save is in PostgreSQL. */
static bool complete_files(ServeSettings *settings, Error *error)
{
    HostOptions *host = &settings->host;
    if (text_equal(host->admin_socket, ""))
        host->admin_socket = NULL;
    if (text_equal(host->export_folder, ""))
        host->export_folder = NULL;
    if (!database_is_url(host->database))
        return true;
    if (!host->key_file)
        return error_set(error, "with PostgreSQL, give --key FILE, the same for every server");
    if (settings->backup.folder)
        return error_set(error, "--backup-dir is for a save in a file; with PostgreSQL, schedule "
                                "`springberry save backup`, pg_dump or pg_basebackup");
    if (host->expire_days && !host->export_folder)
        return error_set(error,
                         "--expire-days leaves exports, so with PostgreSQL it needs --export-dir");
    return check_fleet_key(host->key_file, error);
}

typedef ARRAY(Option) OptionArray;

static void add_options(OptionArray *all, const Option *options, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(*all, options[i]);
}

static void add_hosting_options(OptionArray *all, ServeSettings *settings)
{
    HostOptions *host = &settings->host;
    const Option options[] = {
        {"config", "FILE", "A file of KEY = VALUE lines", .text = &settings->config},
        {"world", "DIR", "The world's folder", .text = &settings->world,
         .required = !settings->world, .path = true},
        {"watch", NULL, "Reload the world whenever its files change", .flag = &host->watch},
        {"author", NULL, "Print a link that opens the page with the author's tools",
         .flag = &settings->author},
        {"db", "FILE", "The save database, made if it is missing, or a postgresql:// URL",
         .text = &host->database, .path = true},
        {"listen", "HOST:PORT", "The UDP address; port 0 picks a free one", .text = &host->listen},
        {"key", "FILE", "The secret key (default DB.key), made unless --db is a URL",
         .text = &host->key_file, .path = true},
        {"admin-socket", "FILE", "Where `springberry admin` reaches it (default DB.sock)",
         .text = &host->admin_socket, .path = true},
        {"allow-plain", NULL, "Accept unencrypted clients from other machines",
         .flag = &host->allow_plain},
        {"web", "[HOST:]PORT", "Also serve browsers, on this TCP address",
         .text = &host->web.listen},
        {"web-page", "DIR", "The built page, instead of the installed one", .text = &host->web.page,
         .path = true},
        {"web-cert", "FILE", "A PEM certificate chain for HTTPS, reread on reload",
         .text = &host->web.certificate, .path = true},
        {"web-key", "FILE", "The certificate's PEM key", .text = &host->web.key, .path = true},
        {"web-proxy", "ADDRESSES", "The proxies whose X-Forwarded-For to believe",
         .text = &host->web.proxies},
        {"web-origin", "ORIGINS", "Other sites whose pages may connect",
         .text = &host->web.origins},
        {"public-address", "HOST[:PORT]", "The address to put in the invite",
         .text = &settings->invitation.public_address},
        {"public-url", "URL", "Where the link for browsers leads, behind a proxy or a router",
         .text = &settings->invitation.public_url},
        {"advertise-address", "HOST[:PORT]", "In a fleet, where players reach this very server",
         .text = &host->advertise_address},
        {"advertise-url", "URL", "In a fleet, where browsers reach this very server",
         .text = &host->advertise_url},
        {"invite-session", "NAME", "The session to put in the invite",
         .text = &settings->invitation.session},
        {"max-players", "N", "The most players at once, over all sessions",
         .number = &host->max_players, .min = 1, .max = MOST_PLAYERS},
        {"session-memory", "MIB", "The memory for loaded sessions; 0 follows the system's limits",
         .number = &host->session_mib, .min = 0, .max = INT_MAX},
        {"monitor", "[HOST:]PORT", "Serve health checks, metrics and a status page over HTTP",
         .text = &host->monitor},
    };
    add_options(all, options, COUNT_OF(options));
}

static void add_keeping_options(OptionArray *all, ServeSettings *settings)
{
    HostOptions *host = &settings->host;
    const Option options[] = {
        {"record", "DIR", "Record every session there, for `springberry replay`",
         .text = &settings->record.folder, .path = true},
        {"record-limit", "MIB", "The largest that one recording grows",
         .number = &settings->record.file_mib, .min = 1, .max = MAX_RECORDING_MIB},
        {"record-total", "MIB", "The most that recordings take; the oldest are removed",
         .number = &settings->record.total_mib, .min = 1, .max = INT_MAX},
        {"backup-dir", "DIR", "Keep scheduled backups there", .text = &settings->backup.folder,
         .path = true},
        {"backup-every", "MINUTES", "The time between backups", .number = &settings->backup_minutes,
         .min = 1, .max = 366 * 24 * 60},
        {"backup-keep", "N", "How many backups to keep", .number = &settings->backup.keep, .min = 1,
         .max = 100000},
        {"export-dir", "DIR", "Where deletions and rollbacks leave exports (default DB.exports)",
         .text = &host->export_folder, .path = true},
        {"ledger-days", "N", "Fold older ledger rows into totals; 0 keeps them all",
         .number = &host->ledger_days, .min = 0, .max = 36600},
        {"chat-log-days", "N", "Keep what players say for that long; 0 keeps none of it",
         .number = &host->access.chat_log_days, .min = 0, .max = 3650},
    };
    add_options(all, options, COUNT_OF(options));
}

static void add_access_options(OptionArray *all, ServeSettings *settings)
{
    HostOptions *host = &settings->host;
    const Option options[] = {
        {"password-hash", "HASH", "The server's password, from `springberry hash-password`",
         .text = &host->access.password_hash},
        {"password-file", "FILE", "A file that holds the server's password",
         .text = &host->access.password_file, .path = true},
        {"create-sessions", "WHO", "Who may create a session", .number = &host->access.creators,
         .choices = CREATORS_NAMES},
        {"max-sessions", "N", "Players create no more once this many are saved",
         .number = &host->access.max_sessions, .min = 1, .max = INT_MAX},
        {"create-rate", "N", "The most sessions an hour from any address but 127.0.0.1; 0 is any",
         .number = &host->access.create_rate, .min = 0, .max = 100000},
        {"expire-days", "N", "Export and delete sessions unplayed for so long; 0 keeps them",
         .number = &host->expire_days, .min = 0, .max = 36600},
        {"max-seats", "N", "The most players at once in a session",
         .number = &host->access.max_seats, .min = 1, .max = MAX_SEATS},
        {"max-per-address", "N", "The most connections from any address but 127.0.0.1",
         .number = &host->access.max_per_address, .min = 1, .max = MOST_PLAYERS},
        {"join-deadline", "SECONDS", "How long a connection may take to ask to join",
         .number = &host->access.join_deadline_s, .min = 1, .max = 600},
    };
    add_options(all, options, COUNT_OF(options));
}

void serve_settings_parse(ServeSettings *settings, int argc, char **argv)
{
    *settings = DEFAULTS;
    settings->world = installed_folder("worlds/demo", &settings->arena);
    const char *shown = NULL;
    const Option last[] = {
        {"log-level", "LEVEL", "The least to log", .number = &settings->log_level,
         .choices = LOG_LEVEL_NAMES},
        {"log-format", "FORMAT", "How to write the log", .number = &settings->log_format,
         .choices = LOG_FORMAT_NAMES},
        {"show", "SETTING", "Only print the value that a setting was given, if any", .text = &shown,
         .not_a_setting = true},
        {0},
    };
    OptionArray options = {0};
    add_hosting_options(&options, settings);
    add_keeping_options(&options, settings);
    add_access_options(&options, settings);
    add_options(&options, last, COUNT_OF(last));
    Usage usage = {
        .command = "springberry serve",
        .summary = "Hosts a world. SIGINT or SIGTERM saves everyone and stops it; SIGHUP reloads.\n"
                   "An option such as --max-players can also be a key of the config "
                   "file, or SPRINGBERRY_MAX_PLAYERS.",
        .options = options.items,
        .config = &settings->config,
        .settings = &settings->arena,
        .shown = &shown};
    options_parse(&usage, argc, argv);
    ARRAY_FREE(options);
    settings->host.web.public_url = settings->invitation.public_url;
    settings->host.web.public_address = settings->invitation.public_address;
    Error error;
    if (!invitation_check(&settings->invitation, &error) ||
        !invitation_check_place("advertise", settings->host.advertise_address,
                                settings->host.advertise_url, &error) ||
        !complete_web(&settings->host.web, &settings->arena, &error) ||
        !complete_files(settings, &error) || !check_author(settings, &error))
        exit(options_complain(usage.command, &error));
}
