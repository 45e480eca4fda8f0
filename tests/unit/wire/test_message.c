#include "tests/test.h"

#include <msgpack.h>
#include <string.h>

#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "tests/unit/wire/samples.h"

/* Octal escapes end after three digits, so text can follow them. \24N is a string of N bytes. */
#define TYPE "\244type"
#define CHOOSE TYPE "\246choose\246choice"

static Arena arena;
static Error error;
static Random seed = {1};

typedef void Check(const Shape *shape, const void *value, const Bytes *message);

static void for_every_type(int rounds, Check *check)
{
    const Shape *const shapes[] = {&EVENT_SHAPE, &REQUEST_SHAPE, &SAVE_RECORD_SHAPE};
    Bytes message = {0};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        for (size_t tag = 1; tag < shapes[i]->case_count; tag++) {
            for (int round = 0; round < rounds; round++) {
                const void *value = sample_value(&seed, shapes[i], tag, &arena);
                message.count = 0;
                message_encode(&message, shapes[i], value);
                check(shapes[i], value, &message);
                arena_reset(&arena);
            }
        }
    }
    ARRAY_FREE(message);
}

static void check_round_trip(const Shape *shape, const void *value, const Bytes *message)
{
    void *decoded = arena_alloc(&arena, 1, shape->size);
    memset(decoded, 0xAA, shape->size);
    assert_int_equal(message_decode(slice_of(message), shape, decoded, &arena, &error), DECODED_OK);
    assert_true(shape_equal(shape, value, decoded));
}

TEST(every_type_survives_a_round_trip)
{
    for_every_type(200, check_round_trip);
}

static void check_stock_unpacker(const Shape *shape, const void *value, const Bytes *message)
{
    msgpack_unpacked result;
    size_t end = 0;
    msgpack_unpacked_init(&result);
    assert_int_equal(msgpack_unpack_next(&result, (char *)message->items, message->count, &end),
                     MSGPACK_UNPACK_SUCCESS);
    assert_int_equal(end, message->count);
    msgpack_object_str type = result.data.via.map.ptr[0].val.via.str;
    assert_true(text_equal_slice(shape_case(shape, value)->name, type.ptr, type.size));
    msgpack_unpacked_destroy(&result);
}

TEST(a_stock_library_reads_every_type)
{
    for_every_type(20, check_stock_unpacker);
}

static void check_damage(const Shape *shape, const void *value, const Bytes *message)
{
    void *decoded = shape_copy(shape, value, 1, &arena);
    for (size_t size = 0; size < message->count; size += 1 + size / 64) {
        Bytes cut = sample_damaged(&seed, message, size, 0);
        assert_int_equal(message_decode(slice_of(&cut), shape, decoded, &arena, &error),
                         DECODED_MALFORMED);
        ARRAY_FREE(cut);
    }
    for (int round = 0; round < 100; round++) {
        Bytes bytes = sample_damaged(&seed, message, message->count, 1 + round % 3);
        if (message_decode(slice_of(&bytes), shape, decoded, &arena, &error) == DECODED_OK) {
            bytes.count = 0;
            message_encode(&bytes, shape, decoded);
            check_round_trip(shape, decoded, &bytes);
        }
        ARRAY_FREE(bytes);
    }
}

TEST(damaged_messages_are_refused_or_read_as_sound_values)
{
    for_every_type(8, check_damage);
}

static Request accepted(Slice message)
{
    Request request;
    assert_int_equal(message_decode(message, &REQUEST_SHAPE, &request, &arena, &error), DECODED_OK);
    return request;
}

static void assert_refused(const Shape *shape, Slice message, const char *words)
{
    void *value = arena_alloc(&arena, 1, shape->size);
    assert_int_equal(message_decode(message, shape, value, &arena, &error), DECODED_MALFORMED);
    if (!strstr(error.message, words))
        fail_msg("\"%s\" lacks \"%s\"", error.message, words);
}

#define CHOICE(bytes) accepted(LITERAL("\x82" CHOOSE bytes)).answer.choice
#define BAD_REQUEST(bytes, words) assert_refused(&REQUEST_SHAPE, LITERAL(bytes), words)
#define BAD_EVENT(bytes, words) assert_refused(&EVENT_SHAPE, LITERAL(bytes), words)

TEST(numbers_may_come_in_any_form)
{
    assert_int_equal(CHOICE("\xcc\x02"), 2);
    assert_int_equal(CHOICE("\xcf\0\0\0\0\0\0\0\x02"), 2);
    assert_int_equal(CHOICE("\xd1\0\x02"), 2);
    assert_int_equal(CHOICE("\xd3\xff\xff\xff\xff\xff\xff\xff\xfe"), -2);
    assert_int_equal(CHOICE("\xca\x40\0\0\0"), 2);
    assert_int_equal(CHOICE("\xcb\xc0\0\0\0\0\0\0\0"), -2);
    assert_int_equal(CHOICE("\xc0"), 0);
}

TEST(numbers_that_do_not_fit_are_refused)
{
    BAD_REQUEST("\x82" CHOOSE "\xca\x3f\xc0\0\0", "choice, at byte 25: expected a whole number");
    BAD_REQUEST("\x82" CHOOSE "\xca\x7f\xc0\0\0", "whole number"); /* NaN */
    BAD_REQUEST("\x82" CHOOSE "\xca\x7f\x80\0\0", "whole number"); /* infinity */
    BAD_REQUEST("\x82" CHOOSE "\xcf\xff\xff\xff\xff\xff\xff\xff\xff", "whole number");
    BAD_REQUEST("\x82" CHOOSE "\xce\x80\0\0\0", "out of range");
    BAD_EVENT("\x82" TYPE "\243map\251colliders\x91\x81\243min\x93\0\0\xce\x7f\0\0\0", "min, at");
    BAD_EVENT("\x82" TYPE "\243map\251colliders\x91\x81\243min\x92\0\0", "[x, y, z]");
}

