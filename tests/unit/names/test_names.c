#include "protocol/names/names.h"

#include "base/memory.h"
#include "tests/test.h"

TEST(spellings_of_one_name_match)
{
    static const char *const pairs[][2] = {
        {"Wren", "wren"},       {"Wren", "Wr\u200Ben"}, {"Wren", "Ｗｒｅｎ"},
        {"Wren", "Wren\u3164"}, {"Wren", "Wren\u00A0"}, {"Wren", "\u200B Wren\u2800"},
        {"Wren", "Wren\u2065"}, {"Zoë", "ZOE\u0308"},   {"Straße", "STRASSE"},
        {"ΟΔΟΣ", "οδος"},       {"ガニ", "ｶﾞﾆ"},        {"Old Wren", "old \u3000wren"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_true(names_match(pairs[i][0], pairs[i][1]));
}

TEST(other_names_do_not)
{
    static const char *const pairs[][2] = {
        {"Wren", "Wren2"}, {"Zoë", "Zoe"}, {"カニ", "ガニ"}, {"a b", "ab"},
        {"Wren", NULL},    {"", NULL},     {"\xFF", "\xFE"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_false(names_match(pairs[i][0], pairs[i][1]));
}

TEST(a_new_name_must_show)
{
    static const char *const invisible[] = {"\u3164", "\u200B", "\u2800", "\u3000",    "\uFE0F",
                                            "\u0301", "\uFFA0", "\uFFF9", "\U000E0002"};
    static const char *const visible[] = {"Wren", "カニ", "?", "👩\u200D🚀", "می\u200Cرود"};
    Error error;
    for (size_t i = 0; i < COUNT_OF(invisible); i++) {
        assert_false(name_check_new(invisible[i], "player", &error));
        assert_string_equal(error.message, "a player's name must have a visible character");
    }
    for (size_t i = 0; i < COUNT_OF(visible); i++)
        assert_true(name_check_new(visible[i], "player", &error));
    assert_false(name_check_new("a\nb", "session", &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_of_one_name_match),
        cmocka_unit_test(other_names_do_not),
        cmocka_unit_test(a_new_name_must_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
