#include "protocol/secure/keys.h"

#include <sodium.h>

enum { BASE64URL = sodium_base64_VARIANT_URLSAFE_NO_PADDING };

bool secure_start(Error *error)
{
    return sodium_init() >= 0 || error_set(error, "libsodium cannot start");
}

void secure_wipe(void *memory, size_t size)
{
    sodium_memzero(memory, size);
}

void key_pair_generate(KeyPair *pair)
{
    randombytes_buf(pair->secret, KEY_BYTES);
    key_pair_complete(pair);
}

void key_pair_complete(KeyPair *pair)
{
    crypto_scalarmult_base(pair->public_key.bytes, pair->secret);
}

bool key_equal(const PublicKey *a, const PublicKey *b)
{
    return sodium_memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}

KeyText key_text(const PublicKey *key)
{
    KeyText written;
    sodium_bin2base64(written.text, sizeof written.text, key->bytes, KEY_BYTES, BASE64URL);
    return written;
}

bool key_parse(const char *text, size_t length, PublicKey *key)
{
    /* libsodium 1.0.18 would read every byte beyond ASCII as an underscore. */
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] > INT8_MAX)
            return false;
    return length == KEY_CHARACTERS &&
           sodium_base642bin(key->bytes, KEY_BYTES, text, length, NULL, NULL, NULL, BASE64URL) == 0;
}
