/* Noise_NX_25519_ChaChaPoly_SHA256 with empty payloads, as docs/client/protocol.md frames it.
 *
 *     client -> Hello:  e
 *     server -> Answer: e, ee, s, es
 *
 * Each end passes in a newly generated ephemeral pair, and wipes it afterwards. */
#pragma once

#include "protocol/secure/cipher.h"

#define HANDSHAKE_PROLOGUE "Springberry 1"

enum { HANDSHAKE_MARK = 0xC1 }; /* the one byte that starts no MessagePack value */

/* These two are laid out as they are sent. */
typedef struct Hello {
    uint8_t mark;
    PublicKey ephemeral;
} Hello;

typedef struct Answer {
    uint8_t mark;
    PublicKey ephemeral;
    uint8_t sealed_key[KEY_BYTES + TAG_BYTES];
    uint8_t tag[TAG_BYTES];
} Answer;

static inline bool handshake_is_marked(Slice message)
{
    return message.size > 0 && message.bytes[0] == HANDSHAKE_MARK;
}

static inline Hello handshake_hello(const KeyPair *ephemeral)
{
    return (Hello){HANDSHAKE_MARK, ephemeral->public_key};
}

/* The server's part. False if the client's key is a low-order point. */
bool handshake_answer(const char *prologue, const KeyPair *server, const KeyPair *ephemeral,
                      const Hello *hello, Answer *answer, Cipher *cipher);

/* The client's part. True proves that the other end holds the secret of `server`; whether that is
 * the right key is for the caller to judge. */
bool handshake_finish(const char *prologue, const KeyPair *ephemeral, Slice answer,
                      PublicKey *server, Cipher *cipher);
