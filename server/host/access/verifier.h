/* What checks the password of the server, or of one session.
 *
 * Only an Argon2id hash is saved. Once a password has been shown to fit it, the verifier also keeps
 * a fast keyed digest in memory, so that a party and its reconnections pay for Argon2id once. */
#pragma once

#include <stdint.h>

#include "base/password.h"

typedef struct PasswordHash {
    char text[128];
} PasswordHash;

typedef enum HashOutcome { HASH_NO_MEMORY, HASH_DIFFERS, HASH_FITS } HashOutcome;

/* These two take about a tenth of a second and 64 MiB, and fail without that memory. */
bool password_hash_make(const char *password, PasswordHash *hash);
HashOutcome password_hash_try(const PasswordHash *hash, const char *password);

/* Whether it is an Argon2id hash that costs at most 256 MiB and 10 passes. */
bool password_hash_is_valid(const char *text);

/* All zeroes is one without a password. */
typedef struct Verifier {
    PasswordHash hash;
    bool learnt;
    uint8_t key[32], digest[32];
} Verifier;

/* NULL removes the password. A hash that is not valid locks everyone out. */
void verifier_set(Verifier *verifier, const char *hash);

static inline bool verifier_is_set(const Verifier *verifier)
{
    return verifier->hash.text[0] != '\0';
}

/* Remembers the password that fits the hash. */
void verifier_learn(Verifier *verifier, const char *password);

/* Whether it is the password that the verifier has learnt. */
bool verifier_recognises(const Verifier *verifier, const char *password);
