#include "tests/test.h"

#include "base/arena.h"
#include "base/memory.h"
#include "base/name_table.h"

TEST(an_array_keeps_its_order)
{
    ARRAY(int) numbers = {0};
    for (int i = 0; i < 100; i++)
        ARRAY_PUSH(numbers, i);
    ARRAY_REMOVE(numbers, 0);
    int expected = 1;
    ARRAY_EACH (int, number, numbers)
        assert_int_equal(*number, expected++);
    assert_int_equal(expected, 100);
    ARRAY_FREE(numbers);
}

TEST(an_arena_reuses_its_memory_zeroed)
{
    Arena arena = {0};
    const char *first = arena_text(&arena, "berry");
    arena_reset(&arena);
    const char *second = arena_alloc(&arena, 5, 1);
    assert_ptr_equal(first, second);
    assert_memory_equal(second, "\0\0\0\0", 5);
    arena_free(&arena);
}

TEST(a_name_table_survives_growth_and_removal)
{
    enum { COUNT = 1000 };
    Arena arena = {0};
    NameTable table = {0};
    char *names[COUNT];
    for (int i = 0; i < COUNT; i++) {
        names[i] = arena_format(&arena, "name %d", i);
        name_table_put(&table, names[i], names[i]);
    }
    for (int i = 0; i < COUNT; i += 2)
        name_table_remove(&table, names[i]);
    for (int i = 0; i < COUNT; i++)
        assert_ptr_equal(name_table_get(&table, names[i]), i % 2 ? names[i] : NULL);
    name_table_free(&table);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_order),
        cmocka_unit_test(an_arena_reuses_its_memory_zeroed),
        cmocka_unit_test(a_name_table_survives_growth_and_removal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
