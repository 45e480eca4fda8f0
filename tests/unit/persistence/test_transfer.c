#include "persistence/tools/transfer.h"
#include "tests/unit/persistence/scratch.h"

static WholeSession import(Scratch *s, const char *name)
{
    Error error;
    WholeSession session = {.name = name, .frame = 9, .records = FULL_BATCH.records};
    Database *database =
        database_open(&(DatabaseOptions){.path = s->path, .access = DATABASE_SHARE}, &error);
    assert_non_null(database);
    assert_true(database_begin_write(database, &error) &&
                transfer_write(database, &session, &error) && database_commit(database, &error));
    database_close(database);
    return session;
}

SAVE_TEST(an_import_between_a_load_and_its_first_write_is_left_whole)
{
    start_store(s, NULL);
    store_load(s->store, "party", s);
    assert_false(expect_reply(s, STORE_LOADED).session.exists);
    WholeSession imported = import(s, "party");

    store_claim(s->store, "party", &(Login){.player = "Vi"}, s);
    earn_coin(s, "party", 1);
    assert_mentions(expect_reply(s, STORE_REJECTED).problem, "imported");
    expect_reply(s, STORE_REJECTED);

    store_load(s->store, "party", s);
    SavedSession loaded = expect_reply(s, STORE_LOADED).session;
    assert_int_equal(loaded.logins.count, 0);
    assert_int_equal(loaded.records.count, imported.records.count);
    for (size_t i = 0; i < loaded.records.count; i++)
        assert_true(
            shape_equal(&SAVE_RECORD_SHAPE, &loaded.records.items[i], &imported.records.items[i]));
    earn_coin(s, "party", 1);
    expect_reply(s, STORE_COMMITTED);
    stop_store(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCRATCH(an_import_between_a_load_and_its_first_write_is_left_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
