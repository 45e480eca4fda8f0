#include "tests/test.h"

#include "client-sample/play/scene/depth.h"

static const SbVec EYE = {0, 27, -44};
static const Bounds LAWN = {{-20, -2, -20}, {20, 0, 20}};

static Bounds bug_at(float x, float y, float z)
{
    return bounds_standing((SbVec){x, y, z}, (SbVec){1, 2, 0.1f});
}

static void assert_behind(Bounds hidden, Bounds hiding)
{
    assert_true(depth_is_behind(hidden, hiding, EYE));
    assert_false(depth_is_behind(hiding, hidden, EYE));
}

static void ground_is_behind_whoever_stands_beyond_its_centre(void **state)
{
    (void)state;
    assert_behind(LAWN, bug_at(0, 0, 19));
}

static void a_wall_hides_only_what_is_north_of_it(void **state)
{
    (void)state;
    Bounds wall = {{-5, 0, 0}, {5, 3, 1}};
    assert_behind(bug_at(0, 0, 2), wall);
    assert_behind(wall, bug_at(0, 0, -1));
}

static void a_long_hedge_is_behind_whoever_walks_on_the_eyes_side(void **state)
{
    (void)state;
    Bounds hedge = {{10, 0, -20}, {11, 2, 20}};
    assert_behind(hedge, bug_at(9, 0, 15));
    assert_behind(bug_at(12, 0, -15), hedge);
}

static void feet_sunk_in_a_path_stay_on_top_of_it(void **state)
{
    (void)state;
    assert_behind((Bounds){{-1, 0, -9}, {1, 0.02f, 9}}, bug_at(0, 0, 8));
}

static void a_roof_blocks_the_view_but_the_ground_does_not(void **state)
{
    (void)state;
    Camera camera = {.width = 960, .height = 540};
    assert_true(camera_is_blocked(&camera, (Bounds){{-3, 3, -5}, {3, 4, 0}}, (SbVec){0, 1, 1}));
    assert_false(camera_is_blocked(&camera, LAWN, (SbVec){0, 1, 1}));
}

static void a_vast_floor_is_cropped_and_a_distant_box_is_dropped(void **state)
{
    (void)state;
    Camera camera = {.width = 960, .height = 540};
    Bounds vast = {{-1e5f, -1, -1e5f}, {1e5f, 0, 1e5f}}, distant = bug_at(40, 0, 0);
    assert_true(camera_crop(&camera, &vast));
    assert_true(vast.max.x - vast.min.x < 100 && vast.max.z - vast.min.z < 100);
    assert_false(camera_crop(&camera, &distant));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_is_behind_whoever_stands_beyond_its_centre),
        cmocka_unit_test(a_wall_hides_only_what_is_north_of_it),
        cmocka_unit_test(a_long_hedge_is_behind_whoever_walks_on_the_eyes_side),
        cmocka_unit_test(feet_sunk_in_a_path_stay_on_top_of_it),
        cmocka_unit_test(a_roof_blocks_the_view_but_the_ground_does_not),
        cmocka_unit_test(a_vast_floor_is_cropped_and_a_distant_box_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
