/* What the tools of a later release do with today's saves. */
#include <string.h>

#include "persistence/schema.h"
#include "persistence/sessions.h"
#include "persistence/tools/backup.h"
#include "tests/unit/persistence/scratch.h"

/* The linker hands `later` to the code under test in place of SAVE_SCHEMA. */
extern const Schema TODAY __asm__("__real_SAVE_SCHEMA");
Schema later __asm__("__wrap_SAVE_SCHEMA");

static const char *version_of(Scratch *s, const char *path)
{
    Scratch other = {.path = path};
    const char *version = arena_text(&s->arena, run_sql(&other, "PRAGMA user_version"));
    arena_free(&other.arena);
    return version;
}

static void assert_not_upgraded(Scratch *s, const char *path)
{
    assert_string_equal(version_of(s, path), arena_format(&s->arena, "%zu", TODAY.count));
}

static void make_save(Scratch *s)
{
    later = TODAY;
    start_store(s, NULL);
    earn_coin(s, "friends", 1);
    stop_store(s);
}

static void install_later_release(Scratch *s)
{
    const char **steps = ARENA_ARRAY(&s->arena, const char *, TODAY.count + 1);
    for (size_t i = 0; i < TODAY.count; i++)
        steps[i] = TODAY.steps[i];
    steps[TODAY.count] = "UPDATE saved_money SET amount = 100 * amount";
    later = (Schema){steps, TODAY.count + 1};
}

static const char *back_up(Scratch *s)
{
    const char *backup = arena_format(&s->arena, "%s/copy.db", s->folder);
    Database *source = backup_open_source(s->path, &(Error){0});
    assert_non_null(source);
    assert_true(backup_write(source, backup, NULL, &(Error){0}));
    database_close(source);
    return backup;
}

SAVE_TEST(an_older_backup_is_restored_and_then_upgraded_by_the_server)
{
    make_save(s);
    const char *backup = back_up(s);
    run_sql(s, "DELETE FROM saved_money");
    install_later_release(s);

    const char *kept = NULL;
    assert_true(backup_restore(s->path, backup, &s->arena, &kept, &(Error){0}));
    assert_not_upgraded(s, s->path);
    start_store(s, NULL);
    assert_sql(s, "SELECT amount FROM money", "100");
    assert_not_upgraded(s, backup);
}

SAVE_TEST(the_backup_of_an_older_save_still_suits_the_older_release)
{
    make_save(s);
    install_later_release(s);
    assert_not_upgraded(s, back_up(s));
    assert_not_upgraded(s, s->path);
}

SAVE_TEST(an_older_save_reads_as_if_upgraded_and_is_not_changed)
{
    make_save(s);
    const char *const paths[] = {s->path, back_up(s)};
    install_later_release(s);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Database *database = database_open(&(DatabaseOptions){.path = paths[i]}, &(Error){0});
        assert_non_null(database);
        SessionSummaries sessions;
        assert_true(sessions_list(database, &s->arena, &sessions, &(Error){0}));
        database_close(database);
        assert_int_equal(sessions.count, 1);
        assert_int_equal(sessions.items[0].money, 100);
        assert_not_upgraded(s, paths[i]);
    }
}

static void assert_newcomers_start_with_nothing(Scratch *s)
{
    later = TODAY;
    start_store(s, NULL);
    store_commit(s->store, "newcomers", &(SaveBatch){.frame = 1}, NULL);
    expect_reply(s, STORE_COMMITTED);
    store_load(s->store, "newcomers", NULL);
    SavedSession session = expect_reply(s, STORE_LOADED).session;
    assert_int_equal(session.records.count, 0);
    assert_int_equal(session.logins.count, 0);
    assert_sql(s, "SELECT count(*) FROM ledger WHERE session = 'newcomers'", "0");
}

SAVE_TEST(nobody_inherits_from_a_session_deleted_without_foreign_keys)
{
    later = TODAY;
    start_store(s, NULL);
    store_commit(s->store, "friends", &FULL_BATCH, NULL);
    store_claim(s->store, "friends", &(Login){.player = "Vi"}, NULL);
    stop_store(s);
    run_sql(s, "INSERT INTO saved_ban (session, player, address, reason, time)"
               " VALUES ('friends', 'Kabbu', '', NULL, 0), ('', '', "
               "'10.0.0.1', NULL, 0);"
               "DELETE FROM saved_session");
    assert_sql(s, "SELECT session, address FROM bans", "-|10.0.0.1");
    assert_newcomers_start_with_nothing(s);
}

SAVE_TEST(a_first_version_save_with_orphans_is_upgraded_without_them)
{
    later = (Schema){TODAY.steps, 1};
    database_close(
        database_open(&(DatabaseOptions){.path = s->path, .access = DATABASE_OWN}, &(Error){0}));
    run_sql(s, "INSERT INTO saved_session VALUES (1, 'kept', 5, 6, 7, 'hash');"
               "INSERT INTO saved_money VALUES (1, 10), (2, 20);"
               "INSERT INTO saved_login VALUES (2, 'Vi', zeroblob(32));"
               "INSERT INTO saved_ledger VALUES (1, 2, 0, 0, 'Vi', 'money', NULL, NULL, 20, 'x')");
    assert_newcomers_start_with_nothing(s);
    assert_sql(s,
               "SELECT id, name, frame, created, saved, password_hash FROM saved_session LIMIT 1;"
               "SELECT * FROM saved_money; PRAGMA foreign_key_check",
               "1|kept|5|6|7|hash;1|10");
}

SAVE_TEST(a_scheduled_backup_does_not_take_a_lost_save_for_unchanged)
{
    make_save(s);
    Error error;
    Database *source = backup_open_source(s->path, &error);
    assert_true(backup_change_mark(source, &(int64_t){0}, &error));
    assert_int_equal(remove(s->path), 0);
    assert_false(backup_change_mark(source, &(int64_t){0}, &error));
    assert_non_null(strstr(error.message, "removed"));
    database_close(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCRATCH(an_older_backup_is_restored_and_then_upgraded_by_the_server),
        WITH_SCRATCH(a_scheduled_backup_does_not_take_a_lost_save_for_unchanged),
        WITH_SCRATCH(the_backup_of_an_older_save_still_suits_the_older_release),
        WITH_SCRATCH(an_older_save_reads_as_if_upgraded_and_is_not_changed),
        WITH_SCRATCH(nobody_inherits_from_a_session_deleted_without_foreign_keys),
        WITH_SCRATCH(a_first_version_save_with_orphans_is_upgraded_without_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
