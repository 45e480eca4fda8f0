/* Identity files. One secret gives a different token for each session and name, so the file is
 * never rewritten and a token reveals nothing about the others. */
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "protocol/secure/secret_file.h"
#include "springberry.h"

static const SecretKind IDENTITY = {
    .heading = "A Springberry identity. Keep it, and keep it private.",
    .name = "an identity file",
    .remedy = "name a file that does not exist to make a new identity",
};

bool sb_identity_token(const char *path, const char *session, const char *player,
                       char token[SB_TOKEN_SIZE], char error[SB_ERROR_SIZE])
{
    uint8_t secret[KEY_BYTES];
    Error cause;
    if (!secret_file_load(path, &IDENTITY, secret, &cause)) {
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
