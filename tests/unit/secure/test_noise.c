#include <sodium.h>
#include <string.h>

#include "protocol/secure/handshake.h"
#include "tests/test.h"

enum { SEALED_BYTES = 2 + COUNTER_BYTES + TAG_BYTES };

typedef struct Ends {
    KeyPair key, client_ephemeral, server_ephemeral;
    Hello hello;
    Answer answer;
    Cipher client, server;
} Ends;

typedef struct Sealed {
    uint8_t bytes[SEALED_BYTES];
} Sealed;

static Slice slice_of(const char *text)
{
    return (Slice){(const uint8_t *)text, strlen(text)};
}

static KeyPair counting_key(uint8_t first)
{
    KeyPair pair;
    for (int i = 0; i < KEY_BYTES; i++)
        pair.secret[i] = (uint8_t)(first + i);
    key_pair_complete(&pair);
    return pair;
}

static bool finish(Ends *ends, const char *prologue, size_t size)
{
    PublicKey seen;
    return handshake_finish(prologue, &ends->client_ephemeral,
                            (Slice){(const uint8_t *)&ends->answer, size}, &seen, &ends->client) &&
           key_equal(&seen, &ends->key.public_key);
}

static Ends shake_hands(const char *prologue)
{
    assert_true(secure_start(&(Error){0}));
    Ends ends = {.key = counting_key(0x01),
                 .client_ephemeral = counting_key(0x20),
                 .server_ephemeral = counting_key(0x41)};
    ends.hello = handshake_hello(&ends.client_ephemeral);
    assert_true(handshake_answer(prologue, &ends.key, &ends.server_ephemeral, &ends.hello,
                                 &ends.answer, &ends.server));
    assert_true(finish(&ends, prologue, sizeof(Answer)));
    return ends;
}

static void assert_hex(const void *bytes, size_t size, const char *expected)
{
    char hex[256];
    assert_string_equal(sodium_bin2hex(hex, sizeof hex, bytes, size), expected);
}

static Sealed seal(Cipher *cipher, int channel)
{
    Sealed sealed = {0};
    assert_true(cipher_seal(cipher, channel, slice_of("hi"), sealed.bytes));
    return sealed;
}

static bool opens(Cipher *cipher, int channel, Sealed sealed)
{
    Slice payload;
    if (!cipher_open(cipher, channel, sealed.bytes, 2 + cipher_overhead(channel), &payload))
        return false;
    assert_hex(payload.bytes, payload.size, "6869");
    return true;
}

/* The values are from vectors.txt of github.com/flynn/noise, with our mark before the first two. */
TEST(it_matches_a_published_vector)
{
    Ends ends = shake_hands("notsecret");
    assert_hex(&ends.hello, sizeof(Hello),
               "c1358072d6365880d1aeea329adf9121383851ed21a28e3b75e965d0d2cd166254");
    assert_hex(&ends.answer, sizeof(Answer),
               "c164b101b1d0be5a8704bd078f9895001fc03e8e9f9522f188dd128d9846d48466"
               "86b5f4e8c51a605bcb276206a6df60ae938b905adaf29a2dae4a4951bbd9ac64"
               "609b51f99bea30ec0bbedbd1007843d83c9763a959b00ab5cab5ba49eafb3e2e");
    uint8_t packet[15 + TAG_BYTES];
    assert_true(cipher_seal(&ends.client, CHANNEL_ORDERED, slice_of("yellowsubmarine"), packet));
    assert_hex(packet, sizeof packet,
               "92613cda6ccb2936449efb8ff870b5a4536f5734a4e31056d38101230762e8");
    assert_true(cipher_seal(&ends.server, CHANNEL_ORDERED, slice_of("submarineyellow"), packet));
    assert_hex(packet, sizeof packet,
               "ed89355072429afe6c3442ba7af66f6647499291bab58d40f6a392e79ff80a");
}

TEST(any_change_to_the_answer_fails_the_handshake)
{
    Ends ends = shake_hands(HANDSHAKE_PROLOGUE);
    assert_false(finish(&ends, "Springberry 2", sizeof(Answer)));
    for (size_t i = 0; i < sizeof(Answer); i++) {
        assert_false(finish(&ends, HANDSHAKE_PROLOGUE, i));
        Ends changed = ends;
        ((uint8_t *)&changed.answer)[i] ^= 1;
        assert_false(finish(&changed, HANDSHAKE_PROLOGUE, sizeof(Answer)));
    }
}

