#include "load.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include <springberry.h>

#include "pace.h"

#define COMMAND "springberry-bot load"

enum {
    EXIT_USAGE = 2,
    MAX_PLAYERS = 4000,
    MAX_SEATS = 16,
    MAX_SECONDS = 24 * 60 * 60,
    MAX_PREFIX_BYTES = 48,
    NAME_SIZE = 65,
    SPARE_FILES = 32,
    FAILURES_SHOWN = 10,

    JOINING_AT_ONCE = 32,
    JOIN_ROUNDS = 20 * ROUNDS_PER_SECOND,

    FRAMES_PER_SNAPSHOT = 3,
    HEADINGS = 256,
    HEADING_CHANGE = 37, /* each second, which walks a ring about 18 units across */
};

/* Load players keep nothing worth guarding, and one known token lets a later run rejoin. */
static const char TOKEN[SB_TOKEN_SIZE] =
    "10ad10ad10ad10ad10ad10ad10ad10ad10ad10ad10ad10ad10ad10ad10ad10ad";

static const char HELP[] =
    "Usage: " COMMAND " [INVITE] [options]\n\n"
    "Fills a server with walking players. Prints `running` once all have joined, and\n"
    "one line of JSON at the end. Exits with 1 if any player failed.\n\n"
    "  --connect HOST:PORT  the server or an invite to it; it keeps a save for each session\n"
    "  --sessions N         how many sessions (default 100)\n"
    "  --players M          players in each, up to 16 and 4000 in all (default 4)\n"
    "  --seconds T          how long to walk once all have joined (default 10)\n"
    "  --prefix TEXT        names the sessions TEXT-1, TEXT-2... (default load)\n"
    "  --straight           each walks along an axis from the start, instead of in rings\n"
    "  --still              each stands where it arrives, instead of walking\n"
    "  --together           all join at once, instead of 32 at a time\n"
    "  --cache FOLDER       keeps large maps there between runs\n"
    "  --help, --version\n";

typedef struct Settings {
    const char *address, *prefix, *cache;
    int sessions, seats, seconds;
    bool together, straight, still;
} Settings;

typedef struct Player {
    SbClient *client; /* NULL before its turn to join, and after it has failed */
    char session[NAME_SIZE], name[NAME_SIZE];
    int64_t first_round;
    bool playing;
    SbStats before; /* when the measurement began */
    SbVec position; /* at the last change of heading */
    double walked;
    int64_t collected;
} Player;

typedef struct Load {
    Settings settings;
    Player *players;
    int count, started, joined, failures;
    double start, join_seconds;
    int64_t maps; /* that players have entered since they joined */
    int64_t round;
} Load;

static void fail(Load *load, Player *player, const char *why)
{
    if (load->failures++ < FAILURES_SHOWN)
        fprintf(stderr, COMMAND ": %s in %s: %s\n", player->name, player->session, why);
    sb_free(player->client);
    player->client = NULL;
}

static void start_player(Load *load)
{
    const Settings *settings = &load->settings;
    int index = load->started++;
    Player *player = &load->players[index];
    snprintf(player->session, NAME_SIZE, "%s-%d", settings->prefix, index / settings->seats + 1);
    snprintf(player->name, NAME_SIZE, "walker-%d", index % settings->seats + 1);
    player->first_round = load->round;
    player->client = sb_connect(settings->address, player->session, player->name, TOKEN);
    sb_set_reconnect(player->client, false);
    if (settings->cache)
        sb_use_art_cache(player->client, settings->cache);
}

static void change_heading(Player *player, double turns)
{
    const SbSelf *self = sb_self(player->client);
    if (self) {
        SbVec now = self->server_position;
        player->walked += hypotf(now.x - player->position.x, now.z - player->position.z);
        player->position = now;
    }
    double radians = turns * 2 * M_PI;
    sb_set_input(player->client, (float)cos(radians), (float)sin(radians), 0);
}

static double heading_of(const Settings *settings, int index, int64_t second)
{
    if (settings->straight)
        return index % settings->seats / 4.0;
    return ((double)((index + HEADING_CHANGE * second) % HEADINGS) + 0.5) / HEADINGS;
}

