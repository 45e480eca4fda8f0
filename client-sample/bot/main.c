/* springberry-bot: a headless player that follows a script. See docs/make/bot.md. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "load.h"
#include "output.h"
#include "runner.h"

enum { LONGEST_TIMEOUT = 24 * 60 * 60, KEEP_GOING = -1 };
enum { ARGUMENT = 1 }; /* what getopt_long calls a word that is no option */

typedef struct Options {
    const char *connect, *session, *name, *identity, *password_file, *script;
    char invited_session[SB_NAME_SIZE];
    const char *language;
    double timeout;
    bool reconnect, partners;
} Options;

static const char USAGE[] =
    "Usage: springberry-bot [INVITE] --name NAME --identity FILE --script FILE [options]\n"
    "       springberry-bot load [options]   (see springberry-bot load --help)\n"
    "\n"
    "Plays a script as one player, and prints what happens as one JSON object a line.\n"
    "\n"
    "Options:\n"
    "  --connect HOST:PORT  The server, or an invite (default 127.0.0.1:7777)\n"
    "  --session NAME       The session to join, created if it is new (default: the invite's)\n"
    "  --name NAME          The player's name\n"
    "  --identity FILE      The secret that proves the name; made on first use\n"
    "  --password-file FILE The server's or session's password; or set SPRINGBERRY_PASSWORD\n"
    "  --script FILE        The steps, one a line; - reads them from stdin as they come\n"
    "  --timeout SECONDS    How long joining or one step may take (default 20)\n"
    "  --reconnect          When the server goes away, wait for it and resume the script\n"
    "  --language CODE      Read the world in this language, such as es, if it has it\n"
    "  --partners           Also print where the partners on other maps are\n"
    "  --help, --version\n"
    "\n"
    "Steps:\n";

static const struct option LONG_OPTIONS[] = {
    {"connect", required_argument, NULL, 'c'},
    {"session", required_argument, NULL, 's'},
    {"name", required_argument, NULL, 'n'},
    {"identity", required_argument, NULL, 'i'},
    {"script", required_argument, NULL, 'f'},
    {"timeout", required_argument, NULL, 't'},
    {"reconnect", no_argument, NULL, 'r'},
    {"language", required_argument, NULL, 'l'},
    {"partners", no_argument, NULL, 'P'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {"password-file", required_argument, NULL, 'p'},
    {0},
};

static int print_help(void)
{
    fputs(USAGE, stdout);
    for (const StepKind *kind = STEP_KINDS; kind->name; kind++)
        printf("  %-22s %s\n", kind->usage, kind->summary);
    puts("\nExit status: 0 the script finished, 1 it could not, 2 bad options or a bad script.");
    return EXIT_SUCCESS;
}

static int misuse(const char *problem, const char *what)
{
    output_complaint("%s '%s'; try --help", problem, what);
    return EXIT_USAGE;
}

static int set_timeout(Options *options, const char *text)
{
    char *end;
    options->timeout = strtod(text, &end);
    if (*end == '\0' && options->timeout > 0 && options->timeout <= LONGEST_TIMEOUT)
        return KEEP_GOING;
    return misuse("--timeout takes seconds, above 0 and up to 86400, not", text);
}

/* Returns KEEP_GOING or an exit status. */
static int take_option(Options *options, int option, const char *written)
{
    switch (option) {
    case ARGUMENT:
        if (!strstr(optarg, "://"))
            return misuse("unexpected argument", optarg);
        options->connect = optarg;
        return KEEP_GOING;
    case 'c':
        options->connect = optarg;
        return KEEP_GOING;
    case 's':
        options->session = optarg;
        return KEEP_GOING;
    case 'n':
        options->name = optarg;
        return KEEP_GOING;
    case 'i':
        options->identity = optarg;
        return KEEP_GOING;
    case 'p':
        options->password_file = optarg;
        return KEEP_GOING;
    case 'f':
        options->script = optarg;
        return KEEP_GOING;
    case 't':
        return set_timeout(options, optarg);
    case 'r':
        options->reconnect = true;
        return KEEP_GOING;
    case 'l':
        options->language = optarg;
        return KEEP_GOING;
    case 'P':
        options->partners = true;
        return KEEP_GOING;
    case 'h':
        return print_help();
    case 'V':
        printf("springberry-bot %s\n", sb_version());
        return EXIT_SUCCESS;
    case ':':
        return misuse("no value for", written);
    default:
        return misuse("unknown option", written);
    }
}

static int parse_options(Options *options, int argc, char **argv)
{
    for (;;) {
        const char *written = argv[optind];
        int option = getopt_long(argc, argv, "-:hV", LONG_OPTIONS, NULL);
        if (option == -1)
            break;
        int status = take_option(options, option, written);
        if (status != KEEP_GOING)
            return status;
    }
    if (optind < argc)
        return misuse("unexpected argument", argv[optind]);
    char error[SB_ERROR_SIZE];
    if (!sb_invite_session(options->connect, options->invited_session, error)) {
        output_complaint("%s", error);
        return EXIT_USAGE;
    }
    if (!options->session && *options->invited_session)
        options->session = options->invited_session;
    const char *missing = !options->session    ? "--session"
                          : !options->name     ? "--name"
                          : !options->identity ? "--identity"
                          : !options->script   ? "--script"
                                               : NULL;
    return missing ? misuse("missing option", missing) : KEEP_GOING;
}

static int play(const Options *options, Script *script)
{
    char token[SB_TOKEN_SIZE];
    char error[SB_ERROR_SIZE];
    if (!sb_identity_token(options->identity, options->session, options->name, token, error)) {
        output_complaint("%s", error);
        return EXIT_FAILURE;
    }
    SbClient *client = sb_connect(options->connect, options->session, options->name, token);
    sb_set_language(client, options->language);
    if (options->partners)
        sb_ask_for(client, "partners");
    if (!sb_load_password(client, options->password_file, error)) {
        output_complaint("%s", error);
        sb_free(client);
        return EXIT_USAGE;
    }
    sb_use_known_hosts(client, options->identity);
    sb_set_reconnect(client, options->reconnect);
    sb_set_resting(client, false); /* steps wait for the server to have run their commands */
    int status = runner_play(client, script, options->timeout);
    sb_free(client);
    return status;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "load") == 0)
        return load_main(argc - 1, argv + 1);

    Options options = {.connect = "127.0.0.1:7777", .timeout = 20};
    int status = parse_options(&options, argc, argv);
    if (status != KEEP_GOING)
        return status;

    Script script;
    status = script_open(&script, options.script) ? play(&options, &script) : EXIT_USAGE;
    script_close(&script);
    return status;
}
