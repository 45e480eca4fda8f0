#include "tests/test.h"

#include "tests/unit/wire/samples.h"

static InputPacket decoded;

static Decoded decode(Slice message)
{
    Error error;
    return input_decode(message, &decoded, &error);
}

static InputPacket sample_input(Random *random)
{
    InputPacket input = {.snapshot = sample_number(random, 0, INT64_MAX)};
    input.first = (int32_t)sample_number(random, 1, INT32_MAX - MAX_INPUT_COMMANDS);
    input.count = random_below(random, MAX_INPUT_COMMANDS + 1);
    for (size_t i = 0; i < input.count; i++) {
        uint64_t bits = random_next(random);
        input.commands[i] = (Command){(int8_t)bits, (int8_t)(bits >> 8), (uint8_t)(bits >> 16)};
    }
    return input;
}

TEST(inputs_survive_a_round_trip_and_damage_is_contained)
{
    Random random = {2};
    for (int round = 0; round < 2000; round++) {
        InputPacket input = sample_input(&random);
        Bytes message = {0};
        input_encode(&message, &input);
        assert_true(message.count <= MAX_CLIENT_MESSAGE);
        assert_int_equal(decode(slice_of(&message)), DECODED_OK);
        assert_int_equal(decoded.snapshot, input.snapshot);
        assert_int_equal(decoded.first, input.first);
        assert_int_equal(decoded.count, input.count);
        assert_memory_equal(decoded.commands, input.commands, input.count * sizeof(Command));

        size_t size = random_below(&random, (uint32_t)message.count);
        Bytes cut = sample_damaged(&random, &message, size, 0);
        assert_int_equal(decode(slice_of(&cut)), DECODED_MALFORMED);
        Bytes damaged = sample_damaged(&random, &message, message.count, 2);
        if (decode(slice_of(&damaged)) == DECODED_OK)
            assert_true(decoded.count <= MAX_INPUT_COMMANDS && decoded.first >= 0);
        ARRAY_FREE(damaged);
        ARRAY_FREE(cut);
        ARRAY_FREE(message);
    }
}

TEST(later_additions_are_ignored)
{
    assert_int_equal(decode(LITERAL("\x95\x01\xc0\x07\x93\x64\xd0\x9c\xcd\x01\x01\241x")),
                     DECODED_OK);
    assert_int_equal(decoded.snapshot, 0);
    assert_int_equal(decoded.first, 7);
    assert_memory_equal(decoded.commands, &((Command){100, -100, BUTTON_JUMP}), sizeof(Command));
    assert_int_equal(decode(LITERAL("\x92\x02\241x")), DECODED_IGNORED);
}

TEST(impossible_inputs_are_refused)
{
    assert_int_equal(decode(LITERAL("\x90")), DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x93\x01\0\x01")), DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x94\x01\xff\x01\x90")), DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x94\x01\0\0\x93\0\0\0")), DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x94\x01\0\x01\x92\0\0")), DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x94\x01\0\x01\x93\xcc\xc8\0\0")), DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x94\x01\0\xce\x7f\xff\xff\xff\x90")), DECODED_MALFORMED);

    enum { NUMBERS = 3 * (MAX_INPUT_COMMANDS + 1) };
    const uint8_t too_many[7 + NUMBERS] = {0x94, 1, 0, 1, 0xDC, NUMBERS / 256, NUMBERS % 256};
    assert_int_equal(decode((Slice){too_many, sizeof too_many}), DECODED_MALFORMED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_survive_a_round_trip_and_damage_is_contained),
        cmocka_unit_test(later_additions_are_ignored),
        cmocka_unit_test(impossible_inputs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