static void update_player(Load *load, int index, double now)
{
    Player *player = &load->players[index];
    int64_t phase = load->round + index; /* so that players turn at different moments */
    bool turns = phase % ROUNDS_PER_SECOND == 0 || load->round == player->first_round;
    if (turns && !load->settings.still)
        change_heading(player, heading_of(&load->settings, index, phase / ROUNDS_PER_SECOND));

    sb_update(player->client, now);
    for (const SbEvent *event; (event = sb_next_event(player->client));) {
        if (event->type == SB_EVENT_ERROR || event->type == SB_EVENT_REFUSED ||
            event->type == SB_EVENT_GOODBYE) {
            /* As JSON, the server's words cannot steer the terminal. */
            fail(load, player, sb_event_json(player->client, event));
            return;
        }
        if (event->type == SB_EVENT_DIALOGUE)
            sb_confirm(player->client);
        load->maps += event->type == SB_EVENT_MAP && player->playing;
        player->collected += event->type == SB_EVENT_COLLECTED && event->own;
    }

    if (player->playing)
        return;
    player->playing = sb_state(player->client) == SB_STATE_PLAYING;
    if (player->playing)
        load->joined++;
    else if (load->round - player->first_round > JOIN_ROUNDS)
        fail(load, player, "joining took too long");
}

/* Spreads the updates evenly over the round, as separate machines would. */
static void run_round(Load *load)
{
    for (int i = 0; i < load->started; i++) {
        double rounds = (double)load->round + (double)i / load->count;
        if (load->players[i].client)
            update_player(load, i, wait_until(load->start + rounds / ROUNDS_PER_SECOND));
    }
    load->round++;
}

static bool join_all(Load *load)
{
    int at_once = load->settings.together ? load->count : JOINING_AT_ONCE;
    while (load->joined < load->count && load->failures == 0) {
        while (load->started < load->count && load->started - load->joined < at_once)
            start_player(load);
        run_round(load);
    }
    load->join_seconds = seconds_now() - load->start;
    return load->failures == 0;
}

/* Returns how many seconds it took. */
static double walk(Load *load)
{
    for (int i = 0; i < load->count; i++) {
        Player *player = &load->players[i];
        const SbSelf *self = sb_self(player->client);
        player->before = *sb_stats(player->client);
        player->position = self ? self->server_position : player->position;
        player->walked = 0;
        player->collected = 0;
    }
    double began = seconds_now();
    while (seconds_now() - began < load->settings.seconds && load->failures < load->count)
        run_round(load);

    for (int i = 0; i < load->count; i++) {
        Player *player = &load->players[i];
        if (player->client && sb_stats(player->client)->snapshots == player->before.snapshots)
            fail(load, player, "no snapshot arrived");
    }
    return seconds_now() - began;
}

static void report(const Load *load, double seconds)
{
    int64_t snapshots = 0;
    int64_t bytes = 0;
    int64_t join_bytes = 0;
    int64_t commands = 0;
    int64_t snapshots_due = 0;
    int64_t collected = 0;
    double walked = 0;
    for (int i = 0; seconds > 0 && i < load->count; i++) {
        const Player *player = &load->players[i];
        if (!player->client)
            continue;
        const SbStats *after = sb_stats(player->client);
        snapshots += after->snapshots - player->before.snapshots;
        bytes += after->bytes_received - player->before.bytes_received;
        join_bytes += player->before.bytes_received - player->before.snapshot_bytes;
        commands += after->commands_run - player->before.commands_run;
        snapshots_due += (after->frame - player->before.frame) / FRAMES_PER_SNAPSHOT;
        collected += player->collected;
        walked += player->walked;
    }
    double share = seconds > 0 ? 1 / (seconds * load->count) : 0;
    printf("{\"event\":\"load\",\"players\":%d,\"joined\":%d,\"seconds\":%.2f,"
           "\"snapshots\":%" PRId64 ",\"snapshots_per_player_per_second\":%.2f,"
           "\"payload_bytes_per_player_per_second\":%.1f,\"commands_per_player_per_second\":%.2f,"
           "\"units_walked_per_player_per_second\":%.2f,\"snapshots_due\":%" PRId64 ","
           "\"collected_per_player_per_second\":%.2f,\"join_seconds\":%.2f,"
           "\"join_bytes_per_player\":%" PRId64 ",\"maps\":%" PRId64 ",\"failures\":%d}\n",
           load->count, load->joined, seconds, snapshots, (double)snapshots * share,
           (double)bytes * share, (double)commands * share, walked * share, snapshots_due,
           (double)collected * share, load->join_seconds, join_bytes / load->count, load->maps,
           load->failures);
    fflush(stdout);
}

