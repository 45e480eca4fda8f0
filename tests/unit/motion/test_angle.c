#include <math.h>

#include "protocol/motion/angle.h"
#include "tests/test.h"
#include "tests/unit/motion/stage.h"

TEST(sine_and_cosine_agree_with_libm)
{
    for (int i = -3000; i <= 3000; i++) {
        double turns = i / 997.0;
        assert_true(fabs(turn_sine(turns) - sin(turns * 2 * M_PI)) < 1e-14);
        assert_true(fabs(turn_cosine(turns) - cos(turns * 2 * M_PI)) < 1e-14);
    }
    assert_true(turn_sine(1e300) == 0);
}

TEST(every_stick_direction_gets_the_nearest_facing)
{
    for (int x = -128; x < 128; x++) {
        for (int z = -128; z < 128; z++) {
            long nearest = lround(atan2(x, z) / (2 * M_PI) * FACINGS);
            if (x != 0 || z != 0)
                assert_int_equal(facing_towards(x, z), (nearest + FACINGS) % FACINGS);
        }
    }
    assert_int_equal(facing_towards(INT32_MIN, INT32_MIN), 20);
}

TEST(a_facing_vector_points_along_its_facing)
{
    assert_vec_equal(facing_vector(8, UNIT), at(1, 0, 0));
    for (int32_t facing = 0; facing < FACINGS; facing++) {
        Vec3 v = facing_vector(facing, UNIT);
        assert_int_equal(facing_towards(v.x, v.z), facing);
        assert_in_range(vec_length(v), UNIT - 1, UNIT + 1);
    }
}

TEST(vectors_scale_to_a_length)
{
    assert_vec_equal(vec_with_length(at(3, 0, -4), 10 * UNIT), at(6, 0, -8));
    assert_vec_equal(vec_with_length(at(0, 0, 0), UNIT), at(0, 0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_agree_with_libm),
        cmocka_unit_test(every_stick_direction_gets_the_nearest_facing),
        cmocka_unit_test(a_facing_vector_points_along_its_facing),
        cmocka_unit_test(vectors_scale_to_a_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
