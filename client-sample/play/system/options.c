#include "client-sample/play/system/options.h"

#include <getopt.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ARGUMENT = 1 }; /* what getopt_long calls a word that is no option */

static const char USAGE[] =
    "Usage: springberry-play [INVITE] [options]\n"
    "\n"
    "Plays in a window. Press H there for the controls.\n"
    "\n"
    "Options:\n"
    "  --connect HOST:PORT  The server, or an invite (default 127.0.0.1:7777)\n"
    "  --session NAME       The session, created if it is new (default: the invite's, or party)\n"
    "  --name NAME          The player's name (default: your login name); each window needs its "
    "own\n"
    "  --identity FILE      The secret that proves the name; made on first use\n"
    "                       (default $XDG_DATA_HOME/springberry/identity)\n"
    "  --password-file FILE The server's or session's password; or set SPRINGBERRY_PASSWORD\n"
    "  --language CODE      Read the world in this language, such as es (default: the system's)\n"
    "  --font FILE          A TrueType or OpenType font (default: one of the system's)\n"
    "  --fullscreen, --mute\n"
    "  --help, --version\n";

static const struct option LONG_OPTIONS[] = {
    {"connect", required_argument, NULL, 'c'},
    {"session", required_argument, NULL, 's'},
    {"name", required_argument, NULL, 'n'},
    {"identity", required_argument, NULL, 'i'},
    {"language", required_argument, NULL, 'l'},
    {"font", required_argument, NULL, 'f'},
    {"fullscreen", no_argument, NULL, 'F'},
    {"mute", no_argument, NULL, 'm'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {"password-file", required_argument, NULL, 'p'},
    {0},
};

static int misuse(const char *problem, const char *what)
{
    fprintf(stderr, "springberry-play: %s '%s'; try --help\n", problem, what);
    return EXIT_USAGE;
}

static const char *login_name(void)
{
    const char *name = getenv("USER");
    if (name && name[0])
        return name;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_name : "player";
}

/* In the order in which gettext asks. */
static const char *system_language(void)
{
    static const char *const NAMES[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", NULL};
    for (const char *const *name = NAMES; *name; name++) {
        const char *value = getenv(*name);
        if (value && *value)
            return value;
    }
    return NULL;
}

static int take_option(Options *options, int option, const char *written)
{
    switch (option) {
    case ARGUMENT:
        if (!strstr(optarg, "://"))
            return misuse("unexpected argument", optarg);
        options->connect = optarg;
        break;
    case 'c':
        options->connect = optarg;
        break;
    case 's':
        options->session = optarg;
        break;
    case 'n':
        options->name = optarg;
        break;
    case 'i':
        options->identity = optarg;
        break;
    case 'p':
        options->password_file = optarg;
        break;
    case 'f':
        options->font = optarg;
        break;
    case 'l':
        options->language = optarg;
        break;
    case 'F':
        options->fullscreen = true;
        break;
    case 'm':
        options->mute = true;
        break;
    case 'h':
        fputs(USAGE, stdout);
        return EXIT_SUCCESS;
    case 'V':
        printf("springberry-play %s\n", sb_version());
        return EXIT_SUCCESS;
    default:
        return misuse(option == ':' ? "no value for" : "unknown option", written);
    }
    return OPTIONS_KEEP_GOING;
}

static int choose_session(Options *options)
{
    char error[SB_ERROR_SIZE];
    /* The window opens all the same: whoever clicked a link has no terminal to read. */
    options->damaged_invite = !sb_invite_session(options->connect, options->invited_session, error);
    if (options->damaged_invite)
        fprintf(stderr, "springberry-play: %s\n", error);
    if (!options->session)
        options->session = *options->invited_session ? options->invited_session : "party";
    return OPTIONS_KEEP_GOING;
}

int options_parse(Options *options, int argc, char **argv)
{
    *options =
        (Options){.connect = "127.0.0.1:7777", .name = login_name(), .language = system_language()};
    for (;;) {
        const char *written = argv[optind];
        int option = getopt_long(argc, argv, "-:hV", LONG_OPTIONS, NULL);
        if (option == -1)
            break;
        int status = take_option(options, option, written);
        if (status != OPTIONS_KEEP_GOING)
            return status;
    }
    return optind < argc ? misuse("unexpected argument", argv[optind]) : choose_session(options);
}
