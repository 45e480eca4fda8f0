/* Cuts the power before every write and sync. The disk then holds what was synced, and any part of
 * what was not. */
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "tests/unit/persistence/scratch.h"

enum { COINS = 12, PAGES_BETWEEN_CHECKPOINTS = 16 };

typedef ARRAY(uint8_t) Contents;

/* A write, or without bytes a truncation. */
typedef struct Change {
    size_t offset, size;
    const uint8_t *bytes;
} Change;

typedef struct TrackedFile {
    sqlite3_io_methods methods; /* first, so that a file's methods lead back here */
    const sqlite3_io_methods *real;
    Contents synced;
    ARRAY(Change) unsynced;
} TrackedFile;

static struct {
    sqlite3_vfs vfs;
    TrackedFile database, log;
    const char *folder;
    atomic_int announced; /* coins; 0 until the cuts begin */
    ARRAY(int) cuts;      /* how many had been announced at each */
    sqlite3 *connection;
    Random random;
    Arena arena;
} disk;

static void apply(Contents *contents, const Change *change)
{
    size_t end = change->offset + change->size;
    ARRAY_RESERVE(*contents, end);
    while (contents->count < end)
        ARRAY_PUSH(*contents, 0);
    if (change->bytes)
        memcpy(contents->items + change->offset, change->bytes, change->size);
    else
        contents->count = end;
}

static const char *cut_path(size_t cut, const char *ending)
{
    return arena_format(&disk.arena, "%s/cut-%zu.db%s", disk.folder, cut, ending);
}

/* Each unsynced change survives with a chance of `halves` in two. */
static void write_remains(const TrackedFile *file, const char *path, uint32_t halves)
{
    Contents remains = {0};
    apply(&remains, &(Change){0, file->synced.count, file->synced.items});
    ARRAY_EACH (const Change, change, file->unsynced)
        if (random_below(&disk.random, 2) < halves)
            apply(&remains, change);
    FILE *out = fopen(path, "wb");
    if (remains.count)
        fwrite(remains.items, 1, remains.count, out);
    fclose(out);
    ARRAY_FREE(remains);
}

static void cut_power(void)
{
    if (!disk.announced)
        return;
    uint32_t halves = random_below(&disk.random, 3);
    write_remains(&disk.database, cut_path(disk.cuts.count, ""), halves);
    write_remains(&disk.log, cut_path(disk.cuts.count, "-wal"), halves);
    ARRAY_PUSH(disk.cuts, disk.announced);
}

static int tracked_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    TrackedFile *tracked = (TrackedFile *)file->pMethods;
    cut_power();
    const uint8_t *copy = arena_copy(&disk.arena, bytes, (size_t)size, 1);
    ARRAY_PUSH(tracked->unsynced, (Change){(size_t)offset, (size_t)size, copy});
    return tracked->real->xWrite(file, bytes, size, offset);
}

static int tracked_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    TrackedFile *tracked = (TrackedFile *)file->pMethods;
    ARRAY_PUSH(tracked->unsynced, (Change){.offset = (size_t)size});
    return tracked->real->xTruncate(file, size);
}

static int tracked_sync(sqlite3_file *file, int flags)
{
    TrackedFile *tracked = (TrackedFile *)file->pMethods;
    cut_power();
    ARRAY_EACH (const Change, change, tracked->unsynced)
        apply(&tracked->synced, change);
    tracked->unsynced.count = 0;
    return tracked->real->xSync(file, flags);
}

static int tracked_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *out)
{
    int result = sqlite3_vfs_find(NULL)->xOpen(vfs, name, file, flags, out);
    if (result != SQLITE_OK || !(flags & (SQLITE_OPEN_WAL | SQLITE_OPEN_MAIN_DB)))
        return result;
    TrackedFile *tracked = flags & SQLITE_OPEN_WAL ? &disk.log : &disk.database;
    tracked->real = file->pMethods;
    tracked->methods = *file->pMethods;
    tracked->methods.xWrite = tracked_write;
    tracked->methods.xTruncate = tracked_truncate;
    tracked->methods.xSync = tracked_sync;
    file->pMethods = &tracked->methods;
    return result;
}

static int note_connection(sqlite3 *handle, char **problem, const sqlite3_api_routines *api)
{
    (void)problem, (void)api;
    disk.connection = handle;
    return SQLITE_OK;
}

static void assert_whole(Scratch *s, int announced)
{
    start_store(s, NULL);
    stop_store(s);
    assert_sql(s, "PRAGMA integrity_check", "ok");
    assert_sql(s, "SELECT amount = (SELECT sum(change) FROM ledger) FROM money", "1");
    int64_t coins = 0;
    assert_true(text_to_integer(run_sql(s, "SELECT amount FROM money"), 0, COINS, &coins));
    assert_in_range(coins, announced, announced + 1);
}

SAVE_TEST(a_power_cut_at_any_moment_keeps_what_was_announced)
{
    disk.folder = s->folder;
    disk.vfs = *sqlite3_vfs_find(NULL);
    disk.vfs.zName = "tracked";
    disk.vfs.xOpen = tracked_open;
    sqlite3_vfs_register(&disk.vfs, 0);
    sqlite3_auto_extension((void (*)(void))note_connection);
    start_store(s, "tracked");
    sqlite3_wal_autocheckpoint(disk.connection, PAGES_BETWEEN_CHECKPOINTS);
    for (int coin = 1; coin <= COINS; coin++) {
        earn_coin(s, "a", coin);
        expect_reply(s, STORE_COMMITTED);
        disk.announced = coin;
    }
    stop_store(s);

    assert_true(disk.cuts.count > (size_t)10 * COINS);
    for (size_t cut = 0; cut < disk.cuts.count; cut++) {
        s->path = cut_path(cut, "");
        assert_whole(s, disk.cuts.items[cut]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCRATCH(a_power_cut_at_any_moment_keeps_what_was_announced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
