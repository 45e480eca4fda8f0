/* The getters and the name hash. tests/e2e/test_inspect.py goes through the forms of a table. */
#include <string.h>

#include "server/content/tables/columns.h"
#include "server/content/tables/table.h"
#include "tests/unit/content/draft.h"

typedef struct Reading {
    Arena arena;
    Diagnostics diagnostics;
} Reading;

static const Table *parse(Reading *reading, const char *bytes, size_t size)
{
    FileBytes file = {arena_slice(&reading->arena, bytes, size), size};
    return table_parse(file, (Origin){&reading->diagnostics, "table", ""}, &reading->arena);
}

static Row first_row(Reading *reading, const char *text)
{
    const Table *table = parse(reading, text, strlen(text));
    assert_int_equal(table_row_count(table), 1);
    return (Row){table, 0};
}

static void reading_free(Reading *reading)
{
    arena_free(&reading->arena);
    diagnostics_free(&reading->diagnostics);
}

TEST(the_name_hash_overflows_as_the_game_s_does)
{
    assert_int_equal(column_hash("name"), 0x006175C6);
    assert_int_equal(column_hash("item0"), 0x006D6206);
    assert_int_equal(column_hash("item19"), 0x01620F73);
    assert_int_equal(column_hash("OpenDoorNo"), 0x00A2D69D);
    assert_int_equal(column_hash("character_name"), 0x013D93D7);
}

TEST(getters_find_a_column_by_any_spelling_or_its_hash)
{
    Reading reading = {0};
    Row row = first_row(&reading, "[006175C6],POS X,RoomNo,stay,character_name\nboo,0.1,3,2,x\n");
    assert_string_equal(row_text(row, "name"), "boo");
    assert_true(row_real(row, "pos_x", 0, 1, 0) == 0.1);
    assert_int_equal(row_int(row, "room_no", 0, 9, 0), 3);
    assert_true(row_bool(row, "stay"));
    assert_string_equal(row_text(row, "CharacterName"), "x");
    assert_int_equal(reading.diagnostics.list.count, 0);
    reading_free(&reading);
}

TEST(absent_cells_and_the_words_for_none_give_the_fallback)
{
    Reading reading = {0};
    Row row = first_row(&reading, "name,create_name,path_name,room_no\n,----,(null),\n");
    assert_null(row_text(row, "name"));
    assert_null(row_text(row, "create_name"));
    assert_null(row_text(row, "path_name"));
    assert_false(row_has(row, "room_no"));
    assert_int_equal(row_int(row, "room_no", 0, 9, 7), 7);
    assert_false(row_bool(row, "invisible"));
    assert_int_equal(reading.diagnostics.list.count, 0);
    reading_free(&reading);
}

TEST(a_value_out_of_range_is_reported_with_its_place)
{
    Reading reading = {0};
    Row row = first_row(&reading, "Title\nroom_no,pos_x\n12,-3\n");
    assert_int_equal(row_int(row, "room_no", 0, 9, 1), 1);
    assert_true(row_real(row, "pos_x", 0, 5, 2) == 2);
    assert_faults(&reading.diagnostics,
                  "line 3, room_no: error: expected a whole number from 0 to 9",
                  "line 3, pos_x: error: expected a number from 0 to 5");
    reading_free(&reading);
}

TEST(a_binary_table_cut_anywhere_is_refused)
{
    static const char WHOLE[] = "\0\0\0\1\0\0\0\1\0\0\0\x1C\0\0\0\4"
                                "\0\x61\x75\xC6\0\0\0\0\0\0\0\1"
                                "boo";
    Reading reading = {0};
    for (size_t size = 0; size < sizeof WHOLE; size++) {
        assert_null(parse(&reading, WHOLE, size));
        assert_int_equal(reading.diagnostics.errors, size + 1);
    }
    assert_string_equal(row_text((Row){parse(&reading, WHOLE, sizeof WHOLE), 0}, "name"), "boo");
    reading_free(&reading);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_name_hash_overflows_as_the_game_s_does),
        cmocka_unit_test(getters_find_a_column_by_any_spelling_or_its_hash),
        cmocka_unit_test(absent_cells_and_the_words_for_none_give_the_fallback),
        cmocka_unit_test(a_value_out_of_range_is_reported_with_its_place),
        cmocka_unit_test(a_binary_table_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
