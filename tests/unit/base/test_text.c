#include "tests/test.h"

#include <string.h>

#include "base/text.h"

TEST(only_well_formed_utf8_passes)
{
    assert_true(text_is_utf8("é莓🍓", strlen("é莓🍓")));
    const char *broken[] = {"\x80", "\xc0\xaf", "\xe8\x8e", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        assert_false(text_is_utf8(broken[i], strlen(broken[i])));
    assert_false(text_is_utf8("a\0b", 3));
}

TEST(control_characters_are_escaped)
{
    TextBuffer buffer = {0};
    text_append_printable(&buffer, "a\n\033\xff");
    text_append_json(&buffer, "\\\xff");
    assert_string_equal(text_of(&buffer), "a\\n\\u001b\\xff\"\\\\\\ufffd\"");
    assert_false(text_is_printable("a\tb"));
    ARRAY_FREE(buffer);
}

TEST(names_match_loosely_and_misspellings_find_the_nearest)
{
    const char *const names[] = {"position", "item_name", NULL};
    assert_int_equal(text_find_loosely(names, "ItemName"), 1);
    assert_int_equal(text_find_loosely(names, "item"), -1);
    assert_string_equal(text_nearest(names, "postion"), "position");
    assert_null(text_nearest(names, "zebra"));

    static const char *const keys[] = {"name", "solids", "カニのはさみ", NULL};
    assert_string_equal(text_nearest(keys, "nmae"), "name");
    assert_string_equal(text_nearest(keys, "カニのハさみ"), "カニのはさみ");
    assert_null(text_nearest(keys, "camera"));
    assert_null(text_nearest(keys, "sounds"));
    assert_null(text_nearest(keys, "エビのしっぽ"));
}

TEST(numbers_parse_whole_or_not_at_all)
{
    int64_t integer = 0;
    double real = 0;
    assert_true(text_to_integer(" -12 ", -20, 20, &integer) && integer == -12);
    assert_false(text_to_integer("21", -20, 20, &integer));
    assert_false(text_to_integer("1x", -20, 20, &integer));
    assert_false(text_to_integer("99999999999999999999", INT64_MIN, INT64_MAX, &integer));
    assert_true(text_to_real("2.5", &real) && real == 2.5);
    assert_false(text_to_real("nan", &real));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_well_formed_utf8_passes),
        cmocka_unit_test(control_characters_are_escaped),
        cmocka_unit_test(names_match_loosely_and_misspellings_find_the_nearest),
        cmocka_unit_test(numbers_parse_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
