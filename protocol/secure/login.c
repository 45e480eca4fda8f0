#include "protocol/secure/login.h"

#include <sodium.h>
#include <string.h>

#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING

typedef struct Signer {
    PublicKey key;
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
} Signer;

typedef struct Statement {
    char purpose[sizeof "Springberry login"];
    PublicKey server, key;
} Statement;

static Statement statement_of(const PublicKey *server, const PublicKey *key)
{
    return (Statement){"Springberry login", *server, *key};
}

/* Hashes a purpose, a NUL and some bytes. No token holds a NUL, so this is no token's hash. */
static void derive(const char *purpose, const void *bytes, size_t size, uint8_t out[KEY_BYTES])
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, KEY_BYTES);
    crypto_generichash_update(&state, (const uint8_t *)purpose, strlen(purpose) + 1);
    crypto_generichash_update(&state, bytes, size);
    crypto_generichash_final(&state, out, KEY_BYTES);
    sodium_memzero(&state, sizeof state);
}

static void make_signer(const char *purpose, const void *bytes, size_t size, Signer *signer)
{
    uint8_t seed[crypto_sign_SEEDBYTES];
    derive(purpose, bytes, size, seed);
    crypto_sign_seed_keypair(signer->key.bytes, signer->secret, seed);
    sodium_memzero(seed, sizeof seed);
}

static void signer_of_token(const char *token, Signer *signer)
{
    make_signer("login key", token, strlen(token), signer);
}

static void signer_of_hash(const uint8_t hash[LOGIN_HASH_BYTES], Signer *signer)
{
    make_signer("hash key", hash, LOGIN_HASH_BYTES, signer);
}

static void hash_token(const char *token, uint8_t hash[LOGIN_HASH_BYTES])
{
    crypto_generichash(hash, LOGIN_HASH_BYTES, (const uint8_t *)token, strlen(token), NULL, 0);
}

static void hash_key(const PublicKey *key, uint8_t hash[LOGIN_HASH_BYTES])
{
    crypto_generichash(hash, LOGIN_HASH_BYTES, key->bytes, sizeof key->bytes, NULL, 0);
    memcpy(hash, LOGIN_KEY_MARK, sizeof LOGIN_KEY_MARK - 1);
}

static void sign(const Statement *statement, const Signer *signer,
                 char text[SIGNATURE_CHARACTERS + 1])
{
    uint8_t signature[SIGNATURE_BYTES];
    crypto_sign_detached(signature, NULL, (const uint8_t *)statement, sizeof *statement,
                         signer->secret);
    sodium_bin2base64(text, SIGNATURE_CHARACTERS + 1, signature, sizeof signature, BASE64);
}

SignedLogin login_sign(const char *token, const PublicKey *server)
{
    Signer signer;
    signer_of_token(token, &signer);
    Statement statement = statement_of(server, &signer.key);
    SignedLogin login = {.key = key_text(&signer.key)};
    sign(&statement, &signer, login.signature);

    uint8_t secret[KEY_BYTES];
    hash_token(token, secret);
    signer_of_hash(secret, &signer);
    sign(&statement, &signer, login.hash_signature);

    PublicKey stand_in;
    derive("server token", token, strlen(token), secret);
    crypto_generichash(stand_in.bytes, KEY_BYTES, server->bytes, KEY_BYTES, secret, sizeof secret);
    login.token = key_text(&stand_in);
    sodium_memzero(secret, sizeof secret);
    sodium_memzero(&signer, sizeof signer);
    return login;
}

void login_put(const SignedLogin *login, JoinRequest *join)
{
    join->token = login->token.text;
    join->login_key = login->key.text;
    join->signature = login->signature;
    join->hash_signature = login->hash_signature;
}

Evidence evidence_of_token(const char *token)
{
    Evidence evidence = {.given = true, .has_old_hash = true};
    Signer signer;
    signer_of_token(token, &signer);
    hash_key(&signer.key, evidence.hash);
    hash_token(token, evidence.old_hash);
    sodium_memzero(&signer, sizeof signer);
    return evidence;
}

static bool parse_signature(const char *text, uint8_t signature[SIGNATURE_BYTES])
{
    return text && strlen(text) == SIGNATURE_CHARACTERS &&
           sodium_base642bin(signature, SIGNATURE_BYTES, text, SIGNATURE_CHARACTERS, NULL, NULL,
                             NULL, BASE64) == 0;
}

static bool verify(const Evidence *evidence, const uint8_t signature[SIGNATURE_BYTES],
                   const PublicKey *signer)
{
    Statement statement = statement_of(&evidence->server, &evidence->key);
    return crypto_sign_verify_detached(signature, (const uint8_t *)&statement, sizeof statement,
                                       signer->bytes) == 0;
}

static bool is_given(const char *text)
{
    return text && *text;
}

bool evidence_of_join(const JoinRequest *join, const PublicKey *server, Evidence *evidence)
{
    if (!is_given(join->login_key) && !is_given(join->signature)) {
        *evidence = is_given(join->token) ? evidence_of_token(join->token) : (Evidence){0};
        return true;
    }
    *evidence = (Evidence){.server = *server};
    uint8_t signature[SIGNATURE_BYTES];
    if (!join->login_key || !key_parse(join->login_key, strlen(join->login_key), &evidence->key) ||
        !parse_signature(join->signature, signature) ||
        !verify(evidence, signature, &evidence->key))
        return false;
    evidence->given = true;
    hash_key(&evidence->key, evidence->hash);
    evidence->has_old_hash = is_given(join->token);
    if (evidence->has_old_hash)
        hash_token(join->token, evidence->old_hash);
    evidence->has_hash_signature = is_given(join->hash_signature);
    return !evidence->has_hash_signature ||
           parse_signature(join->hash_signature, evidence->hash_signature);
}

bool evidence_fits(Evidence *evidence, const uint8_t saved[LOGIN_HASH_BYTES])
{
    if (memcmp(saved, LOGIN_KEY_MARK, sizeof LOGIN_KEY_MARK - 1) == 0)
        return evidence->given && sodium_memcmp(evidence->hash, saved, LOGIN_HASH_BYTES) == 0;
    if (evidence->has_old_hash && sodium_memcmp(evidence->old_hash, saved, LOGIN_HASH_BYTES) == 0)
        return true;
    /* A damaged hash is loaded as zeroes, which anyone could sign with. */
    if (!evidence->has_hash_signature || sodium_is_zero(saved, LOGIN_HASH_BYTES))
        return false;
    Signer signer;
    signer_of_hash(saved, &signer);
    bool fits = verify(evidence, evidence->hash_signature, &signer.key);
    sodium_memzero(&signer, sizeof signer);
    if (fits) { /* someone who is kept waiting is asked again on every tick */
        evidence->has_old_hash = true;
        memcpy(evidence->old_hash, saved, LOGIN_HASH_BYTES);
    }
    return fits;
}
