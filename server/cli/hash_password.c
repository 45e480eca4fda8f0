/* `springberry hash-password`: makes the value of `serve --password-hash`. */
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/host/access/verifier.h"

/* At a terminal, prompts and hides what is typed. */
static bool ask(Password *password, Error *error)
{
    struct termios before;
    if (tcgetattr(STDIN_FILENO, &before) != 0)
        return password_read(stdin, password, error);
    struct termios hidden = before;
    hidden.c_lflag = (hidden.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    fputs("Password: ", stderr);
    bool read = password_read(stdin, password, error);
    tcsetattr(STDIN_FILENO, TCSANOW, &before);
    return read;
}

static bool ask_and_hash(PasswordHash *hash, Error *error)
{
    Password password;
    if (!ask(&password, error))
        return false;
    if (!*password.text)
        return error_set(error, "no password came on stdin");
    return password_hash_make(password.text, hash) || error_set(error, "too little memory");
}

int command_hash_password(int argc, char **argv)
{
    Usage usage = {.command = "springberry hash-password",
                   .summary = "Reads a password from stdin, and prints its Argon2id hash for "
                              "`serve --password-hash`."};
    options_parse(&usage, argc, argv);
    PasswordHash hash;
    Error error;
    if (!ask_and_hash(&hash, &error))
        return command_fail(usage.command, &error);
    return puts(hash.text) >= 0 && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
