/* What is the same for every driver: parameters, and the name that a database is shown by. */
#include <string.h>

#include "persistence/driver.h"
#include "persistence/sqlite/driver.h"
#include "tests/unit/persistence/scratch.h"

TEST(a_colon_in_quotes_or_a_comment_is_no_parameter)
{
    Error error;
    Database *database = sqlite_open_temporary("test", &error);
    Statement *select = sql_prepare(
        database, "SELECT 'it''s :a' AS \":b\", -- don't :c\n :ab, :a, :ab + 1, :blob", &error);
    assert_non_null(select);
    assert_string_equal(select->text,
                        "SELECT 'it''s :a' AS \":b\", -- don't :c\n $1, $2, $1 + 1, $3");
    sql_bind_text(select, ":a", "'; --");
    sql_bind_integer(select, ":ab", INT64_MAX - 1);
    sql_bind_blob(select, ":blob", "a\0b", 3);
    assert_true(sql_next(select));
    assert_string_equal(sql_text(select, 1), "9223372036854775806");
    assert_string_equal(sql_text(select, 2), "'; --");
    assert_true(sql_integer(select, 3) == INT64_MAX);
    size_t size = 0;
    assert_memory_equal(sql_blob(select, 4, &size), "a\0b", 3);
    assert_int_equal(size, 3);
    assert_true(sql_end(database, select, &error));

    assert_true(sql_next(select));
    assert_null(sql_text(select, 2));
    database_close(database);
}

TEST(a_url_is_shown_without_what_may_be_secret)
{
    static const char *const CASES[][2] = {
        {"saves/a@b?.db", "saves/a@b?.db"},
        {"postgresql://one:5432,two/game", "postgresql://one:5432,two/game"},
        {"postgres://vi:secret@db/game", "postgres://db/game"},
        {"PostgreSQL://vi:secret@db/game", "PostgreSQL://db/game"},
        {"postgresql://vi:se/cr@et@db/game", "postgresql://db/game"},
        {"postgresql://vi:se?cret@db/game", "postgresql://..."},
        {"postgresql://db/game?password=secret", "postgresql://db/game"},
        {"postgresql://db/game?password=se@cret", "postgresql://..."},
        {"postgresql://db/game&password=secret", "postgresql://db/game"},
        {"postgresql://db/game password=secret", "postgresql://db/game"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(database_shown_name(CASES[i][0], &arena), CASES[i][1]);
    arena_free(&arena);
}

TEST(a_scheme_in_capitals_is_refused_before_anything_repeats_it)
{
    Error error;
    assert_null(database_open(&(DatabaseOptions){.path = "Postgres://vi:secret@/game"}, &error));
    assert_string_equal(error.message, "Postgres:///game: write postgresql:// in small letters");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colon_in_quotes_or_a_comment_is_no_parameter),
        cmocka_unit_test(a_url_is_shown_without_what_may_be_secret),
        cmocka_unit_test(a_scheme_in_capitals_is_refused_before_anything_repeats_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
