/* A player who stands still goes quiet, and is none the slower for it. */
#include "protocol/wire/lean.h"
#include "tests/test.h"
#include "tests/unit/client/mock_server.h"

enum { PARTNER = 2 };

/* Acknowledges every command, after as many snapshots as were withheld. */
static void lean_snapshot(Mock *mock, int withheld)
{
    Bytes bytes = {0};
    mock->view.frame += (int64_t)(withheld + 1) * FRAMES_PER_SNAPSHOT;
    mock->view.self.command = (int32_t)mock->commands.count;
    lean_encode(&bytes, &mock->view, (Bases){0}, withheld, NULL);
    mock_send(mock, CHANNEL_LATEST, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
}

/* Returns how many commands came. */
static size_t play(Mock *mock, int frames)
{
    size_t before = mock->commands.count;
    for (; frames > 0; frames -= FRAMES_PER_SNAPSHOT) {
        mock_frames(mock, FRAMES_PER_SNAPSHOT);
        lean_snapshot(mock, 0);
    }
    return mock->commands.count - before;
}

static Command last_command(const Mock *mock)
{
    return mock->commands.items[mock->commands.count - 1];
}

static void start_resting(Mock *mock)
{
    mock_start(mock);
    play(mock, 75);
    assert_int_equal(last_command(mock).buttons, BUTTON_REST);
}

TEST(a_resting_player_only_acknowledges_and_their_first_step_goes_in_its_own_frame)
{
    for (int more = 0; more < 2; more++) {
        Mock mock;
        start_resting(&mock);
        int64_t bytes = mock.bytes_received;
        assert_int_equal(play(&mock, 120), 0);
        assert_in_range(mock.bytes_received - bytes, 1, 4 * 7); /* four inputs */
        assert_in_range(mock.view.frame - mock.acknowledged, 0, 33);
        mock_frames(&mock, more);
        sb_set_input(mock.client, 1, 0, 0);
        mock_frames(&mock, 1);
        assert_int_equal(last_command(&mock).x, FULL_STICK);
        mock_stop(&mock);
    }
}

TEST(being_moved_ends_a_rest_and_platforms_allow_none)
{
    Mock mock;
    start_resting(&mock);
    mock.view.self.body.position.x += UNIT;
    assert_in_range(play(&mock, 9), 5, 6);
    for (int i = 0; i < 40; i++) {
        mock.view.self.body.time += FRAMES_PER_SNAPSHOT;
        assert_true(play(&mock, FRAMES_PER_SNAPSHOT) > 0);
    }
    mock_stop(&mock);
}

TEST(nobody_rests_against_their_wish_or_on_a_server_that_is_not_lean)
{
    Mock mock;
    start_resting(&mock);
    sb_set_resting(mock.client, false);
    assert_in_range(play(&mock, 90), 89, 90);
    sb_set_resting(mock.client, true);
    for (int i = 0; i < 15; i++) {
        mock.view.self.command = (int32_t)mock.commands.count;
        mock_snapshot(&mock);
        mock_frames(&mock, 6);
        assert_int_equal(last_command(&mock).buttons, 0);
    }
    mock_stop(&mock);
}

TEST(withheld_snapshots_are_no_loss_and_a_partner_sets_off_on_time)
{
    Mock mock;
    mock_start(&mock);
    mock_event(&mock, (Event){EVENT_ENTITIES, mock.view.frame,
                              .entities = {&(EntityInfo){PARTNER, .kind = ENTITY_PLAYER}, 1}});
    EntityRow row = {.id = PARTNER};
    mock.view.rows = &row;
    mock.view.row_count = 1;
    play(&mock, 90);
    mock_frames(&mock, 4 * FRAMES_PER_SNAPSHOT);
    row.x = UNIT / ROW_GRAIN;
    lean_snapshot(&mock, 3);
    mock_frames(&mock, 3); /* others are shown 7 frames late */
    assert_float_equal(sb_find_entity(mock.client, PARTNER)->position.x, 0, 0.001);
    lean_snapshot(&mock, 0);
    mock_frames(&mock, 5);
    assert_float_equal(sb_find_entity(mock.client, PARTNER)->position.x, 1, 0.001);
    assert_float_equal(sb_stats(mock.client)->loss, 0, 0.0001);
    mock_stop(&mock);
}

TEST(a_walker_coasts_through_a_gap_but_not_through_a_silence)
{
    Mock mock;
    start_resting(&mock);
    mock_event(&mock, (Event){EVENT_ENTITIES, mock.view.frame,
                              .entities = {&(EntityInfo){PARTNER, .kind = ENTITY_PLAYER}, 1}});
    EntityRow row = {PARTNER, .x = UNIT / 4 / ROW_GRAIN};
    mock.view.rows = &row;
    mock.view.row_count = 1;
    play(&mock, FRAMES_PER_SNAPSHOT);
    mock_frames(&mock, 30);
    assert_float_equal(sb_find_entity(mock.client, PARTNER)->position.x, 1.25, 0.001);
    mock_frames(&mock, 60);
    assert_float_equal(sb_find_entity(mock.client, PARTNER)->position.x, 0.25, 0.001);
    mock_stop(&mock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_resting_player_only_acknowledges_and_their_first_step_goes_in_its_own_frame),
        cmocka_unit_test(being_moved_ends_a_rest_and_platforms_allow_none),
        cmocka_unit_test(nobody_rests_against_their_wish_or_on_a_server_that_is_not_lean),
        cmocka_unit_test(withheld_snapshots_are_no_loss_and_a_partner_sets_off_on_time),
        cmocka_unit_test(a_walker_coasts_through_a_gap_but_not_through_a_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
