#include "tests/test.h"

#include <string.h>

#include "server/host/gate.h"

static void hold(Gate *gate, SeatSet audience, const char *text)
{
    gate_hold(gate, audience, &(Event){.type = EVENT_NOTICE, .notice = {"test", text}});
}

static void note_delivery(void *heard, int seat, EventType type, Slice bytes)
{
    Arena arena = {0};
    Event event;
    Error error;
    assert_int_equal(message_decode(bytes, &EVENT_SHAPE, &event, &arena, &error), DECODED_OK);
    assert_int_equal(event.type, type);
    text_append_format(heard, "%d:%s ", seat, event.notice.text);
    arena_free(&arena);
}

/* `expected` lists the deliveries as "SEAT:TEXT ". */
static void assert_releases(Gate *gate, const char *expected)
{
    TextBuffer heard = {0};
    gate_release(gate, note_delivery, &heard);
    assert_string_equal(text_of(&heard), expected);
    ARRAY_FREE(heard);
}

TEST(events_pass_straight_through_when_nothing_is_pending)
{
    Gate gate = {0};
    assert_releases(&gate, "");
    hold(&gate, 0x8001, "both");
    hold(&gate, 0, "nobody");
    hold(&gate, 0x4, "one");
    assert_releases(&gate, "0:both 15:both 2:one ");
    assert_releases(&gate, "");
    gate_free(&gate);
}

TEST(an_event_waits_for_earlier_writes_but_not_for_later_ones)
{
    Gate gate = {0};
    hold(&gate, 1, "free");
    gate_begin_write(&gate);
    hold(&gate, 1, "coin");
    hold(&gate, 1, "sound");
    gate_begin_write(&gate);
    gate_begin_write(&gate);
    hold(&gate, 1, "key");

    assert_releases(&gate, "0:free ");
    gate_end_write(&gate);
    assert_releases(&gate, "0:coin 0:sound ");
    gate_end_write(&gate);
    assert_releases(&gate, "");
    gate_end_write(&gate);
    assert_releases(&gate, "0:key ");
    gate_free(&gate);
}

TEST(the_next_player_in_a_seat_hears_nothing_meant_for_the_last)
{
    Gate gate = {0};
    gate_begin_write(&gate);
    hold(&gate, 0x2, "secret");
    hold(&gate, 0x3, "party");
    gate_vacate(&gate, 1);
    hold(&gate, 0x2, "welcome");
    gate_end_write(&gate);
    assert_releases(&gate, "0:party 1:welcome ");
    gate_free(&gate);
}

TEST(pending_writes_fill_the_gate)
{
    Gate gate = {0};
    for (int i = 0; i < MAX_PENDING_WRITES; i++) {
        assert_false(gate_is_full(&gate));
        gate_begin_write(&gate);
    }
    assert_true(gate_is_full(&gate));
    gate_end_write(&gate);
    assert_false(gate_is_full(&gate));
}

static void count_delivery(void *count, int seat, EventType type, Slice bytes)
{
    (void)seat, (void)type, (void)bytes;
    ++*(size_t *)count;
}

TEST(held_bytes_fill_the_gate_and_nothing_is_forgotten)
{
    char text[4096] = {0};
    memset(text, 'x', sizeof text - 1);
    Gate gate = {0};
    gate_begin_write(&gate);
    size_t held = 0;
    for (; !gate_is_full(&gate); held++) {
        assert_true(held <= MAX_HELD_BYTES / sizeof text);
        hold(&gate, 1, text);
    }
    gate_end_write(&gate);
    size_t delivered = 0;
    gate_release(&gate, count_delivery, &delivered);
    assert_int_equal(delivered, held);
    assert_false(gate_is_full(&gate));
    gate_free(&gate);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_pass_straight_through_when_nothing_is_pending),
        cmocka_unit_test(an_event_waits_for_earlier_writes_but_not_for_later_ones),
        cmocka_unit_test(the_next_player_in_a_seat_hears_nothing_meant_for_the_last),
        cmocka_unit_test(pending_writes_fill_the_gate),
        cmocka_unit_test(held_bytes_fill_the_gate_and_nothing_is_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
