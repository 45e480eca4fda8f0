#include "tests/test.h"
#include "tests/unit/motion/stage.h"

static const Command IDLE = {0};
static const Command EAST = {.x = FULL_STICK};

static Spring *add_jump_to(Stage *stage, Vec3 target, double arc)
{
    Spring *spring = stage_spring(stage, at(0, 0, 0), 1);
    spring->jump_to = true;
    spring->target = target;
    spring->arc = units(arc);
    return spring;
}

TEST(a_straight_spring_relaunches_during_contact_and_reports_once)
{
    Stage stage;
    stage_open(&stage);
    stage_spring(&stage, at(0, 0, 0), 1);
    stage_place(&stage, at(0, 0, 0));
    assert_ptr_equal(stage_hold(&stage, IDLE, 1).spring, &stage.colliders[1]);
    for (int frame = 0; frame < 3; frame++) {
        assert_null(stage_hold(&stage, IDLE, 1).spring);
        assert_int_equal(stage.body.rise, 20 * UNIT_PER_SECOND);
    }
    int32_t last_contact = stage.body.position.y;
    stage_hold(&stage, IDLE, 30);
    assert_int_equal(stage.body.position.y, last_contact + units(5));
    assert_true(stage.body.spring_cooldown);
    assert_null(stage_hold(&stage, IDLE, 29).spring);
    assert_false(stage.body.spring_cooldown);
    assert_non_null(stage_hold(&stage, IDLE, 1).spring);
    stage_close(&stage);
}

TEST(a_spring_without_a_speed_uses_the_jump_speed)
{
    Stage stage;
    stage_open(&stage);
    stage_spring(&stage, at(0, 0, 0), 1)->speed = 0;
    stage_place(&stage, at(0, 0, 0));
    stage_hold(&stage, IDLE, 1);
    assert_int_equal(stage.body.rise, JUMP_SPEED);
    stage_close(&stage);
}

TEST(only_the_action_lock_lets_a_spring_act)
{
    Stage stage;
    stage_open(&stage);
    stage_spring(&stage, at(0, 0, 0), 1);
    for (int32_t lock = LOCK_PAUSE; lock <= LOCK_ACTION; lock <<= 1) {
        stage_place(&stage, at(0, 0, 0));
        stage.body.locks = lock;
        assert_int_equal(stage_hold(&stage, IDLE, 1).spring != NULL, lock == LOCK_ACTION);
    }
    stage_close(&stage);
}

TEST(a_thin_spring_for_falling_bodies_catches_one_as_it_lands)
{
    Stage stage;
    stage_open(&stage);
    stage_spring(&stage, at(0, 0, 0), 0.01)->trigger = SPRING_WHEN_FALLING;
    stage_place(&stage, at(0, 0, 0));
    assert_null(stage_hold(&stage, IDLE, 1).spring);
    assert_null(stage_hold(&stage, (Command){.buttons = BUTTON_JUMP}, 29).spring);
    BodyStep step = stage_hold(&stage, IDLE, 1);
    assert_non_null(step.spring);
    assert_false(step.landed);
    stage_close(&stage);
}

TEST(a_spring_can_be_off_or_act_only_from_above)
{
    Stage stage;
    stage_open(&stage);
    Spring *spring = stage_spring(&stage, at(0, 0, 0), 1);
    spring->from_above = true;
    assert_false(spring_triggers(spring, at(0, 0, 0), true, 0));
    assert_true(spring_triggers(spring, at(0, 0.1, 0), true, 0));
    spring->trigger = SPRING_NEVER;
    assert_false(spring_triggers(spring, at(0, 0.1, 0), false, -1));
    stage_close(&stage);
}

TEST(a_flight_reaches_its_target_at_frame_33_and_is_free_at_55)
{
    Stage stage;
    stage_open(&stage);
    add_jump_to(&stage, at(0, 0, 13), 12);
    stage_solid(&stage, at(-5, 0, 5), at(5, 50, 6));
    stage_place(&stage, at(1, 0, 0));
    assert_non_null(stage_hold(&stage, IDLE, 1).spring);
    assert_vec_equal(stage.body.position, at(0, 0.75, 0));
    stage_hold(&stage, EAST, 13);
    assert_vec_equal(stage.body.position, at(0, 0.36 * 0.75 + 0.48 * 12.375, 0.4 * 13));
    stage_hold(&stage, EAST, 19);
    assert_true(stage.body.position.z < units(13));
    stage_hold(&stage, EAST, 1);
    assert_vec_equal(stage.body.position, at(0, 0, 13));
    assert_false(stage_hold(&stage, EAST, 21).arrived);
    assert_true(stage_hold(&stage, EAST, 1).arrived);
    assert_true(stage.body.grounded);
    assert_int_equal(body_locks(&stage.body), 0);
    stage_close(&stage);
}

TEST(an_arc_that_is_not_positive_is_an_absolute_height)
{
    Stage stage;
    stage_open(&stage);
    stage_place(&stage, at(0, 10, 0));
    body_fly_to(&stage.body, at(10, 10, 0), units(-5), MULTIPLIER_ONE);
    stage_hold(&stage, IDLE, 13);
    assert_vec_equal(stage.body.position, at(4, 0.52 * 10 - 0.48 * 5, 0));
    stage_close(&stage);
}

TEST(any_multiplier_ends_at_rest_on_the_target)
{
    Stage stage;
    stage_open(&stage);
    static const struct {
        int32_t multiplier;
        int frames;
    } cases[] = {{0, 55}, {2000, 23}, {4000, 7}, {6500, 1}, {INT32_MAX, 1}};
    Vec3 corner = {MAX_COORDINATE, MAX_COORDINATE, -MAX_COORDINATE};
    Spring *spring = add_jump_to(&stage, corner, 100000);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        spring->multiplier = cases[i].multiplier;
        stage_place(&stage, at(0, 0, 0));
        assert_true(stage_hold(&stage, IDLE, 1 + cases[i].frames).arrived);
        assert_vec_equal(stage.body.position, corner);
        assert_int_equal(stage.body.rise, 0);
    }
    stage_close(&stage);
}

TEST(overlapping_springs_act_one_at_a_time)
{
    Stage stage;
    stage_open(&stage);
    stage_spring(&stage, at(0, 0, 0), 1);
    add_jump_to(&stage, at(9, 0, 0), 1);
    stage_place(&stage, at(0, 0, 0));
    assert_ptr_equal(stage_hold(&stage, IDLE, 1).spring, &stage.colliders[1]);
    assert_int_equal(stage.body.mode, BODY_STEERED);
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_spring_relaunches_during_contact_and_reports_once),
        cmocka_unit_test(a_spring_without_a_speed_uses_the_jump_speed),
        cmocka_unit_test(only_the_action_lock_lets_a_spring_act),
        cmocka_unit_test(a_thin_spring_for_falling_bodies_catches_one_as_it_lands),
        cmocka_unit_test(a_spring_can_be_off_or_act_only_from_above),
        cmocka_unit_test(a_flight_reaches_its_target_at_frame_33_and_is_free_at_55),
        cmocka_unit_test(an_arc_that_is_not_positive_is_an_absolute_height),
        cmocka_unit_test(any_multiplier_ends_at_rest_on_the_target),
        cmocka_unit_test(overlapping_springs_act_one_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
