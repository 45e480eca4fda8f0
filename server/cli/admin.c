/* `springberry admin`: sends a command to the server that holds a database. */
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#include "persistence/database.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/host/admin/address.h"
#include "server/host/admin/answer.h"
#include "server/host/admin/listener.h"
#include "server/host/admin/request.h"

enum { NOTICE_MS = 5000 };

typedef ARRAY(char *) Words;

static void append_word(TextBuffer *request, const char *word)
{
    text_append_slice(request, word, strlen(word) + 1);
}

/* Keeps this program's own options apart from the words that are for the server. */
static void sort_words(int argc, char **argv, Words *own, TextBuffer *request)
{
    static const char *const OWN[] = {"--help", "-h", "--version"};
    ARRAY_PUSH(*own, argv[0]);
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        options_ended |= text_equal(argv[i], "--");
        bool takes_value =
            !options_ended && (text_equal(argv[i], "--db") || text_equal(argv[i], "--socket"));
        bool is_own = takes_value || strncmp(argv[i], "--db=", strlen("--db=")) == 0 ||
                      strncmp(argv[i], "--socket=", strlen("--socket=")) == 0;
        for (size_t j = 0; j < sizeof OWN / sizeof *OWN; j++)
            is_own |= text_equal(argv[i], OWN[j]);
        if (is_own && !options_ended)
            ARRAY_PUSH(*own, argv[i]);
        else
            append_word(request, argv[i]);
        if (takes_value && i + 1 < argc) {
            i++;
            ARRAY_PUSH(*own, argv[i]);
        }
    }
}

static const char *from_environment(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static AdminPlace parse_own(Words own)
{
    AdminPlace place = {0};
    bool json = false;
    const Option options[] = {
        {"db", "FILE", "The database that the server holds, or its URL", .text = &place.database},
        {"socket", "FILE", "The server's --admin-socket, if it was given one",
         .text = &place.chosen},
        {"json", NULL, "Answer with one JSON object", .flag = &json},
        {0},
    };
    TextBuffer summary = {0};
    text_append(&summary, "Talks to a running server.\n\nCommands:");
    admin_describe_commands(&summary);
    Usage usage = {.command = "springberry admin",
                   .arguments = "COMMAND",
                   .arguments_taken = true,
                   .summary = text_of(&summary),
                   .options = options};
    options_parse(&usage, (int)own.count, own.items);
    ARRAY_FREE(summary);
    if (place.database || place.chosen)
        return place;
    return (AdminPlace){from_environment("SPRINGBERRY_DB", "springberry.db"),
                        from_environment("SPRINGBERRY_ADMIN_SOCKET", NULL)};
}

/* Writes a request of a session and one more word anew, with another such word. */
static void replace_last_word(TextBuffer *bytes, const AdminRequest *request, const char *word)
{
    TextBuffer filled = {0};
    if (request->json)
        append_word(&filled, "--json");
    append_word(&filled, "--");
    append_word(&filled, admin_verb_name(request->verb));
    append_word(&filled, request->session);
    append_word(&filled, word);
    ARRAY_FREE(*bytes);
    *bytes = filled;
}

/* From stdin, where `ps` does not show it. */
static bool fill_in_password(TextBuffer *bytes, const AdminRequest *request, Error *error)
{
    struct termios usual;
    bool typed = tcgetattr(STDIN_FILENO, &usual) == 0;
    if (typed) {
        struct termios quiet = usual;
        quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
        fputs("Password: ", stderr);
    }
    char line[MAX_ADMIN_REQUEST_BYTES];
    if (!fgets(line, sizeof line, stdin))
        *line = '\0';
    if (typed)
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    line[strcspn(line, "\r\n")] = '\0';
    replace_last_word(bytes, request, line);
    return *line || error_set(error, "stdin gave no password");
}

/* The server has a working directory of its own. */
static bool resolve_backup(TextBuffer *bytes, const AdminRequest *request, Error *error)
{
    char path[PATH_MAX];
    if (database_is_url(request->backup))
        return error_set(error, "the backup must be a file; `save rollback` also takes a URL");
    if (!realpath(request->backup, path))
        return error_set(error, "%s: %s", request->backup, strerror(errno));
    replace_last_word(bytes, request, path);
    return true;
}

static void read_answer(int server, TextBuffer *answer)
{
    if (poll(&(struct pollfd){.fd = server, .events = POLLIN}, 1, NOTICE_MS) == 0)
        fputs("Still waiting for the server. Ctrl+C ends the wait, but not the command.\n", stderr);
    char chunk[4096];
    for (ssize_t count;
         (count = read(server, chunk, sizeof chunk)) > 0 || (count < 0 && errno == EINTR);) {
        ssize_t signs = 0;
        while (answer->count == 0 && signs < count && chunk[signs] == ADMIN_WORKING)
            signs++;
        if (count > signs)
            text_append_slice(answer, chunk + signs, (size_t)(count - signs));
    }
}

/* The server hangs up or says that it is working; the longer wait here is for one that is frozen.
 */
static bool exchange(int server, const TextBuffer *request, TextBuffer *answer, Error *error)
{
    struct timeval patience = {.tv_sec = (ADMIN_ANSWER_MS + ADMIN_TRANSFER_MS) / 1000};
    setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (send(server, request->items, request->count, MSG_NOSIGNAL) != (ssize_t)request->count ||
        shutdown(server, SHUT_WR) != 0)
        return error_set(error, "the server did not take the command: %s", strerror(errno));
    read_answer(server, answer);
    return (answer->count >= 2 && answer->items[answer->count - 1] == '\0') ||
           error_set(error, "the server gave no answer. It may be waiting for its disk, and the "
                            "command may still take effect: see its log");
}

static int print_answer(bool json, bool succeeded, const char *text)
{
    fputs(text, succeeded || json ? stdout : stderr);
    return succeeded && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int fail(bool json, const Error *error, int status)
{
    TextBuffer text = {0};
    answer_outcome(&text, json, false, error->message, NULL);
    print_answer(json, false, text_of(&text));
    ARRAY_FREE(text);
    return status;
}

static int ask(AdminPlace place, TextBuffer *bytes, Arena *arena)
{
    Error error;
    AdminRequest request;
    if (!admin_parse(text_of(bytes), bytes->count, arena, &request, &error)) {
        error = options_hide_url(&error);
        return fail(request.json, &error, EXIT_USAGE);
    }
    if (text_equal(request.password, "-") && !fill_in_password(bytes, &request, &error))
        return fail(request.json, &error, EXIT_USAGE);
    if (request.backup && !resolve_backup(bytes, &request, &error))
        return fail(request.json, &error, EXIT_FAILURE);
    int server = admin_socket_connect(place, &error);
    if (server < 0)
        return fail(request.json, &error, EXIT_FAILURE);

    TextBuffer answer = {0};
    bool answered = exchange(server, bytes, &answer, &error);
    const char *text = text_of(&answer);
    int status = answered ? print_answer(request.json, *text == ADMIN_SUCCEEDED, text + 1)
                          : fail(request.json, &error, EXIT_FAILURE);
    close(server);
    ARRAY_FREE(answer);
    return status;
}

int command_admin(int argc, char **argv)
{
    Words own = {0};
    TextBuffer request = {0};
    sort_words(argc, argv, &own, &request);
    AdminPlace place = parse_own(own);
    Arena arena = {0};
    int status = ask(place, &request, &arena);
    arena_free(&arena);
    ARRAY_FREE(request);
    ARRAY_FREE(own);
    return status;
}
