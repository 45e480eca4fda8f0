/* Both ends of the secure channel agree with the published test vectors. */
#include "tests/test.h"

#include "protocol/secure/handshake.h"
#include "tests/unit/vectors/vectors.h"

typedef struct Ends {
    Cipher client, server;
} Ends;

static Arena arena;
static json_object *vectors;

static void assert_bytes(const void *bytes, size_t size, json_object *vector, const char *key)
{
    Slice expected = bytes_of(vector, key, &arena);
    assert_int_equal(size, expected.size);
    assert_memory_equal(bytes, expected.bytes, size);
}

static KeyPair key_pair_of(json_object *handshake, const char *key)
{
    KeyPair pair;
    Slice secret = bytes_of(handshake, key, &arena);
    assert_int_equal(secret.size, KEY_BYTES);
    memcpy(pair.secret, secret.bytes, KEY_BYTES);
    key_pair_complete(&pair);
    return pair;
}

static Ends shake_hands(void)
{
    assert_true(secure_start(&(Error){0}));
    json_object *handshake = member(vectors, "handshake");
    KeyPair key = key_pair_of(handshake, "server_secret");
    KeyPair client = key_pair_of(handshake, "client_ephemeral_secret");
    KeyPair server = key_pair_of(handshake, "server_ephemeral_secret");
    Hello hello = handshake_hello(&client);
    assert_bytes(&hello, sizeof hello, handshake, "hello");

    Ends ends;
    Answer answer;
    assert_true(handshake_answer(HANDSHAKE_PROLOGUE, &key, &server, &hello, &answer, &ends.server));
    assert_bytes(&answer, sizeof answer, handshake, "answer");

    PublicKey seen;
    assert_true(handshake_finish(HANDSHAKE_PROLOGUE, &client, bytes_of(handshake, "answer", &arena),
                                 &seen, &ends.client));
    assert_bytes(&seen, sizeof seen, handshake, "server_key");
    assert_bytes(ends.client.send_key, KEY_BYTES, handshake, "client_sending_key");
    assert_bytes(ends.server.send_key, KEY_BYTES, handshake, "server_sending_key");
    return ends;
}

static bool opens(Cipher *receiver, json_object *vector)
{
    int channel = json_object_get_int(member(vector, "channel"));
    Slice packet = bytes_of(vector, "hex", &arena);
    Slice message;
    if (!cipher_open(receiver, channel, (uint8_t *)packet.bytes, packet.size, &message))
        return false;
    assert_bytes(message.bytes, message.size, vector, "message");
    return true;
}

TEST(each_packet_is_sealed_by_one_end_and_opened_by_the_other)
{
    Ends ends = shake_hands();
    json_object *list = member(vectors, "packets");
    assert_true(length_of(list) > 0);
    for (size_t i = 0; i < length_of(list); i++) {
        json_object *vector = at(list, i);
        bool from_client = strcmp(string_of(member(vector, "from")), "client") == 0;
        Cipher *sender = from_client ? &ends.client : &ends.server;
        int channel = json_object_get_int(member(vector, "channel"));
        assert_int_equal(2 * sender->sent[channel] + (uint64_t)channel,
                         json_object_get_uint64(member(vector, "nonce")));

        Slice message = bytes_of(vector, "message", &arena);
        size_t size = message.size + cipher_overhead(channel);
        uint8_t *packet = ARENA_ARRAY(&arena, uint8_t, size);
        assert_true(cipher_seal(sender, channel, message, packet));
        assert_bytes(packet, size, vector, "hex");
        assert_true(opens(from_client ? &ends.server : &ends.client, vector));
    }
}

TEST(only_the_sound_and_fresh_arrivals_open)
{
    Ends ends = shake_hands();
    json_object *list = member(vectors, "arrivals");
    assert_true(length_of(list) > 0);
    for (size_t i = 0; i < length_of(list); i++) {
        json_object *vector = at(list, i);
        if (opens(&ends.client, vector) !=
            (strcmp(string_of(member(vector, "outcome")), "ok") == 0))
            fail_msg("%s", string_of(member(vector, "name")));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_packet_is_sealed_by_one_end_and_opened_by_the_other),
        cmocka_unit_test(only_the_sound_and_fresh_arrivals_open),
    };
    vectors = json_object_from_file(SOURCE_ROOT "/protocol/vectors/encryption.json");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_object_put(vectors);
    arena_free(&arena);
    return failures;
}