/* Every player has a socket of its own. */
static bool allow_files(int players)
{
    rlim_t needed = (rlim_t)players + SPARE_FILES;
    struct rlimit limit = {0};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur >= needed)
        return true;
    limit.rlim_cur = needed;
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0)
        return true;
    fprintf(stderr, COMMAND ": %d players need %ju open files, but `ulimit -Hn` is %ju\n", players,
            (uintmax_t)needed, (uintmax_t)limit.rlim_max);
    return false;
}

static int run(Settings settings)
{
    Load load = {.settings = settings, .count = settings.sessions * settings.seats};
    if (!allow_files(load.count))
        return EXIT_FAILURE;
    load.players = calloc((size_t)load.count, sizeof(Player));
    if (!load.players) {
        perror(COMMAND);
        return EXIT_FAILURE;
    }

    load.start = seconds_now();
    double seconds = 0;
    if (join_all(&load)) {
        puts("running");
        fflush(stdout);
        seconds = walk(&load);
    }
    report(&load, seconds);

    for (int i = 0; i < load.started; i++)
        sb_free(load.players[i].client);
    free(load.players);
    return load.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool read_count(const char *option, const char *text, int most, int *count)
{
    char *end = NULL;
    errno = 0;
    long value = strtol(text, &end, 10);
    if (errno != 0 || *end != '\0' || value < 1 || value > most) {
        fprintf(stderr, COMMAND ": --%s takes a whole number from 1 to %d, not '%s'\n", option,
                most, text);
        return false;
    }
    *count = (int)value;
    return true;
}

static bool read_option(int option, const char *value, Settings *settings)
{
    switch (option) {
    case 'c':
        settings->address = value;
        return true;
    case 'l':
        settings->straight = true;
        return true;
    case 'i':
        settings->still = true;
        return true;
    case 'g':
        settings->together = true;
        return true;
    case 'k':
        settings->cache = value;
        return true;
    case 'x':
        settings->prefix = value;
        return true;
    case 's':
        return read_count("sessions", value, MAX_PLAYERS, &settings->sessions);
    case 'p':
        return read_count("players", value, MAX_SEATS, &settings->seats);
    case 't':
        return read_count("seconds", value, MAX_SECONDS, &settings->seconds);
    default:
        return false; /* getopt_long has explained */
    }
}

static bool check_settings(const Settings *settings, const char *stray)
{
    if (stray)
        fprintf(stderr, COMMAND ": unexpected argument '%s'\n", stray);
    else if (!settings->address)
        fprintf(stderr, COMMAND ": --connect is required\n");
    else if (settings->sessions * settings->seats > MAX_PLAYERS)
        fprintf(stderr, COMMAND ": --sessions times --players may be at most %d\n", MAX_PLAYERS);
    else if (strlen(settings->prefix) > MAX_PREFIX_BYTES)
        fprintf(stderr, COMMAND ": --prefix may be at most %d bytes\n", MAX_PREFIX_BYTES);
    else
        return true;
    return false;
}

int load_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"connect", required_argument, NULL, 'c'}, {"sessions", required_argument, NULL, 's'},
        {"players", required_argument, NULL, 'p'}, {"seconds", required_argument, NULL, 't'},
        {"prefix", required_argument, NULL, 'x'},  {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},       {"straight", no_argument, NULL, 'l'},
        {"still", no_argument, NULL, 'i'},         {"together", no_argument, NULL, 'g'},
        {"cache", required_argument, NULL, 'k'},   {0},
    };
    Settings settings = {.prefix = "load", .sessions = 100, .seats = 4, .seconds = 10};
    bool valid = true;
    for (int option; valid && (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'h') {
            fputs(HELP, stdout);
            return EXIT_SUCCESS;
        }
        if (option == 'V') {
            printf("springberry-bot %s\n", sb_version());
            return EXIT_SUCCESS;
        }
        valid = read_option(option, optarg, &settings);
    }
    if (valid && !settings.address && optind < argc && strstr(argv[optind], "://"))
        settings.address = argv[optind++];
    if (valid && check_settings(&settings, argv[optind]))
        return run(settings);
    fputs("Try '" COMMAND " --help'.\n", stderr);
    return EXIT_USAGE;
}
