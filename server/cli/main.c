#include "server/cli/commands.h"
#include "server/cli/options.h"

static const Subcommand COMMANDS[] = {
    {"serve", "Host a world", command_serve},
    {"check", "List every fault of a world", command_check},
    {"inspect", "Print a table or other content file as JSON", command_inspect},
    {"save", "Work with saved sessions", command_save},
    {"replay", "Run a recorded session again", command_replay},
    {"hash-password", "Hash a password from stdin, for serve", command_hash_password},
    {"admin", "Talk to a running server", command_admin},
    {0},
};

int main(int argc, char **argv)
{
    return options_dispatch("springberry", "An authoritative server for co-op adventure games.",
                            COMMANDS, argc, argv);
}
