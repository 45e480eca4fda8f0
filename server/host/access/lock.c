#include "server/host/access/lock.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(PasswordHash) == crypto_pwhash_argon2id_STRBYTES, "libsodium's own size");

enum { MAX_KIBIBYTES = 256 * 1024, MAX_PASSES = 10 };

bool password_hash_make(const char *password, PasswordHash *hash)
{
    return sodium_init() >= 0 &&
           crypto_pwhash_argon2id_str(hash->text, password, strlen(password),
                                      crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                      crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) == 0;
}

bool password_hash_fits(const PasswordHash *hash, const char *password)
{
    return password_hash_is_valid(hash->text) &&
           crypto_pwhash_argon2id_str_verify(hash->text, password, strlen(password)) == 0;
}

static bool cost_is_within(const char *text, const char *label, unsigned long limit)
{
    const char *found = strstr(text, label);
    return found && strtoul(found + strlen(label), NULL, 10) <= limit;
}

bool password_hash_is_valid(const char *text)
{
    return strlen(text) < sizeof(PasswordHash) &&
           crypto_pwhash_argon2id_str_needs_rehash(
               text, crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
               crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) >= 0 &&
           cost_is_within(text, "$m=", MAX_KIBIBYTES) && cost_is_within(text, ",t=", MAX_PASSES);
}

void lock_set(Lock *lock, const char *hash)
{
    sodium_memzero(lock, sizeof *lock);
    snprintf(lock->hash.text, sizeof lock->hash.text, "%s", hash ? hash : "");
}

static void digest_of(const Lock *lock, const char *password, uint8_t *digest)
{
    crypto_generichash(digest, sizeof lock->digest, (const uint8_t *)password, strlen(password),
                       lock->key, sizeof lock->key);
}

void lock_learn(Lock *lock, const char *password)
{
    randombytes_buf(lock->key, sizeof lock->key);
    digest_of(lock, password, lock->digest);
    lock->learnt = true;
}

bool lock_recognises(const Lock *lock, const char *password)
{
    uint8_t digest[sizeof lock->digest];
    digest_of(lock, password, digest);
    return lock->learnt && sodium_memcmp(digest, lock->digest, sizeof digest) == 0;
}
