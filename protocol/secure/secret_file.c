#include "protocol/secure/secret_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

enum { SECRET_DIGITS = 2 * KEY_BYTES, MAX_FILE_BYTES = 4096 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static bool write_secret(int descriptor, const SecretKind *kind)
{
    uint8_t secret[KEY_BYTES];
    char digits[SECRET_DIGITS + 1];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(digits, sizeof digits, secret, sizeof secret);
    bool written = dprintf(descriptor, "# %s\n%s\n", kind->heading, digits) > 0;
    secure_wipe(secret, sizeof secret);
    secure_wipe(digits, sizeof digits);
    return written && fsync(descriptor) == 0;
}

/* Makes the new name survive a power cut, where the file system can. */
static void sync_folder(const char *path, Arena *arena)
{
    int folder = open(dirname(arena_text(arena, path)), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* Unlike a rename, a link never replaces the secret of a program that got there first. Some file
 * systems have no links. */
static bool publish(const char *draft, const char *path)
{
    return link(draft, path) == 0 || errno == EEXIST ||
           ((errno == EPERM || errno == ENOTSUP) && rename(draft, path) == 0);
}

static bool create_file(const char *path, const SecretKind *kind, Arena *arena, Error *error)
{
    char *draft = arena_format(arena, "%s.XXXXXX", path);
    int descriptor = mkstemp(draft); /* with mode 0600 */
    if (descriptor < 0)
        return error_set(error, "cannot create it: %s", strerror(errno));
    bool created = (write_secret(descriptor, kind) && publish(draft, path)) ||
                   error_set(error, "cannot create it: %s", strerror(errno));
    close(descriptor);
    unlink(draft);
    sync_folder(path, arena);
    return created;
}

static bool parse_secret(const char *text, const SecretKind *kind, uint8_t secret[KEY_BYTES],
                         Error *error)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    for (text += strspn(text, " \t\r\n"); *text == '#'; text += strspn(text, " \t\r\n"))
        text += strcspn(text, "\r\n");
    if (strcspn(text, " \t\r\n#") != SECRET_DIGITS ||
        sodium_hex2bin(secret, KEY_BYTES, text, SECRET_DIGITS, NULL, NULL, NULL) != 0)
        return error_set(error, "not %s, which holds %d hexadecimal digits; %s", kind->name,
                         SECRET_DIGITS, kind->remedy);
    return true;
}

static bool check_private(const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, "%s", strerror(errno));
    return (status.st_mode & (S_IRWXG | S_IRWXO)) == 0 ||
           error_set(error, "other users have access to it (mode %04o); run chmod 600 on it",
                     (unsigned)status.st_mode & 0777);
}

bool secret_file_load(const char *path, const SecretKind *kind, uint8_t secret[KEY_BYTES],
                      Error *error)
{
    Arena arena = {0};
    FileBytes file = {0};
    Error cause;
    bool missing = access(path, F_OK) != 0 && errno == ENOENT;
    bool read = secure_start(&cause) && (!missing || create_file(path, kind, &arena, &cause)) &&
                file_read(path, MAX_FILE_BYTES, &arena, &file, &cause);
    bool loaded = read && (!kind->must_be_private || check_private(path, &cause)) &&
                  parse_secret(file.bytes, kind, secret, &cause);
    if (read)
        secure_wipe(file.bytes, file.size);
    arena_free(&arena);
    return loaded || error_set(error, "%s: %s", path, cause.message);
}
