#include "base/random.h"
#include "protocol/wire/lean.h"
#include "server/net/pacer.h"
#include "tests/test.h"

/* Each command carries its own number in `x`, so that a test can see which ones ran. */
static void offer(Pacer *pacer, int32_t first, size_t count)
{
    InputPacket input = {.first = first, .count = count};
    for (size_t i = 0; i < count; i++)
        input.commands[i].x = (int8_t)((first + (int64_t)i) % 100);
    pacer_offer(pacer, &input);
}

static size_t run_ticks(Pacer *pacer, int ticks)
{
    Command commands[MAX_COMMANDS_PER_TICK];
    size_t total = 0;
    for (int i = 0; i < ticks; i++)
        total += pacer_take(pacer, commands);
    return total;
}

static void expect_one(Pacer *pacer, int32_t number)
{
    Command commands[MAX_COMMANDS_PER_TICK];
    assert_int_equal(pacer_take(pacer, commands), 1);
    assert_int_equal(commands[0].x, number % 100);
    assert_int_equal(pacer->finished, number);
}

TEST(pairs_play_out_one_a_tick_even_with_credit_saved)
{
    Pacer pacer = {0};
    assert_int_equal(run_ticks(&pacer, 10), 0);
    for (int32_t number = 1; number < 600; number += 2) {
        offer(&pacer, number, 2);
        expect_one(&pacer, number);
        expect_one(&pacer, number + 1);
    }
}

TEST(resends_are_ignored_and_gaps_skipped)
{
    Pacer pacer = {0};
    offer(&pacer, 1, 2);
    offer(&pacer, 1, 3);
    expect_one(&pacer, 1);
    offer(&pacer, 1, 3);
    offer(&pacer, 50, 1);
    offer(&pacer, 10, 5);
    expect_one(&pacer, 2);
    expect_one(&pacer, 3);
    expect_one(&pacer, 50);
    assert_int_equal(run_ticks(&pacer, 1), 0);
}

TEST(numbers_out_of_range_are_ignored)
{
    Pacer pacer = {0};
    offer(&pacer, -3, 5);
    expect_one(&pacer, 1);
    offer(&pacer, INT32_MAX, 5);
    expect_one(&pacer, INT32_MAX);
    assert_int_equal(run_ticks(&pacer, 1), 0);
}

TEST(late_commands_are_caught_up_without_loss)
{
    Pacer pacer = {0};
    assert_int_equal(run_ticks(&pacer, 10), 0);
    offer(&pacer, 1, 12);
    assert_int_equal(run_ticks(&pacer, 1), MAX_COMMANDS_PER_TICK);
    assert_int_equal(run_ticks(&pacer, 5), 12 - MAX_COMMANDS_PER_TICK);
    assert_int_equal(pacer.finished, 12);
}

TEST(a_silent_player_idles_and_cannot_spend_that_time_again)
{
    Pacer pacer = {0};
    assert_int_equal(run_ticks(&pacer, PACER_MAX_CREDIT - 1), 0);
    for (int i = 0; i < 100; i++)
        expect_one(&pacer, 0);
    offer(&pacer, 1, 60);
    for (int32_t number = 61 - PACER_KEPT; number <= 60; number++)
        expect_one(&pacer, number);
    assert_int_equal(run_ticks(&pacer, PACER_MAX_CREDIT - 1), 0);
}

static uint8_t next_buttons(Pacer *pacer)
{
    Command commands[MAX_COMMANDS_PER_TICK];
    assert_int_equal(pacer_take(pacer, commands), 1);
    return commands[0].buttons;
}

TEST(a_press_in_a_skipped_command_acts_once_and_a_held_button_does_not)
{
    Pacer pacer = {0};
    InputPacket input = {.first = 1, .count = 1, .commands = {{.buttons = BUTTON_JUMP}}};
    pacer_offer(&pacer, &input);
    assert_int_equal(next_buttons(&pacer), BUTTON_JUMP);
    run_ticks(&pacer, 2 * PACER_MAX_CREDIT);

    input.count = 16;
    input.commands[1].buttons = BUTTON_JUMP | BUTTON_INTERACT;
    pacer_offer(&pacer, &input);
    assert_int_equal(next_buttons(&pacer), BUTTON_INTERACT);
    assert_int_equal(next_buttons(&pacer), 0);
}

TEST(a_button_that_is_let_go_in_a_skipped_command_acts_when_pressed_again)
{
    /* Command 1 runs, 2 to 4 are skipped, and the second press is in the last of those or after. */
    for (int32_t again = 4; again <= 5; again++) {
        Pacer pacer = {0};
        for (int32_t number = 1; number <= PACER_QUEUE + 4; number++) {
            InputPacket input = {.first = number, .count = 1};
            input.commands[0].buttons = number == 1 || number == again ? BUTTON_JUMP : 0;
            pacer_offer(&pacer, &input);
            if (number == 1)
                assert_int_equal(next_buttons(&pacer), BUTTON_JUMP);
        }
        assert_int_equal(next_buttons(&pacer), 0);
        assert_int_equal(pacer.finished, 5);
        assert_int_equal(next_buttons(&pacer), BUTTON_JUMP);
        assert_int_equal(next_buttons(&pacer), 0);
    }
}

