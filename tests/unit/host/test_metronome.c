#include "tests/test.h"

#include "base/random.h"
#include "server/host/metronome.h"

static const uint64_t MILLISECOND = 1000000;
static const uint64_t SECOND = 1000000000;
static const uint64_t START = 123456789012345;

TEST(a_minute_has_3600_ticks_however_late_the_timer_is)
{
    for (uint32_t jitter_ms = 0; jitter_ms <= 80; jitter_ms += 5) {
        Random random = {jitter_ms};
        Metronome metronome = metronome_start(START);
        uint64_t end = START + 60 * SECOND;
        unsigned ticks = 0;
        for (uint64_t now = START; now < end;) {
            now += metronome_wait_ms(&metronome, now) * MILLISECOND;
            now += random_below(&random, jitter_ms * (uint32_t)MILLISECOND);
            DueTicks due = metronome_take(&metronome, now < end ? now : end);
            assert_int_equal(due.skipped, 0);
            ticks += due.run;
        }
        assert_int_equal(ticks, 3600);
    }
}

TEST(each_wait_ends_with_exactly_one_tick_due)
{
    Metronome metronome = metronome_start(START);
    uint64_t now = START;
    for (int i = 0; i < 1000; i++) {
        uint64_t wait = metronome_wait_ms(&metronome, now);
        assert_in_range(wait, 16, 17);
        assert_int_equal(metronome_take(&metronome, now + (wait - 1) * MILLISECOND).run, 0);
        now += wait * MILLISECOND;
        assert_int_equal(metronome_take(&metronome, now).run, 1);
    }
}

TEST(a_stall_is_caught_up_within_the_bound_and_the_beat_is_kept)
{
    Metronome metronome = metronome_start(START);
    uint64_t now = START + 10 * SECOND + 5 * MILLISECOND;
    DueTicks due = metronome_take(&metronome, now);
    assert_int_equal(due.run, MAX_CATCH_UP);
    assert_int_equal(due.skipped, 600 - MAX_CATCH_UP);
    assert_int_equal(metronome_take(&metronome, now).run, 0);
    assert_int_equal(metronome_wait_ms(&metronome, now), 12);
}

TEST(an_overdue_tick_still_leaves_time_for_io)
{
    Metronome metronome = metronome_start(START);
    assert_int_equal(metronome_wait_ms(&metronome, START + SECOND), 1);
}

TEST(decades_of_running_neither_drift_nor_overflow)
{
    Metronome metronome = metronome_start(START);
    for (uint64_t day = 1; day <= 20000; day++) {
        DueTicks due = metronome_take(&metronome, START + day * 86400 * SECOND);
        assert_int_equal(due.run + due.skipped, 86400 * 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_minute_has_3600_ticks_however_late_the_timer_is),
        cmocka_unit_test(each_wait_ends_with_exactly_one_tick_due),
        cmocka_unit_test(a_stall_is_caught_up_within_the_bound_and_the_beat_is_kept),
        cmocka_unit_test(an_overdue_tick_still_leaves_time_for_io),
        cmocka_unit_test(decades_of_running_neither_drift_nor_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
