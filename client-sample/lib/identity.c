/* Identity files. One secret gives a different token for each session and name, so the file is
 * never rewritten and a token reveals nothing about the others. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "springberry.h"

enum { SECRET_BYTES = 32, SECRET_DIGITS = 2 * SECRET_BYTES, MAX_FILE_BYTES = 4096 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static bool write_secret(int descriptor)
{
    uint8_t secret[SECRET_BYTES];
    char digits[SECRET_DIGITS + 1];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(digits, sizeof digits, secret, sizeof secret);
    return dprintf(descriptor, "# A Springberry identity. Keep it, and keep it private.\n%s\n",
                   digits) > 0 &&
           fsync(descriptor) == 0;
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

/* Unlike a rename, a link never replaces the identity of a client that got there first. Some file
 * systems have no links. */
static bool publish(const char *draft, const char *path)
{
    return link(draft, path) == 0 || errno == EEXIST ||
           ((errno == EPERM || errno == ENOTSUP) && rename(draft, path) == 0);
}

static bool create_file(const char *path, Arena *arena, Error *error)
{
    char *draft = arena_format(arena, "%s.XXXXXX", path);
    int descriptor = mkstemp(draft); /* with mode 0600 */
    if (descriptor < 0)
        return error_set(error, "cannot create it: %s", strerror(errno));
    bool created = (write_secret(descriptor) && publish(draft, path)) ||
                   error_set(error, "cannot create it: %s", strerror(errno));
    close(descriptor);
    unlink(draft);
    sync_folder(path, arena);
    return created;
}

static bool parse_secret(const char *text, uint8_t secret[SECRET_BYTES], Error *error)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    for (text += strspn(text, " \t\r\n"); *text == '#'; text += strspn(text, " \t\r\n"))
        text += strcspn(text, "\r\n");
    if (strcspn(text, " \t\r\n#") != SECRET_DIGITS ||
        sodium_hex2bin(secret, SECRET_BYTES, text, SECRET_DIGITS, NULL, NULL, NULL) != 0)
        return error_set(error,
                         "not an identity file, which holds %d hexadecimal digits; name a file "
                         "that does not exist to make a new identity",
                         SECRET_DIGITS);
    return true;
}

static bool load_secret(const char *path, uint8_t secret[SECRET_BYTES], Error *error)
{
    if (sodium_init() < 0)
        return error_set(error, "libsodium cannot start");
    Arena arena = {0};
    FileBytes file;
    bool missing = access(path, F_OK) != 0 && errno == ENOENT;
    bool loaded = (!missing || create_file(path, &arena, error)) &&
                  file_read(path, MAX_FILE_BYTES, &arena, &file, error) &&
                  parse_secret(file.bytes, secret, error);
    arena_free(&arena);
    return loaded;
}

bool sb_identity_token(const char *path, const char *session, const char *player,
                       char token[SB_TOKEN_SIZE], char error[SB_ERROR_SIZE])
{
    uint8_t secret[SECRET_BYTES];
    Error cause;
    if (!load_secret(path, secret, &cause)) {
        error_set(&cause, "%s: %s", path, cause.message);
        snprintf(error, SB_ERROR_SIZE, "%s", cause.message);
        return false;
    }

    /* Each name is hashed with its NUL, so that "ab" and "c" differ from "a" and "bc". */
    uint8_t digest[SB_TOKEN_SIZE / 2];
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, secret, sizeof secret, sizeof digest);
    crypto_generichash_update(&hash, (const uint8_t *)session, strlen(session) + 1);
    crypto_generichash_update(&hash, (const uint8_t *)player, strlen(player) + 1);
    crypto_generichash_final(&hash, digest, sizeof digest);
    sodium_bin2hex(token, SB_TOKEN_SIZE, digest, sizeof digest);
    sodium_memzero(secret, sizeof secret);
    return true;
}
