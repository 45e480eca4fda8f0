#include <sqlite3.h>
#include <stdatomic.h>
#include <string.h>

#include "persistence/sqlite/checkpoints.h"
#include "tests/unit/persistence/scratch.h"

typedef struct FaultyFile {
    sqlite3_io_methods methods; /* first, so that a file's methods lead back here */
    const sqlite3_io_methods *real;
} FaultyFile;

/* The default VFS, except that reads, writes and syncs can be made to fail. */
static struct {
    sqlite3_vfs vfs;
    FaultyFile database, log;
    atomic_bool full, database_full, unreadable;
    sqlite3_int64 bad_page; /* the offset of one that cannot be read, or 0 */
    atomic_int countdown;   /* the call that takes it from 1 to 0 fails */
    sqlite3 *newest_connection;
} disk;

static const sqlite3_io_methods *real_methods(const sqlite3_file *file)
{
    return ((const FaultyFile *)file->pMethods)->real;
}

static int faulty_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    bool fails = disk.unreadable || (offset > 0 && offset == disk.bad_page);
    return fails ? SQLITE_IOERR_CORRUPTFS /* as the default VFS answers EIO */
                 : real_methods(file)->xRead(file, bytes, size, offset);
}

static int faulty_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    if (disk.full || (disk.database_full && file->pMethods == &disk.database.methods))
        return SQLITE_FULL;
    return disk.countdown-- == 1 ? SQLITE_IOERR_WRITE
                                 : real_methods(file)->xWrite(file, bytes, size, offset);
}

static int faulty_sync(sqlite3_file *file, int flags)
{
    return disk.countdown-- == 1 ? SQLITE_IOERR_FSYNC : real_methods(file)->xSync(file, flags);
}

static int faulty_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *out)
{
    int result = sqlite3_vfs_find(NULL)->xOpen(vfs, name, file, flags, out);
    if (result == SQLITE_OK && (flags & (SQLITE_OPEN_WAL | SQLITE_OPEN_MAIN_DB))) {
        FaultyFile *faulty = flags & SQLITE_OPEN_WAL ? &disk.log : &disk.database;
        *faulty = (FaultyFile){*file->pMethods, file->pMethods};
        faulty->methods.xRead = faulty_read;
        faulty->methods.xWrite = faulty_write;
        faulty->methods.xSync = faulty_sync;
        file->pMethods = &faulty->methods;
    }
    return result;
}

static int note_connection(sqlite3 *handle, char **problem, const sqlite3_api_routines *api)
{
    (void)problem, (void)api;
    disk.newest_connection = handle;
    return SQLITE_OK;
}

static void start_on_faulty_disk(Scratch *s)
{
    if (!disk.vfs.zName) {
        disk.vfs = *sqlite3_vfs_find(NULL);
        disk.vfs.zName = "faulty";
        disk.vfs.xOpen = faulty_open;
        sqlite3_vfs_register(&disk.vfs, 0);
        sqlite3_auto_extension((void (*)(void))note_connection);
    }
    disk.full = disk.database_full = disk.unreadable = false;
    disk.countdown = 0;
    disk.bad_page = 0;
    start_store(s, "faulty");
}

SAVE_TEST(a_full_disk_keeps_the_old_save_and_the_new_jobs)
{
    start_on_faulty_disk(s);
    earn_coin(s, "a", 1);
    expect_reply(s, STORE_COMMITTED);
    disk.full = true;
    earn_coin(s, "a", 2);
    assert_mentions(expect_reply(s, STORE_FAILING).problem, "full");
    earn_coin(s, "a", 3);
    assert_sql(s, "SELECT amount FROM money", "1");
    disk.full = false;
    expect_reply(s, STORE_RECOVERED);
    expect_reply(s, STORE_COMMITTED);
    expect_reply(s, STORE_COMMITTED);
    assert_sql(s, "SELECT frame FROM ledger ORDER BY id", "1;2;3");
}

static void assert_each_coin_saved_once(Scratch *s, int coins)
{
    assert_sql(s, "PRAGMA integrity_check", "ok");
    assert_sql(s, "SELECT amount, count(*), count(DISTINCT frame) FROM money, ledger",
               arena_format(&s->arena, "%d|%d|%d", coins, coins, coins));
}

SAVE_TEST(failing_any_one_call_of_a_commit_neither_loses_nor_repeats)
{
    start_on_faulty_disk(s);
    earn_coin(s, "a", 1);
    expect_reply(s, STORE_COMMITTED);
    disk.countdown = 0;
    earn_coin(s, "a", 2);
    expect_reply(s, STORE_COMMITTED);
    const int calls = -disk.countdown;
    assert_true(calls > 2);
    for (int call = 1; call <= calls; call++) {
        disk.countdown = call;
        earn_coin(s, "a", 2 + call);
        expect_reply(s, STORE_FAILING);
        expect_reply(s, STORE_RECOVERED);
        expect_reply(s, STORE_COMMITTED);
    }
    assert_each_coin_saved_once(s, 2 + calls);
}

SAVE_TEST(a_failed_read_is_not_blamed_on_the_save_alone)
{
    start_on_faulty_disk(s);
    earn_coin(s, "a", 1);
    expect_reply(s, STORE_COMMITTED);
    sqlite3_db_release_memory(disk.newest_connection);
    disk.unreadable = true;
    earn_coin(s, "a", 2);
    assert_mentions(expect_reply(s, STORE_FAILING).problem, "damaged or cannot be read");
    disk.unreadable = false;
    expect_reply(s, STORE_RECOVERED);
    expect_reply(s, STORE_COMMITTED);
    assert_each_coin_saved_once(s, 2);
}

