/* Telling a save's forms apart by their bytes. Whole saves are imported by the end-to-end tests. */
#include <string.h>

#include "persistence/bugfables/container.h"
#include "persistence/bugfables/parse.h"
#include "tests/test.h"

static void assert_unpacks(char *bytes, size_t size, const char *form, const char *text)
{
    Arena arena = {0};
    BugFablesFile file;
    Error error;
    assert_true(bugfables_unpack((FileBytes){bytes, size}, &arena, &file, &error));
    assert_string_equal(file.form, form);
    assert_string_equal(file.slots[0].bytes, text);
    arena_free(&arena);
}

TEST(the_pc_key_applies_to_utf16_units)
{
    char bytes[] = "\xC8\xB2\xC8\x95\xF2\x98\xA8\x82"; /* ends in the pair DA22 DE02 */
    assert_unpacks(bytes, sizeof bytes - 1, "PC", "-\n\xF0\x9F\x90\x9D");
}

TEST(a_switch_length_may_begin_like_another_form)
{
    static const struct {
        const char *prefix;
        size_t length;
    } CASES[] = {{"\xC8\x74", 14920}, {"\xC8\x95\x01", 19144}, {"\xFF\xFE\x01", 32639}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char bytes[1 << 15] = {0};
        size_t prefix = strlen(CASES[i].prefix);
        memcpy(bytes, CASES[i].prefix, prefix);
        memset(bytes + prefix, '7', CASES[i].length);
        assert_unpacks(bytes, sizeof bytes, "Switch", bytes + prefix);
    }
}

TEST(no_short_file_passes_for_a_save)
{
    static const char BYTES[] = "\0\4\n,1\x80\xC8\xD8\xFE\xFF";
    enum { KINDS = sizeof BYTES - 1, SIZE = 4 };
    Arena arena = {0};
    for (int choice = 0; choice < KINDS * KINDS * KINDS * KINDS; choice++) {
        char bytes[SIZE + 1] = {0};
        for (int i = 0, rest = choice; i < SIZE; i++, rest /= KINDS)
            bytes[i] = BYTES[rest % KINDS];
        BugFablesFile file;
        BugFablesSave save;
        Error error = {0};
        assert_false(bugfables_unpack((FileBytes){bytes, SIZE}, &arena, &file, &error) &&
                     bugfables_parse(file.slots[0], &arena, &save, &error));
        assert_true(error.message[0]);
        arena_reset(&arena);
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pc_key_applies_to_utf16_units),
        cmocka_unit_test(a_switch_length_may_begin_like_another_form),
        cmocka_unit_test(no_short_file_passes_for_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
