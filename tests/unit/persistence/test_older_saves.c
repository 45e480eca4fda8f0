/* What the tools of a later release do with today's saves. */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCRATCH(an_older_backup_is_restored_and_then_upgraded_by_the_server),
        WITH_SCRATCH(the_backup_of_an_older_save_still_suits_the_older_release),
        WITH_SCRATCH(an_older_save_reads_as_if_upgraded_and_is_not_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
