#include "tests/test.h"
#include "tests/unit/motion/stage.h"

static const Command IDLE = {0};
static const Command EAST = {.x = FULL_STICK};
static const Command JUMP = {.buttons = BUTTON_JUMP};

TEST(a_jump_peaks_at_one_and_a_quarter_and_lasts_thirty_frames)
{
    Stage stage;
    stage_open(&stage);
    stage_place(&stage, at(0, 0, 0));
    assert_true(stage_hold(&stage, JUMP, 1).jumped);
    stage_hold(&stage, JUMP, 14);
    assert_int_equal(stage.body.position.y, units(1.25));
    assert_false(stage_hold(&stage, JUMP, 14).landed);
    assert_true(stage_hold(&stage, JUMP, 1).landed);
    assert_int_equal(stage.body.position.y, 0);
    assert_false(stage_hold(&stage, JUMP, 1).jumped);
    stage_close(&stage);
}

TEST(a_steady_stick_is_faster_than_a_changing_one_or_a_jump)
{
    Stage stage;
    stage_open(&stage);
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, EAST, 1);
    assert_int_equal(stage.body.position.x, units(6.5 / 60));
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, EAST, 60);
    assert_vec_equal(stage.body.position, at(7.8, 0, 0));
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, (Command){FULL_STICK, 0, BUTTON_JUMP}, 30);
    assert_vec_equal(stage.body.position, at(3.25, 0, 0));
    stage_close(&stage);
}

TEST(a_long_stick_is_shortened_and_sets_the_facing)
{
    Stage stage;
    stage_open(&stage);
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, (Command){-128, -128, 0}, 1);
    assert_vec_equal(stage.body.position, ((Vec3){-276, 0, -276}));
    stage_hold(&stage, IDLE, 1);
    assert_int_equal(stage.body.facing, 20);
    stage_close(&stage);
}

TEST(a_jump_is_accepted_under_three_frames_off_a_ledge)
{
    Stage stage;
    stage_open(&stage);
    for (int frames_off = 1; frames_off <= 4; frames_off++) {
        stage_place(&stage, at(100.45, 0, 0));
        stage_hold(&stage, EAST, frames_off);
        assert_int_equal(stage_hold(&stage, JUMP, 1).jumped, frames_off < 3);
    }
    stage_close(&stage);
}

TEST(a_ceiling_ends_a_jump_and_the_cooldown_bars_only_the_grace)
{
    Stage stage;
    stage_open(&stage);
    stage_solid(&stage, at(90, 2.25, -5), at(110, 3, 5));
    stage_place(&stage, at(100.45, 0, 0));
    for (int jump = 0; jump < 2; jump++) {
        assert_true(stage_hold(&stage, JUMP, 1).jumped);
        stage_hold(&stage, IDLE, 1);
        assert_int_equal(stage.body.position.y, units(0.25));
        assert_true(stage_hold(&stage, IDLE, 7).landed);
    }
    stage_hold(&stage, EAST, 1);
    assert_false(stage_hold(&stage, JUMP, 1).jumped);
    stage_close(&stage);
}

TEST(a_fall_is_capped_at_twenty_units_a_second)
{
    Stage stage;
    stage_open(&stage);
    stage_place(&stage, at(0, 50, 0));
    assert_false(stage_hold(&stage, JUMP, 1).jumped);
    stage_hold(&stage, IDLE, 29 + 60);
    assert_int_equal(stage.body.position.y, units(50 - 5 - 20));
    stage_close(&stage);
}

TEST(a_body_slides_along_a_wall)
{
    Stage stage;
    stage_open(&stage);
    stage_solid(&stage, at(1, 0, -50), at(2, 5, 50));
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, (Command){FULL_STICK, FULL_STICK, 0}, 61);
    assert_vec_equal(stage.body.position, ((Vec3){units(0.5), 0, 276 + 60 * 331}));
    stage_close(&stage);
}

