#include <math.h>

#include "tests/test.h"
#include "tests/unit/client/mock_server.h"

/* Compares the jump button of the commands after the first with a picture such as "#.#". */
static void assert_jump_button(const Mock *mock, const char *picture)
{
    for (size_t i = 0; picture[i]; i++) {
        assert_true(i + 1 < mock->commands.count);
        assert_int_equal(mock->commands.items[i + 1].buttons, picture[i] == '#' ? BUTTON_JUMP : 0);
    }
}

TEST(commands_are_resent_until_acknowledged)
{
    Mock mock;
    mock_start(&mock);
    mock_frames(&mock, 9);
    assert_int_equal(mock.commands.count, 10);
    assert_int_equal(mock.repeats, 2 + 4 + 6 + 8);

    mock.view.self.command = 10;
    mock_snapshot(&mock);
    mock_frames(&mock, 2);
    assert_int_equal(mock.commands.count, 12);
    assert_int_equal(mock.repeats, 20);
    assert_int_equal(mock.acknowledged, mock.view.frame);
    mock_stop(&mock);
}

TEST(a_silent_server_leaves_no_gap_in_the_commands)
{
    Mock mock;
    mock_start(&mock);
    mock_frames(&mock, 10 * FRAMES_PER_SECOND);
    assert_int_equal(mock.commands.count, MAX_INPUT_COMMANDS);
    mock.view.self.command = MAX_INPUT_COMMANDS;
    mock_snapshot(&mock);
    mock_frames(&mock, 3);
    assert_int_equal(mock.commands.count, MAX_INPUT_COMMANDS + 3);
    mock_stop(&mock);
}

TEST(presses_between_frames_are_not_lost)
{
    Mock mock;
    mock_start(&mock);
    for (int i = 0; i < 2; i++) {
        sb_set_input(mock.client, 0, 0, SB_BUTTON_JUMP);
        sb_set_input(mock.client, 0, 0, 0);
        mock_frames(&mock, 1);
    }
    mock_frames(&mock, 1);
    sb_press(mock.client, SB_BUTTON_JUMP, 3);
    mock_frames(&mock, 6);
    assert_jump_button(&mock, "#.#.###.");
    mock_stop(&mock);
}

/* Plays a walk against a server that is `lag` frames behind. Returns the greatest x reached. */
static int32_t walk(Mock *mock, float x, float z, size_t lag)
{
    Terrain terrain = terrain_build(MOCK_COLLIDERS, COUNT_OF(MOCK_COLLIDERS), &mock->arena);
    SelfState *self = &mock->view.self;
    int32_t farthest = 0;
    sb_walk_to(mock->client, x, z);
    for (int turn = 0; turn < 200 && sb_walk_state(mock->client) == SB_WALK_UNDER_WAY; turn++) {
        mock_frames(mock, FRAMES_PER_SNAPSHOT);
        while ((size_t)self->command + lag < mock->commands.count) {
            body_step(&self->body, mock->commands.items[self->command++],
                      &(Space){.terrain = &terrain});
            farthest = self->body.position.x > farthest ? self->body.position.x : farthest;
        }
        mock_snapshot(mock);
    }
    return farthest;
}

TEST(a_walk_arrives_without_overshoot_at_any_latency)
{
    for (size_t lag = 0; lag <= 56; lag += 8) {
        Mock mock;
        mock_start(&mock);
        assert_true(walk(&mock, 4, -3, lag) <= 4 * UNIT);
        assert_int_equal(sb_walk_state(mock.client), SB_WALK_ARRIVED);
        SbVec at = sb_self(mock.client)->server_position;
        assert_true(hypotf(at.x - 4, at.z + 3) <= 0.02F);
        mock_stop(&mock);
    }
}

TEST(a_spring_ends_a_walk_at_the_same_place_at_any_latency)
{
    int32_t places[2];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Mock mock;
        mock_start(&mock);
        places[i] = walk(&mock, 20, 0, 40 * i);
        assert_int_equal(sb_walk_state(mock.client), SB_WALK_SPRING);
        mock_stop(&mock);
    }
    assert_in_range(places[0], 9 * UNIT, 10 * UNIT);
    assert_int_equal(places[0], places[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_are_resent_until_acknowledged),
        cmocka_unit_test(a_silent_server_leaves_no_gap_in_the_commands),
        cmocka_unit_test(presses_between_frames_are_not_lost),
        cmocka_unit_test(a_walk_arrives_without_overshoot_at_any_latency),
        cmocka_unit_test(a_spring_ends_a_walk_at_the_same_place_at_any_latency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