SAVE_TEST(nor_is_a_page_that_cannot_be_read_at_the_start)
{
    start_on_faulty_disk(s);
    stop_store(s);
    const char *offset = run_sql(s, "SELECT (rootpage - 1) * page_size FROM sqlite_schema,"
                                    " pragma_page_size WHERE name = 'saved_flag'");
    disk.bad_page = strtoll(offset, NULL, 10);
    Error error;
    assert_null(
        store_open(&(StoreOptions){.path = s->path, .vfs = "faulty", .log = &s->log}, &error));
    assert_mentions(error.message, "damaged or cannot be read");
}

/* A checkpoint copies the log into the database, after which the next commit starts the log anew.
 */
SAVE_TEST(failing_any_one_call_around_a_checkpoint_neither_loses_nor_repeats)
{
    start_on_faulty_disk(s);
    sqlite3_wal_autocheckpoint(disk.newest_connection, 1);
    int coins = 0;
    int failed_checkpoints = 0;
    for (int call = 1; disk.countdown <= 0; call++) {
        disk.countdown = 0;
        earn_coin(s, "a", ++coins);
        expect_reply(s, STORE_COMMITTED);

        disk.countdown = call;
        earn_coin(s, "a", ++coins);
        if (next_reply(s).type == STORE_FAILING) {
            expect_reply(s, STORE_RECOVERED);
            expect_reply(s, STORE_COMMITTED);
        } else {
            failed_checkpoints += disk.countdown <= 0; /* the commit is safe in the log */
        }
        assert_each_coin_saved_once(s, coins);
    }
    assert_true(failed_checkpoints > 2);
    disk.countdown = 0;
    stop_store(s);
    assert_each_coin_saved_once(s, coins);
}

SAVE_TEST(failing_checkpoints_are_logged_once_and_saving_goes_on)
{
    char *logged = NULL;
    size_t size = 0;
    s->log.stream = open_memstream(&logged, &size);
    start_on_faulty_disk(s);
    const int coins = PAGES_BETWEEN_CHECKPOINTS / 2; /* each writes several pages */
    for (int coin = 1; coin <= coins; coin++) {
        disk.database_full = coin < coins;
        earn_coin(s, "a", coin);
        expect_reply(s, STORE_COMMITTED);
    }
    stop_store(s);
    fclose(s->log.stream);
    assert_each_coin_saved_once(s, coins);
    char *second_line = strchr(logged, '\n');
    assert_non_null(second_line);
    *second_line++ = '\0';
    assert_mentions(logged, "cannot copy its write-ahead log into it: database or disk is full");
    assert_mentions(second_line, "works again");
    assert_string_equal(strchr(second_line, '\n'), "\n");
    free(logged);
}

/* SQLite reports this hook's error from a COMMIT that has in fact succeeded. */
static int fail_once_after_commit(void *context, sqlite3 *handle, const char *name, int pages)
{
    (void)context, (void)name, (void)pages;
    sqlite3_wal_hook(handle, NULL, NULL);
    return SQLITE_IOERR;
}

SAVE_TEST(a_commit_that_only_seemed_to_fail_is_not_repeated)
{
    start_on_faulty_disk(s);
    sqlite3_wal_hook(disk.newest_connection, fail_once_after_commit, NULL);
    earn_coin(s, "a", 1);
    earn_coin(s, "bad", -1);
    earn_coin(s, "a", 2);
    expect_reply(s, STORE_FAILING);
    expect_reply(s, STORE_RECOVERED);
    expect_reply(s, STORE_COMMITTED);
    expect_reply(s, STORE_REJECTED);
    expect_reply(s, STORE_COMMITTED);
    assert_sql(s, "SELECT session, frame FROM ledger ORDER BY id", "a|1;a|2");
    assert_sql(s, "SELECT commits FROM saved_writer", "2");
}

SAVE_TEST(a_locked_database_still_loads_and_saves_once_it_is_free)
{
    start_store(s, NULL);
    sqlite3 *other = NULL;
    sqlite3_open(s->path, &other);
    assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    store_load(s->store, "a", NULL);
    earn_coin(s, "a", 1);
    expect_reply(s, STORE_LOADED);
    assert_mentions(expect_reply(s, STORE_FAILING).problem, "locked");
    sqlite3_close(other);
    expect_reply(s, STORE_RECOVERED);
    expect_reply(s, STORE_COMMITTED);
    assert_sql(s, "SELECT amount FROM money", "1");
}

SAVE_TEST(closing_on_a_full_disk_says_what_was_lost)
{
    start_on_faulty_disk(s);
    disk.full = true;
    earn_coin(s, "a", 1);
    earn_coin(s, "a", 2);
    Error error;
    bool saved = store_close(s->store, &error);
    s->store = NULL;
    assert_false(saved);
    assert_mentions(error.message, "2 writes were not saved");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCRATCH(a_full_disk_keeps_the_old_save_and_the_new_jobs),
        WITH_SCRATCH(failing_any_one_call_of_a_commit_neither_loses_nor_repeats),
        WITH_SCRATCH(a_failed_read_is_not_blamed_on_the_save_alone),
        WITH_SCRATCH(nor_is_a_page_that_cannot_be_read_at_the_start),
        WITH_SCRATCH(failing_any_one_call_around_a_checkpoint_neither_loses_nor_repeats),
        WITH_SCRATCH(failing_checkpoints_are_logged_once_and_saving_goes_on),
        WITH_SCRATCH(a_commit_that_only_seemed_to_fail_is_not_repeated),
        WITH_SCRATCH(a_locked_database_still_loads_and_saves_once_it_is_free),
        WITH_SCRATCH(closing_on_a_full_disk_says_what_was_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