TEST(a_long_way_to_the_server_leaves_the_patience_for_late_commands)
{
    Pacer pacer = {0};
    assert_int_equal(run_ticks(&pacer, PACER_MAX_CREDIT - 2), 0);
    offer(&pacer, 1, 2);
    assert_int_equal(run_ticks(&pacer, 12), 2);
}

TEST(the_queue_is_bounded)
{
    Pacer pacer = {0};
    offer(&pacer, 1, PACER_QUEUE);
    offer(&pacer, PACER_QUEUE + 1, 10);
    expect_one(&pacer, 11);
}

TEST(a_standing_backlog_does_not_become_lasting_lag)
{
    Pacer pacer = {0};
    offer(&pacer, 1, 40);
    for (int tick = 0; tick < PACER_PATIENCE_TICKS + 2; tick += 2) {
        offer(&pacer, pacer.newest + 1, 2);
        assert_int_equal(run_ticks(&pacer, 2), 2);
    }
    assert_in_range(pacer.newest - pacer.finished, 0, PACER_KEPT);
}

TEST(no_way_of_sending_runs_more_commands_than_ticks)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        Random random = {seed};
        Pacer pacer = {0};
        size_t run = 0;
        for (size_t tick = 1; tick <= 2000; tick++) {
            if (random_below(&random, (uint32_t)seed + 1) == 0)
                offer(&pacer, pacer.newest + 1, random_below(&random, MAX_INPUT_COMMANDS + 1));
            run += run_ticks(&pacer, 1);
            assert_in_range(tick - run, 0, tick);
        }
    }
}

static void rest(Pacer *pacer)
{
    Command commands[MAX_COMMANDS_PER_TICK];
    pacer->may_rest = true;
    pacer_offer(pacer, &(InputPacket){.first = pacer->newest + 1,
                                      .count = 1,
                                      .commands = {{.buttons = BUTTON_REST}}});
    assert_int_equal(pacer_take(pacer, commands), 1);
    assert_int_equal(commands[0].buttons, 0);
}

TEST(a_rest_runs_a_command_every_tick_and_ends_in_the_tick_that_hears_of_it)
{
    for (int ticks = 0; ticks < 2 * PACER_FULL_REST; ticks++) {
        Pacer pacer = {0};
        rest(&pacer);
        assert_int_equal(run_ticks(&pacer, ticks), ticks);
        offer(&pacer, 2, 1);
        expect_one(&pacer, 2);
        assert_int_equal(run_ticks(&pacer, 5), 0); /* a late command is waited for again */
    }
}

TEST(commands_that_end_a_rest_late_are_caught_up_but_short_rests_earn_nothing)
{
    Pacer pacer = {0};
    rest(&pacer);
    run_ticks(&pacer, PACER_FULL_REST);
    offer(&pacer, 2, 11);
    assert_int_equal(run_ticks(&pacer, 5), 11);
    rest(&pacer);
    run_ticks(&pacer, PACER_FULL_REST - 1);
    offer(&pacer, 14, 11);
    assert_int_equal(run_ticks(&pacer, 5), 5);
}

TEST(the_rest_button_means_nothing_from_a_client_that_is_not_lean)
{
    Pacer pacer = {0};
    pacer_offer(&pacer,
                &(InputPacket){.first = 1, .count = 1, .commands = {{.buttons = BUTTON_REST}}});
    assert_int_equal(run_ticks(&pacer, 5), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_play_out_one_a_tick_even_with_credit_saved),
        cmocka_unit_test(resends_are_ignored_and_gaps_skipped),
        cmocka_unit_test(numbers_out_of_range_are_ignored),
        cmocka_unit_test(late_commands_are_caught_up_without_loss),
        cmocka_unit_test(a_silent_player_idles_and_cannot_spend_that_time_again),
        cmocka_unit_test(a_press_in_a_skipped_command_acts_once_and_a_held_button_does_not),
        cmocka_unit_test(a_button_that_is_let_go_in_a_skipped_command_acts_when_pressed_again),
        cmocka_unit_test(a_long_way_to_the_server_leaves_the_patience_for_late_commands),
        cmocka_unit_test(the_queue_is_bounded),
        cmocka_unit_test(a_standing_backlog_does_not_become_lasting_lag),
        cmocka_unit_test(no_way_of_sending_runs_more_commands_than_ticks),
        cmocka_unit_test(a_rest_runs_a_command_every_tick_and_ends_in_the_tick_that_hears_of_it),
        cmocka_unit_test(commands_that_end_a_rest_late_are_caught_up_but_short_rests_earn_nothing),
        cmocka_unit_test(the_rest_button_means_nothing_from_a_client_that_is_not_lean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
