#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "persistence/schema.h"
#include "persistence/sqlite/driver.h"
#include "tests/unit/persistence/scratch.h"

static void make_save(Scratch *s)
{
    start_store(s, NULL);
    store_commit(s->store, "friends", &FULL_BATCH, NULL);
    stop_store(s);
}

static FileBytes contents(Scratch *s)
{
    FileBytes file;
    Error error;
    assert_true(file_read(s->path, 1 << 24, &s->arena, &file, &error));
    return file;
}

static void overwrite(Scratch *s, const char *bytes, size_t size)
{
    FILE *file = fopen(s->path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static void assert_fails(DatabaseOptions options, const char *cause)
{
    Error error;
    assert_null(database_open(&options, &error));
    assert_mentions(error.message, options.path);
    assert_mentions(error.message, cause);
}

static void assert_refused(Scratch *s, const Schema *schema, const char *cause)
{
    FileBytes before = contents(s);
    assert_fails((DatabaseOptions){s->path, DATABASE_OWN, NULL, schema}, cause);
    FileBytes after = contents(s);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
}

/* Today's schema with two more steps. */
static Schema later_schema(Scratch *s, const char *first, const char *second)
{
    const char **steps = ARENA_ARRAY(&s->arena, const char *, SAVE_SCHEMA.count + 2);
    for (size_t i = 0; i < SAVE_SCHEMA.count; i++)
        steps[i] = SAVE_SCHEMA.steps[i];
    steps[SAVE_SCHEMA.count] = first;
    steps[SAVE_SCHEMA.count + 1] = second;
    return (Schema){steps, SAVE_SCHEMA.count + 2};
}

SAVE_TEST(an_empty_file_becomes_a_marked_save)
{
    overwrite(s, "", 0);
    make_save(s);
    assert_sql(s, "PRAGMA application_id; PRAGMA journal_mode", "1399865977;wal");
}

static void assert_modes(Scratch *s, mode_t expected)
{
    const char *const endings[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct stat status;
        assert_int_equal(stat(arena_format(&s->arena, "%s%s", s->path, endings[i]), &status), 0);
        assert_int_equal(status.st_mode & 0777, expected);
    }
}

static void assert_opens_with_mode(Scratch *s, const char *path, DatabaseAccess access, mode_t mode)
{
    mode_t before = umask(0);
    Database *database =
        database_open(&(DatabaseOptions){.path = path, .access = access}, &(Error){0});
    umask(before);
    assert_non_null(database);
    assert_modes(s, mode);
    database_close(database);
}

SAVE_TEST(a_new_save_and_its_log_are_private_whatever_the_umask)
{
    assert_opens_with_mode(s, s->path, DATABASE_OWN, 0600);
    unlink(s->path);
    assert_opens_with_mode(s, s->path, DATABASE_SHARE, 0600);
    unlink(s->path);
    const char *link = arena_format(&s->arena, "%s/link.db", s->folder);
    assert_int_equal(symlink(s->path, link), 0);
    assert_opens_with_mode(s, link, DATABASE_OWN, 0600);
    overwrite(s, "", 0);
    assert_int_equal(chmod(s->path, 0644), 0);
    assert_opens_with_mode(s, s->path, DATABASE_OWN, 0600);
}

SAVE_TEST(the_mode_that_an_operator_gives_a_save_stays_and_reaches_its_log)
{
    make_save(s);
    assert_int_equal(chmod(s->path, 0640), 0);
    assert_opens_with_mode(s, s->path, DATABASE_OWN, 0640);
}

SAVE_TEST(a_second_owner_is_refused_even_through_a_link)
{
    const char *link = arena_format(&s->arena, "%s/link.db", s->folder);
    assert_int_equal(symlink(s->path, link), 0);
    start_store(s, NULL);
    assert_fails((DatabaseOptions){.path = s->path, .access = DATABASE_OWN}, "in use");
    assert_fails((DatabaseOptions){.path = link, .access = DATABASE_OWN}, "in use");
    earn_coin(s, "a", 1);
    expect_reply(s, STORE_COMMITTED);
}

SAVE_TEST(other_kinds_of_file_are_refused)
{
    char text[2000];
    memset(text, 'x', sizeof text);
    overwrite(s, text, sizeof text);
    assert_refused(s, NULL, "not an SQLite database");
    overwrite(s, "\n", 1);
    assert_refused(s, NULL, "not an SQLite database");
    assert_fails((DatabaseOptions){.path = s->folder, .access = DATABASE_OWN}, "a folder");
}

SAVE_TEST(another_programs_database_is_refused)
{
    run_sql(s, "CREATE TABLE recipes (name)");
    assert_refused(s, NULL, "not a Springberry save");
    assert_fails((DatabaseOptions){.path = s->path}, "not a Springberry save");
}

SAVE_TEST(a_newer_save_is_refused_with_its_log_left_unmerged)
{
    make_save(s);
    sqlite3 *newer = NULL;
    sqlite3_open(s->path, &newer);
    sqlite3_db_config(newer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_exec(newer, "PRAGMA user_version = 99", NULL, NULL, NULL);
    sqlite3_close(newer);
    assert_refused(s, NULL, "newer");
}

SAVE_TEST(a_damaged_save_is_refused)
{
    make_save(s);
    long page = strtol(run_sql(s, "SELECT rootpage FROM sqlite_schema WHERE name = 'saved_flag'"),
                       NULL, 10);
    FileBytes file = contents(s);
    overwrite(s, file.bytes, file.size / 2);
    assert_refused(s, NULL, "damaged");
    memset(file.bytes + (page - 1) * 4096, 0xAB, 4096);
    overwrite(s, file.bytes, file.size);
    assert_refused(s, NULL, "damaged");
}

SAVE_TEST(a_save_too_long_to_check_row_by_row_still_opens)
{
    make_save(s);
    run_sql(s, "WITH RECURSIVE n (i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 600000)"
               "INSERT INTO saved_flag SELECT 1, i FROM n");
    start_store(s, NULL);
    earn_coin(s, "a", 1);
    expect_reply(s, STORE_COMMITTED);
}

SAVE_TEST(a_read_only_save_is_refused_even_to_root)
{
    make_save(s);
    assert_int_equal(chmod(s->path, 0444), 0);
    assert_refused(s, NULL, "read-only");
}

SAVE_TEST(a_missing_folder_is_named)
{
    const char *path = arena_format(&s->arena, "%s/absent/game.db", s->folder);
    assert_fails((DatabaseOptions){.path = path, .access = DATABASE_OWN}, "absent does not exist");
}

SAVE_TEST(reading_never_creates_a_database)
{
    assert_fails((DatabaseOptions){.path = s->path}, "No such file");
    assert_int_not_equal(access(s->path, F_OK), 0);
}

SAVE_TEST(later_steps_run_in_order_and_once)
{
    make_save(s);
    Schema later = later_schema(s, "CREATE TABLE pets (name)", "INSERT INTO pets VALUES ('moth')");
    for (int i = 0; i < 2; i++) {
        Error error;
        Database *database =
            database_open(&(DatabaseOptions){s->path, DATABASE_OWN, NULL, &later}, &error);
        assert_non_null(database);
        database_close(database);
    }
    assert_sql(s, "SELECT name FROM pets; SELECT amount FROM money", "moth;25");
    assert_refused(s, NULL, "newer");
}

SAVE_TEST(a_failing_step_undoes_those_before_it)
{
    make_save(s);
    Schema later = later_schema(s, "DELETE FROM saved_money", "INSERT INTO absent VALUES (1)");
    assert_refused(s, &later, "no such table: absent");
    assert_sql(s, "SELECT amount FROM money", "25");
    start_store(s, NULL);
}

SAVE_TEST(a_step_may_rebuild_a_table_that_others_refer_to)
{
    make_save(s);
    Schema later = later_schema(
        s,
        "CREATE TABLE rebuilt (id INTEGER PRIMARY KEY, name, frame, created, saved, password_hash);"
        "INSERT INTO rebuilt SELECT id, name, frame, created, saved, password_hash"
        "    FROM saved_session;"
        "DROP TABLE saved_session",
        "PRAGMA legacy_alter_table = ON; ALTER TABLE rebuilt RENAME TO saved_session");
    Database *database =
        database_open(&(DatabaseOptions){s->path, DATABASE_OWN, NULL, &later}, &(Error){0});
    assert_non_null(database);
    assert_false(sql_script(database, "INSERT INTO saved_flag VALUES (99, 1)", &(Error){0}));
    database_close(database);
    assert_sql(s, "SELECT amount FROM money; SELECT count(*) FROM ledger", "25;2");
}

SAVE_TEST(a_step_that_orphans_rows_is_undone)
{
    make_save(s);
    Schema later = later_schema(s, "DELETE FROM saved_session", "");
    assert_refused(s, &later, "refer to rows that are missing");
    assert_sql(s, "SELECT amount FROM money", "25");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCRATCH(an_empty_file_becomes_a_marked_save),
        WITH_SCRATCH(a_new_save_and_its_log_are_private_whatever_the_umask),
        WITH_SCRATCH(the_mode_that_an_operator_gives_a_save_stays_and_reaches_its_log),
        WITH_SCRATCH(a_second_owner_is_refused_even_through_a_link),
        WITH_SCRATCH(other_kinds_of_file_are_refused),
        WITH_SCRATCH(another_programs_database_is_refused),
        WITH_SCRATCH(a_newer_save_is_refused_with_its_log_left_unmerged),
        WITH_SCRATCH(a_damaged_save_is_refused),
        WITH_SCRATCH(a_save_too_long_to_check_row_by_row_still_opens),
        WITH_SCRATCH(a_read_only_save_is_refused_even_to_root),
        WITH_SCRATCH(a_missing_folder_is_named),
        WITH_SCRATCH(reading_never_creates_a_database),
        WITH_SCRATCH(later_steps_run_in_order_and_once),
        WITH_SCRATCH(a_failing_step_undoes_those_before_it),
        WITH_SCRATCH(a_step_may_rebuild_a_table_that_others_refer_to),
        WITH_SCRATCH(a_step_that_orphans_rows_is_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
