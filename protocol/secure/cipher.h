/* One end of an encrypted connection: sealing and opening the packets of both channels. */
#pragma once

#include "protocol/secure/keys.h"
#include "protocol/wire/message.h"

enum {
    TAG_BYTES = 16,
    COUNTER_BYTES = 4,
    REPLAY_WINDOW = 64,
    NONCE_BYTES = 12,
};

/* A handshake makes it. Wipe it after use. */
typedef struct Cipher {
    uint8_t send_key[KEY_BYTES], receive_key[KEY_BYTES];
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* one above the highest counter accepted */
    uint64_t seen; /* on CHANNEL_LATEST, bit n is for the counter n below the highest */
} Cipher;

/* How much longer a packet is than its payload. */
static inline size_t cipher_overhead(int channel)
{
    return channel == CHANNEL_LATEST ? COUNTER_BYTES + TAG_BYTES : TAG_BYTES;
}

/* False once the channel's counters are used up, which must end the connection. */
static inline bool cipher_can_seal(const Cipher *cipher, int channel)
{
    return cipher->sent[channel] <= UINT32_MAX;
}

/* Writes the payload's size plus the overhead to `packet`. Returns what cipher_can_seal would. */
bool cipher_seal(Cipher *cipher, int channel, Slice payload, uint8_t *packet);

/* Decrypts in place, leaving `payload` within `packet`. A packet that is forged, damaged, repeated
 * or too old gives false and leaves the cipher as it was. */
bool cipher_open(Cipher *cipher, int channel, uint8_t *packet, size_t size, Slice *payload);
