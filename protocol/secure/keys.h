/* Curve25519 keys. Everything in this layer needs secure_start to have succeeded. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { KEY_BYTES = 32, KEY_CHARACTERS = 43 };

typedef struct PublicKey {
    uint8_t bytes[KEY_BYTES];
} PublicKey;

typedef struct KeyPair {
    uint8_t secret[KEY_BYTES];
    PublicKey public_key;
} KeyPair;

typedef struct KeyText {
    char text[KEY_CHARACTERS + 1];
} KeyText;

/* May be called any number of times, from any thread. */
bool secure_start(Error *error);

/* Zeroes memory in a way that the compiler cannot leave out. */
void secure_wipe(void *memory, size_t size);

void key_pair_generate(KeyPair *pair);

/* Works out the public key of a pair whose secret has been filled in. */
void key_pair_complete(KeyPair *pair);

bool key_equal(const PublicKey *a, const PublicKey *b);

/* A key as people pass it on: base64url without padding. */
KeyText key_text(const PublicKey *key);
bool key_parse(const char *text, size_t length, PublicKey *key);
