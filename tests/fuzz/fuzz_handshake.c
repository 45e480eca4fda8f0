/* Both ends of the handshake, the packets after it, and invites. */
#include <string.h>

#include "protocol/secure/handshake.h"
#include "protocol/secure/invite.h"
#include "tests/fuzz/fuzz.h"

static KeyPair pair_from(uint8_t seed)
{
    KeyPair pair;
    memset(pair.secret, seed, sizeof pair.secret);
    key_pair_complete(&pair);
    return pair;
}

/* Nothing that was not sealed opens, and nothing that was opens twice. */
static void try_packets(Cipher *cipher, const uint8_t *data, size_t size, Arena *arena)
{
    Cipher other = *cipher;
    memcpy(other.send_key, cipher->receive_key, KEY_BYTES);
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        Slice payload;
        fuzz_require(
            !cipher_open(cipher, channel, arena_copy(arena, data, size, 1), size, &payload));
        size_t sealed_size = size + cipher_overhead(channel);
        uint8_t *sealed = arena_alloc(arena, sealed_size, 1);
        cipher_seal(&other, channel, (Slice){data, size}, sealed);
        uint8_t *replayed = arena_copy(arena, sealed, sealed_size, 1);
        fuzz_require(cipher_open(cipher, channel, sealed, sealed_size, &payload));
        fuzz_require(!cipher_open(cipher, channel, replayed, sealed_size, &payload));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error;
    Invite invite;
    fuzz_require(secure_start(&error));
    invite_parse(fuzz_file(data, size, &arena).bytes, &invite, &error);

    KeyPair server = pair_from(1);
    KeyPair ephemeral = pair_from(2);
    PublicKey proven;
    Cipher cipher;
    Answer answer;
    fuzz_require(
        !handshake_finish(HANDSHAKE_PROLOGUE, &ephemeral, (Slice){data, size}, &proven, &cipher));
    if (size > sizeof(Hello) && handshake_answer(HANDSHAKE_PROLOGUE, &server, &ephemeral,
                                                 (const Hello *)data, &answer, &cipher))
        try_packets(&cipher, data + sizeof(Hello), size - sizeof(Hello), &arena);
    arena_free(&arena);
    return 0;
}