TEST(low_order_points_are_refused)
{
    Ends ends = shake_hands(HANDSHAKE_PROLOGUE);
    for (uint8_t point = 0; point <= 1; point++) {
        Hello hello = {HANDSHAKE_MARK, {{point}}};
        assert_false(handshake_answer(HANDSHAKE_PROLOGUE, &ends.key, &ends.server_ephemeral, &hello,
                                      &ends.answer, &ends.server));
    }
}

TEST(ordered_packets_open_once_and_in_order)
{
    Ends ends = shake_hands(HANDSHAKE_PROLOGUE);
    Sealed first = seal(&ends.client, CHANNEL_ORDERED);
    Sealed second = seal(&ends.client, CHANNEL_ORDERED);
    assert_false(opens(&ends.client, CHANNEL_ORDERED, first));
    assert_false(opens(&ends.server, CHANNEL_ORDERED, second));
    assert_true(opens(&ends.server, CHANNEL_ORDERED, first));
    assert_false(opens(&ends.server, CHANNEL_ORDERED, first));
    assert_true(opens(&ends.server, CHANNEL_ORDERED, second));
}

TEST(the_window_takes_each_recent_packet_once)
{
    Ends ends = shake_hands(HANDSHAKE_PROLOGUE);
    Sealed packets[200];
    for (int i = 0; i < 200; i++)
        packets[i] = seal(&ends.client, CHANNEL_LATEST);
    assert_true(opens(&ends.server, CHANNEL_LATEST, packets[0]));
    assert_true(opens(&ends.server, CHANNEL_LATEST, packets[63]));
    assert_false(opens(&ends.server, CHANNEL_LATEST, packets[0]));
    for (int i = 199; i >= 0; i--) {
        assert_int_equal(opens(&ends.server, CHANNEL_LATEST, packets[i]), i > 199 - REPLAY_WINDOW);
        assert_false(opens(&ends.server, CHANNEL_LATEST, packets[i]));
    }
}

TEST(a_damaged_packet_does_not_move_the_window)
{
    Ends ends = shake_hands(HANDSHAKE_PROLOGUE);
    Sealed packet = seal(&ends.client, CHANNEL_LATEST);
    for (size_t i = 0; i < SEALED_BYTES; i++) {
        Sealed damaged = packet;
        assert_false(cipher_open(&ends.server, CHANNEL_LATEST, damaged.bytes, i, &(Slice){0}));
        damaged = packet;
        damaged.bytes[i] ^= 0x80;
        assert_false(opens(&ends.server, CHANNEL_LATEST, damaged));
    }
    assert_true(opens(&ends.server, CHANNEL_LATEST, packet));
}

TEST(the_last_counter_has_its_own_nonce_and_none_follows)
{
    Ends ends = shake_hands(HANDSHAKE_PROLOGUE);
    ends.client.sent[CHANNEL_LATEST] = UINT32_MAX;
    Sealed last = seal(&ends.client, CHANNEL_LATEST);
    assert_hex(last.bytes, COUNTER_BYTES, "ffffffff");
    const uint8_t nonce[NONCE_BYTES] = {0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff, 1};
    uint8_t expected[2 + TAG_BYTES];
    crypto_aead_chacha20poly1305_ietf_encrypt(expected, NULL, (const uint8_t *)"hi", 2, NULL, 0,
                                              NULL, nonce, ends.client.send_key);
    assert_memory_equal(last.bytes + COUNTER_BYTES, expected, sizeof expected);
    assert_true(opens(&ends.server, CHANNEL_LATEST, last));
    assert_false(cipher_seal(&ends.client, CHANNEL_LATEST, slice_of("hi"), last.bytes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_matches_a_published_vector),
        cmocka_unit_test(any_change_to_the_answer_fails_the_handshake),
        cmocka_unit_test(low_order_points_are_refused),
        cmocka_unit_test(ordered_packets_open_once_and_in_order),
        cmocka_unit_test(the_window_takes_each_recent_packet_once),
        cmocka_unit_test(a_damaged_packet_does_not_move_the_window),
        cmocka_unit_test(the_last_counter_has_its_own_nonce_and_none_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
