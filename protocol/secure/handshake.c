/* The steps carry the names that the Noise specification gives them. */
#include "protocol/secure/handshake.h"

#include <sodium.h>
#include <string.h>

enum { HASH_BYTES = crypto_hash_sha256_BYTES };

static const char PROTOCOL_NAME[] = "Noise_NX_25519_ChaChaPoly_SHA256";

/* In this pattern each handshake key is used once. */
static const uint8_t FIRST_NONCE[NONCE_BYTES] = {0};

_Static_assert(sizeof PROTOCOL_NAME - 1 == HASH_BYTES, "the name is the first hash as it stands");
_Static_assert(sizeof(Hello) == 1 + 32 && sizeof(Answer) == 1 + 96, "messages have no padding");

typedef struct Symmetric {
    uint8_t chaining_key[HASH_BYTES], hash[HASH_BYTES], key[KEY_BYTES];
} Symmetric;

static void mix_hash(Symmetric *state, const uint8_t *bytes, size_t size)
{
    crypto_hash_sha256_state hash;
    crypto_hash_sha256_init(&hash);
    crypto_hash_sha256_update(&hash, state->hash, HASH_BYTES);
    crypto_hash_sha256_update(&hash, bytes, size);
    crypto_hash_sha256_final(&hash, state->hash);
}

/* `first` may be the chaining key itself. */
static void hkdf(const uint8_t *chaining_key, Slice material, uint8_t *first, uint8_t *second)
{
    uint8_t key[HASH_BYTES];
    uint8_t block[HASH_BYTES + 1] = {1};
    crypto_auth_hmacsha256(key, material.bytes, material.size, chaining_key);
    crypto_auth_hmacsha256(first, block, 1, key);
    memcpy(block, first, HASH_BYTES);
    block[HASH_BYTES] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    secure_wipe(key, sizeof key);
    secure_wipe(block, sizeof block);
}

/* libsodium refuses a low-order point, which would make the shared secret a known one. */
static bool mix_key(Symmetric *state, const KeyPair *ours, const PublicKey *theirs)
{
    uint8_t shared[KEY_BYTES];
    bool sound = crypto_scalarmult(shared, ours->secret, theirs->bytes) == 0;
    if (sound)
        hkdf(state->chaining_key, (Slice){shared, KEY_BYTES}, state->chaining_key, state->key);
    secure_wipe(shared, sizeof shared);
    return sound;
}

static bool encrypt_and_hash(Symmetric *state, const uint8_t *plain, size_t size, uint8_t *sealed)
{
    bool encrypted =
        crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, state->hash,
                                                  HASH_BYTES, NULL, FIRST_NONCE, state->key) == 0;
    mix_hash(state, sealed, size + TAG_BYTES);
    return encrypted;
}

static bool decrypt_and_hash(Symmetric *state, const uint8_t *sealed, size_t size, uint8_t *plain)
{
    bool genuine =
        crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size, state->hash,
                                                  HASH_BYTES, FIRST_NONCE, state->key) == 0;
    mix_hash(state, sealed, size);
    return genuine;
}

/* Everything up to the first Diffie-Hellman, which is the same at both ends. */
static Symmetric begin(const char *prologue, const PublicKey *client, const PublicKey *server)
{
    Symmetric state = {0};
    memcpy(state.hash, PROTOCOL_NAME, HASH_BYTES);
    memcpy(state.chaining_key, PROTOCOL_NAME, HASH_BYTES);
    mix_hash(&state, (const uint8_t *)prologue, strlen(prologue));
    mix_hash(&state, client->bytes, KEY_BYTES);
    mix_hash(&state, client->bytes, 0); /* the hello's empty payload */
    mix_hash(&state, server->bytes, KEY_BYTES);
    return state;
}

static void split(const Symmetric *state, uint8_t *client_key, uint8_t *server_key)
{
    hkdf(state->chaining_key, (Slice){state->hash, 0}, client_key, server_key);
}

bool handshake_answer(const char *prologue, const KeyPair *server, const KeyPair *ephemeral,
                      const Hello *hello, Answer *answer, Cipher *cipher)
{
    *answer = (Answer){.mark = HANDSHAKE_MARK, .ephemeral = ephemeral->public_key};
    *cipher = (Cipher){0};
    uint8_t no_payload = 0;
    Symmetric state = begin(prologue, &hello->ephemeral, &answer->ephemeral);
    bool agreed =
        mix_key(&state, ephemeral, &hello->ephemeral) &&
        encrypt_and_hash(&state, server->public_key.bytes, KEY_BYTES, answer->sealed_key) &&
        mix_key(&state, server, &hello->ephemeral) &&
        encrypt_and_hash(&state, &no_payload, 0, answer->tag);
    if (agreed)
        split(&state, cipher->receive_key, cipher->send_key);
    secure_wipe(&state, sizeof state);
    return agreed;
}

bool handshake_finish(const char *prologue, const KeyPair *ephemeral, Slice answer,
                      PublicKey *server, Cipher *cipher)
{
    Answer parts;
    if (answer.size != sizeof parts || !handshake_is_marked(answer))
        return false;
    memcpy(&parts, answer.bytes, sizeof parts);
    *cipher = (Cipher){0};
    uint8_t no_payload = 0;
    Symmetric state = begin(prologue, &ephemeral->public_key, &parts.ephemeral);
    bool agreed =
        mix_key(&state, ephemeral, &parts.ephemeral) &&
        decrypt_and_hash(&state, parts.sealed_key, sizeof parts.sealed_key, server->bytes) &&
        mix_key(&state, ephemeral, server) &&
        decrypt_and_hash(&state, parts.tag, sizeof parts.tag, &no_payload);
    if (agreed)
        split(&state, cipher->send_key, cipher->receive_key);
    secure_wipe(&state, sizeof state);
    return agreed;
}
