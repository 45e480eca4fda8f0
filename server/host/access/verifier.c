#include "server/host/access/verifier.h"

#include <limits.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

_Static_assert(sizeof(PasswordHash) == crypto_pwhash_argon2id_STRBYTES, "libsodium's own size");

enum { MAX_KIBIBYTES = 256 * 1024, MAX_PASSES = 10 };

bool password_hash_make(const char *password, PasswordHash *hash)
{
    return sodium_init() >= 0 &&
           crypto_pwhash_argon2id_str(hash->text, password, strlen(password),
                                      crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                      crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) == 0;
}

static unsigned long cost_of(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    return found ? strtoul(found + strlen(label), NULL, 10) : ULONG_MAX;
}

static bool memory_is_available(size_t bytes)
{
    void *space = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return space != MAP_FAILED && munmap(space, bytes) == 0;
}

/* libsodium 1.0.18 reports a failed allocation exactly as it does a mismatch, errno included, so
 * the same memory is asked for again to tell them apart. */
HashOutcome password_hash_try(const PasswordHash *hash, const char *password)
{
    if (!password_hash_is_valid(hash->text))
        return HASH_DIFFERS;
    if (crypto_pwhash_argon2id_str_verify(hash->text, password, strlen(password)) == 0)
        return HASH_FITS;
    return memory_is_available(cost_of(hash->text, "$m=") * 1024) ? HASH_DIFFERS : HASH_NO_MEMORY;
}

bool password_hash_is_valid(const char *text)
{
    return strlen(text) < sizeof(PasswordHash) &&
           crypto_pwhash_argon2id_str_needs_rehash(
               text, crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
               crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) >= 0 &&
           cost_of(text, "$m=") <= MAX_KIBIBYTES && cost_of(text, ",t=") <= MAX_PASSES;
}

void verifier_set(Verifier *verifier, const char *hash)
{
    sodium_memzero(verifier, sizeof *verifier);
    snprintf(verifier->hash.text, sizeof verifier->hash.text, "%s", hash ? hash : "");
}

static void digest_of(const Verifier *verifier, const char *password, uint8_t *digest)
{
    crypto_generichash(digest, sizeof verifier->digest, (const uint8_t *)password, strlen(password),
                       verifier->key, sizeof verifier->key);
}

void verifier_learn(Verifier *verifier, const char *password)
{
    randombytes_buf(verifier->key, sizeof verifier->key);
    digest_of(verifier, password, verifier->digest);
    verifier->learnt = true;
}

bool verifier_recognises(const Verifier *verifier, const char *password)
{
    uint8_t digest[sizeof verifier->digest];
    digest_of(verifier, password, digest);
    return verifier->learnt && sodium_memcmp(digest, verifier->digest, sizeof digest) == 0;
}