TEST(the_type_may_come_last_and_text_may_be_bin)
{
    Request request = accepted(LITERAL("\x82\246player\xc4\002Vi" TYPE "\xc4\004join"));
    assert_int_equal(request.type, REQUEST_JOIN);
    assert_string_equal(request.join.player, "Vi");
    assert_null(request.join.token);
}

TEST(broken_messages_are_refused_with_the_cause)
{
    BAD_REQUEST("\x82" TYPE "\244join\246player\241\xff", "UTF-8");
    BAD_REQUEST("\x82" TYPE "\244join\246player\243a\0b", "NUL");
    BAD_REQUEST("\x81" TYPE "\244join\0", "after the end");
    BAD_REQUEST("\x81" TYPE "\x01", "expected a string");
    BAD_REQUEST("\x80", "has no type");
    BAD_REQUEST("\x91\x01", "expected a map");
    BAD_REQUEST("\xc1", "not MessagePack");
    BAD_EVENT("\x82" TYPE "\250dialogue\247choices\x91\xc0", "expected a string");
}

TEST(what_is_unknown_is_ignored)
{
    Request request = accepted(LITERAL("\x85\241a\x92\x81\x01\xc3\xd5\x07xy"
                                       "\x91\x01\xc7\x01\x07x"
                                       "\x05\xca\x3f\xc0\0\0" CHOOSE "\x03"));
    assert_int_equal(request.answer.choice, 3);

    Event event;
    Slice message = LITERAL("\x82" TYPE "\245dance\245frame\241x");
    assert_int_equal(message_decode(message, &EVENT_SHAPE, &event, &arena, &error),
                     DECODED_IGNORED);
    message = LITERAL("\x82" TYPE "\247goodbye\246reason\245bored");
    assert_int_equal(message_decode(message, &EVENT_SHAPE, &event, &arena, &error), DECODED_OK);
    assert_int_equal(event.parting.reason, REASON_UNKNOWN);
    message = LITERAL("\x82" TYPE "\244save\247records\x91\x81" TYPE "\243pet");
    assert_int_equal(message_decode(message, &EVENT_SHAPE, &event, &arena, &error), DECODED_OK);
    assert_int_equal(event.save.records.items[0].type, RECORD_UNKNOWN);
}

TEST(an_empty_array_stands_for_an_empty_map)
{
    Event event;
    Slice message = LITERAL("\x82" TYPE "\250dialogue\245spans\x91\x90");
    assert_int_equal(message_decode(message, &EVENT_SHAPE, &event, &arena, &error), DECODED_OK);
    assert_int_equal(event.dialogue.spans.count, 1);
}

TEST(declared_counts_are_not_believed)
{
    BAD_EVENT("\xdf\xff\xff\xff\xff", "cut short");
    BAD_EVENT("\x82" TYPE "\243map\251colliders\xdd\xff\xff\xff\xff", "cut short");
    BAD_EVENT("\x82" TYPE "\243map\242id\xdb\xff\xff\xff\xff", "cut short");
    BAD_EVENT("\x82" TYPE "\243map\241x\xc9\xff\xff\xff\xff", "cut short");
}

static Slice repeating(Slice start, uint8_t byte, size_t count)
{
    uint8_t *bytes = arena_alloc(&arena, start.size + count, 1);
    memcpy(bytes, start.bytes, start.size);
    memset(bytes + start.size, byte, count);
    bytes[start.size + count - 1] = 0x80;
    return (Slice){bytes, start.size + count};
}

TEST(memory_and_nesting_are_bounded)
{
    Slice colliders = LITERAL("\x82" TYPE "\243map\251colliders\xdc\xff\xff");
    assert_refused(&EVENT_SHAPE, repeating(colliders, 0x80, 0xFFFF), "too much memory");

    Slice extra = LITERAL("\x82" TYPE "\246cancel\241x");
    assert_int_equal(accepted(repeating(extra, 0x91, MAX_NESTING - 1)).type, REQUEST_CANCEL);
    assert_refused(&REQUEST_SHAPE, repeating(extra, 0x91, MAX_NESTING), "too deeply");
    assert_refused(&REQUEST_SHAPE, repeating(extra, 0x91, 1000000), "too deeply");
}

TEST(a_large_save_of_the_smallest_records_is_within_the_budget)
{
    enum { COUNT = 100000 };
    SaveRecord *records = ARENA_ARRAY(&arena, SaveRecord, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        records[i].type = RECORD_FLAG;
    Event event = {.type = EVENT_SAVE, .save.records = {records, COUNT}};
    Bytes message = {0};
    message_encode(&message, &EVENT_SHAPE, &event);
    check_round_trip(&EVENT_SHAPE, &event, &message);
    ARRAY_FREE(message);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_survives_a_round_trip),
        cmocka_unit_test(a_stock_library_reads_every_type),
        cmocka_unit_test(damaged_messages_are_refused_or_read_as_sound_values),
        cmocka_unit_test(numbers_may_come_in_any_form),
        cmocka_unit_test(numbers_that_do_not_fit_are_refused),
        cmocka_unit_test(the_type_may_come_last_and_text_may_be_bin),
        cmocka_unit_test(broken_messages_are_refused_with_the_cause),
        cmocka_unit_test(what_is_unknown_is_ignored),
        cmocka_unit_test(an_empty_array_stands_for_an_empty_map),
        cmocka_unit_test(declared_counts_are_not_believed),
        cmocka_unit_test(memory_and_nesting_are_bounded),
        cmocka_unit_test(a_large_save_of_the_smallest_records_is_within_the_budget),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
