#include <fcntl.h>
#include <unistd.h>

#include "server/cli/commands.h"
#include "server/cli/options.h"

static const Subcommand COMMANDS[] = {
    {"serve", "Host a world", command_serve},
    {"new", "Write a small game to start from", command_new},
    {"check", "List every fault of a world", command_check},
    {"prove", "Find out whether a world can be finished", command_prove},
    {"texts", "Write the template for translating a world", command_texts},
    {"schemas", "Refresh a world's JSON Schemas and Tiled project", command_schemas},
    {"inspect", "Print a table or other content file as JSON", command_inspect},
    {"save", "Work with saved sessions", command_save},
    {"replay", "Run a recorded session again", command_replay},
    {"hash-password", "Hash a password from stdin, for serve", command_hash_password},
    {"admin", "Talk to a running server", command_admin},
    {0},
};

/* The number of a closed stream would go to the next file or socket, which would then get the log,
 * and libuv aborts on closing such a number. Using the stand-in still fails. */
static void stand_in_for_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    stand_in_for_closed_streams();
    return options_dispatch("springberry", "An authoritative server for co-op adventure games.",
                            COMMANDS, argc, argv);
}
