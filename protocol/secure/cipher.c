#include "protocol/secure/cipher.h"

#include <sodium.h>

typedef struct Nonce {
    uint8_t bytes[NONCE_BYTES];
} Nonce;

static void write_little_endian(uint8_t *bytes, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static uint64_t read_counter(const uint8_t *bytes)
{
    uint64_t counter = 0;
    for (size_t i = 0; i < COUNTER_BYTES; i++)
        counter |= (uint64_t)bytes[i] << 8 * i;
    return counter;
}

/* The channels share a key, so one takes the even nonces and the other the odd ones. */
static Nonce nonce_for(int channel, uint64_t counter)
{
    Nonce nonce = {0};
    write_little_endian(nonce.bytes + NONCE_BYTES - sizeof counter, sizeof counter,
                        2 * counter + (uint64_t)channel);
    return nonce;
}

bool cipher_seal(Cipher *cipher, int channel, Slice payload, uint8_t *packet)
{
    if (!cipher_can_seal(cipher, channel))
        return false;
    uint64_t counter = cipher->sent[channel]++;
    if (channel == CHANNEL_LATEST) {
        write_little_endian(packet, COUNTER_BYTES, counter);
        packet += COUNTER_BYTES;
    }
    Nonce nonce = nonce_for(channel, counter);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet, NULL, payload.bytes, payload.size, NULL, 0,
                                              NULL, nonce.bytes, cipher->send_key);
    return true;
}

static bool is_fresh(const Cipher *cipher, uint64_t counter)
{
    uint64_t expected = cipher->expected[CHANNEL_LATEST];
    if (counter >= expected)
        return true;
    uint64_t age = expected - 1 - counter;
    return age < REPLAY_WINDOW && !(cipher->seen >> age & 1);
}

static void mark_seen(Cipher *cipher, uint64_t counter)
{
    uint64_t *expected = &cipher->expected[CHANNEL_LATEST];
    if (counter >= *expected) {
        uint64_t advance = counter + 1 - *expected;
        cipher->seen = advance < REPLAY_WINDOW ? cipher->seen << advance : 0;
        *expected = counter + 1;
    }
    cipher->seen |= UINT64_C(1) << (*expected - 1 - counter);
}

bool cipher_open(Cipher *cipher, int channel, uint8_t *packet, size_t size, Slice *payload)
{
    if (size < cipher_overhead(channel))
        return false;
    bool ordered = channel != CHANNEL_LATEST;
    uint64_t counter = ordered ? cipher->expected[CHANNEL_ORDERED] : read_counter(packet);
    if (!ordered && !is_fresh(cipher, counter))
        return false;

    uint8_t *text = ordered ? packet : packet + COUNTER_BYTES;
    size_t length = size - cipher_overhead(channel);
    Nonce nonce = nonce_for(channel, counter);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(text, NULL, NULL, text, length + TAG_BYTES, NULL,
                                                  0, nonce.bytes, cipher->receive_key) != 0)
        return false;
    if (ordered)
        cipher->expected[CHANNEL_ORDERED]++;
    else
        mark_seen(cipher, counter);
    *payload = (Slice){text, length};
    return true;
}
