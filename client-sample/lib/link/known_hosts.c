/* The file is only appended to, and a server's last line counts. So clients that share it cannot
 * undo each other's lines, or a person's comments. */
#include "client-sample/lib/link/known_hosts.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "protocol/model/limits.h"

enum { MAX_FILE_BYTES = 1024 * 1024 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

typedef struct KnownHost {
    int line; /* 0 if the server is not known */
    bool readable;
    PublicKey key;
} KnownHost;

static const char *entry_name(Arena *arena, const char *address)
{
    char *name = strchr(address, ':') ? arena_text(arena, address)
                                      : arena_format(arena, "%s:%d", address, DEFAULT_PORT);
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return name;
}

static KnownHost find_entry(const char *text, const char *name)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    KnownHost found = {0};
    for (int line = 1; *text; line++) {
        text += strspn(text, " \t");
        size_t length = strcspn(text, " \t\r\n#");
        if (length == strlen(name) && strncasecmp(text, name, length) == 0) {
            const char *key = text + length + strspn(text + length, " \t");
            found.line = line;
            found.readable = key_parse(key, strcspn(key, " \t\r\n#"), &found.key);
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return found;
}

/* What follows a NUL would go unread, and then any key would pass as a new server's. */
static bool check_text(const char *path, FileBytes file, Error *error)
{
    if (strlen(file.bytes) == file.size)
        return true;
    int line = 1;
    for (const char *at = file.bytes; *at; at++)
        line += *at == '\n';
    return error_set(error, "%s:%d: a NUL byte; save the file as UTF-8, or delete that line", path,
                     line);
}

static bool append(const char *path, const char *line, Error *error)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    bool written =
        (descriptor >= 0 && write(descriptor, line, strlen(line)) == (ssize_t)strlen(line)) ||
        error_set(error, "%s: cannot record the server's key: %s", path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return written;
}

static bool check(Arena *arena, const char *path, const char *name, const PublicKey *key,
                  bool vouched, Error *error)
{
    FileBytes file = {.bytes = arena_text(arena, "")};
    Error cause;
    bool missing = access(path, F_OK) != 0 && errno == ENOENT;
    if (!missing && !file_read(path, MAX_FILE_BYTES, arena, &file, &cause))
        return error_set(error, "%s: %s", path, cause.message);
    if (!check_text(path, file, error))
        return false;

    KnownHost known = find_entry(file.bytes, name);
    if (known.readable && key_equal(&known.key, key))
        return true;
    if (known.line && !vouched)
        return error_set(error,
                         "%s:%d: %s. Join with a new invite from the host, or delete the lines "
                         "for %s",
                         path, known.line,
                         known.readable ? "the server's key has changed, so this may be an impostor"
                                        : "the server's key is damaged",
                         name);
    bool unfinished = file.size > 0 && file.bytes[file.size - 1] != '\n';
    KeyText written = key_text(key);
    return append(
        path, arena_format(arena, "%s%s %s\n", unfinished ? "\n" : "", name, written.text), error);
}

bool known_hosts_check(const char *path, const char *address, const PublicKey *key, bool vouched,
                       Error *error)
{
    Arena arena = {0};
    bool trusted = check(&arena, path, entry_name(&arena, address), key, vouched, error);
    arena_free(&arena);
    return trusted;
}
