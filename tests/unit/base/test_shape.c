#include "tests/test.h"

#include "base/shape.h"
#include "base/vec.h"

typedef struct Basket {
    enum { BASKET_UNKNOWN, BASKET_FULL } type;
    const char *owner;
    LIST(const char *) fruit;
    Vec3 place;
    int32_t dents;
} Basket;

static const ShapeCase BASKET_CASES[] = {
    {"unknown", NULL},
    {"full", FIELDS(FIELD(Basket, fruit, "fruit", FIELD_TEXT, .list = true))},
};

static const Shape BASKET_SHAPE = {
    .size = sizeof(Basket),
    .fields =
        FIELDS(FIELD(Basket, owner, "owner", FIELD_TEXT), FIELD(Basket, place, "place", FIELD_VEC),
               FIELD(Basket, dents, "dents", FIELD_INT, .optional = true)),
    .cases = BASKET_CASES,
    .case_count = COUNT_OF(BASKET_CASES),
};

TEST(a_copy_is_equal_and_borrows_nothing)
{
    char fig[] = "fig";
    const char *fruit[] = {fig, "plum"};
    Basket basket = {BASKET_FULL, "Vi", {fruit, 2}, {1, 2, 3}, 0};
    Arena arena = {0};
    const Basket *copy = shape_copy(&BASKET_SHAPE, &basket, 1, &arena);
    assert_true(shape_equal(&BASKET_SHAPE, &basket, copy));
    fig[0] = 'p';
    assert_false(shape_equal(&BASKET_SHAPE, &basket, copy));
    assert_string_equal(copy->fruit.items[0], "fig");
    arena_free(&arena);
}

TEST(any_difference_makes_values_unequal)
{
    const char *fruit[] = {"fig"};
    const Basket baskets[] = {
        {.type = BASKET_UNKNOWN},
        {.type = BASKET_FULL},
        {.type = BASKET_FULL, .owner = ""},
        {.type = BASKET_FULL, .fruit = {fruit, 1}},
        {.type = BASKET_FULL, .place.z = 1},
        {.type = BASKET_FULL, .dents = 1},
    };
    for (size_t a = 0; a < COUNT_OF(baskets); a++)
        for (size_t b = 0; b < COUNT_OF(baskets); b++)
            assert_int_equal(shape_equal(&BASKET_SHAPE, &baskets[a], &baskets[b]), a == b);
}

TEST(json_gives_units_and_leaves_out_what_is_absent)
{
    const char *fruit[] = {"\"fig\"", "plum"};
    Basket basket = {BASKET_FULL, NULL, {fruit, 2}, {10 * UNIT, -UNIT / 2, 1}, 0};
    TextBuffer json = {0};
    shape_append_json(&json, &BASKET_SHAPE, &basket);
    assert_string_equal(text_of(&json),
                        "{\"type\": \"full\", \"fruit\": [\"\\\"fig\\\"\", \"plum\"], "
                        "\"place\": [10, -0.5, 0.0003]}");
    ARRAY_FREE(json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_is_equal_and_borrows_nothing),
        cmocka_unit_test(any_difference_makes_values_unequal),
        cmocka_unit_test(json_gives_units_and_leaves_out_what_is_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