TEST(half_a_unit_is_a_step_and_any_more_is_a_wall)
{
    Stage stage;
    stage_open(&stage);
    stage_solid(&stage, at(1, 0, -5), at(9, 0.5, 5));
    stage_solid(&stage, at(4, 0, -5), at(9, 1.001, 5));
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, EAST, 60);
    assert_vec_equal(stage.body.position, at(3.5, 0.5, 0));
    assert_true(stage.body.grounded);
    stage_close(&stage);
}

TEST(a_step_needs_headroom)
{
    Stage stage;
    stage_open(&stage);
    stage_solid(&stage, at(1, 0, -5), at(9, 0.5, 5));
    stage_solid(&stage, at(-5, 2.4, -5), at(9, 3, 5));
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, EAST, 60);
    assert_vec_equal(stage.body.position, at(0.5, 0, 0));
    stage_close(&stage);
}

TEST(a_jump_does_not_add_a_step_to_its_height)
{
    Stage stage;
    stage_open(&stage);
    stage_solid(&stage, at(0.5, 0, -5), at(9, 1.3, 5));
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, (Command){FULL_STICK, 0, BUTTON_JUMP}, 30);
    assert_vec_equal(stage.body.position, at(0, 0, 0));
    stage_close(&stage);
}

TEST(locks_stop_walking_and_jumping_but_not_falling)
{
    Stage stage;
    stage_open(&stage);
    for (int32_t lock = LOCK_PAUSE; lock <= LOCK_ACTION; lock <<= 1) {
        stage_place(&stage, at(0, 1, 0));
        stage.body.locks = lock;
        stage_hold(&stage, EAST, 30);
        assert_int_equal(stage_hold(&stage, JUMP, 1).pressed, BUTTON_JUMP);
        assert_vec_equal(stage.body.position, at(0, 0, 0));
    }
    stage_close(&stage);
}

TEST(a_guided_walk_ignores_the_stick_and_ends_on_its_mark)
{
    Stage stage;
    stage_open(&stage);
    stage_place(&stage, at(0, 1, 0));
    body_walk_to(&stage.body, at(0, 7, -6.5));
    assert_int_equal(body_locks(&stage.body), LOCK_MINIPAUSE);
    assert_false(stage_hold(&stage, EAST, 59).arrived);
    assert_true(stage_hold(&stage, EAST, 1).arrived);
    assert_vec_equal(stage.body.position, at(0, 0, -6.5));
    assert_int_equal(body_locks(&stage.body), 0);
    stage_close(&stage);
}

TEST(a_blocked_guided_walk_gives_up_and_places_the_body)
{
    Stage stage;
    stage_open(&stage);
    stage_solid(&stage, at(1, 0, -50), at(2, 5, 50));
    stage_place(&stage, at(0, 0, 0));
    body_walk_to(&stage.body, at(6.5, 0, 0));
    stage_hold(&stage, IDLE, 179);
    assert_vec_equal(stage.body.position, at(0.5, 0, 0));
    assert_true(stage_hold(&stage, IDLE, 1).arrived);
    assert_vec_equal(stage.body.position, at(6.5, 0, 0));
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_peaks_at_one_and_a_quarter_and_lasts_thirty_frames),
        cmocka_unit_test(a_steady_stick_is_faster_than_a_changing_one_or_a_jump),
        cmocka_unit_test(a_long_stick_is_shortened_and_sets_the_facing),
        cmocka_unit_test(a_jump_is_accepted_under_three_frames_off_a_ledge),
        cmocka_unit_test(a_ceiling_ends_a_jump_and_the_cooldown_bars_only_the_grace),
        cmocka_unit_test(a_fall_is_capped_at_twenty_units_a_second),
        cmocka_unit_test(a_body_slides_along_a_wall),
        cmocka_unit_test(half_a_unit_is_a_step_and_any_more_is_a_wall),
        cmocka_unit_test(a_step_needs_headroom),
        cmocka_unit_test(a_jump_does_not_add_a_step_to_its_height),
        cmocka_unit_test(locks_stop_walking_and_jumping_but_not_falling),
        cmocka_unit_test(a_guided_walk_ignores_the_stick_and_ends_on_its_mark),
        cmocka_unit_test(a_blocked_guided_walk_gives_up_and_places_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
