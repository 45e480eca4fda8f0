#include "tests/unit/persistence/scratch.h"

#include <ftw.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "tests/unit/persistence/cluster.h"

static const ItemStack BAG[] = {
    {"leaf", .count = 1}, {"honey", 3, "wax", 7, "pouch#1"}, {"leaf", .count = 1}};
static const ItemStack KEYS[] = {{"gate_key", .count = 1}};

static const ScenePart PARTS[] = {{.script = "|next|"}, {"!FLAG 3", true, ""}};

static const SaveRecord RECORDS[] = {
    {RECORD_MONEY, .money = 25},
    {RECORD_FLAG, .flag = {.slot = 0, .on = true}},
    {RECORD_FLAG, .flag = {.slot = 31, .on = true}},
    {RECORD_REGIONAL_FLAG, .flag = {2, 7, true}},
    {RECORD_BERRY_FLAG, .flag = {.slot = 4, .on = true}},
    {RECORD_FLAGVAR, .flagvar = {14, INT32_MIN}},
    {RECORD_FLAGSTRING, .flagstring = {3, "'); DROP TABLE saved_flag; --\x1b[2J"}},
    {RECORD_PLAYER, .player = {"Vi",
                               "meadow",
                               {5400, 1, -7200},
                               -1,
                               {4, 5, 6},
                               {7, 8, 9},
                               3,
                               10,
                               .max_stamina = 100,
                               .rested_at = 661,
                               .owed_event = "0"}},
    {RECORD_CONTAINER, .container = {NULL, "key", {KEYS, COUNT_OF(KEYS)}}},
    {RECORD_CONTAINER, .container = {"Vi", "bag", {BAG, COUNT_OF(BAG)}}},
    {RECORD_BLACKOUT, .blackout = true},
    {RECORD_OBJECT, .object = {"meadow", "old_oak", "oak", true, 3, 900}},
    {RECORD_GROUND,
     .ground =
         {"meadow", 1, {"axe", 1, "iron", 7, NULL}, 1, -1, {1, 2, 3}, {4, 5, 6}, 2, true, NULL}},
    {RECORD_LATCH, .latch = {"rule", NULL, "FLAG 1", true}},
    {RECORD_LATCH, .latch = {"switch", "meadow", "lever", true}},
    {RECORD_TIMER, .timer = {"gate", 600, 900}},
    {RECORD_SCENE, .scene = {"Vi", 0, "meadow", 17, true, true, 99, {PARTS, COUNT_OF(PARTS)}}},
    {RECORD_NAMED, .named = {SLOT_FLAG, 0, "gate_open", .value = 1}},
};

static const LedgerEntry LEDGER[] = {
    {"Vi", "money", NULL, NULL, 25, "pickup"},
    {NULL, "item", "gate_key", "key", 1, "script"},
};

const SaveBatch FULL_BATCH = {600, {RECORDS, COUNT_OF(RECORDS)}, {LEDGER, COUNT_OF(LEDGER)}};

int scratch_set_up(void **state)
{
    Scratch *s = NEW(Scratch);
    const char *parent = getenv("TMPDIR");
    s->folder = mkdtemp(arena_format(&s->arena, "%s/springberry-XXXXXX", parent ? parent : "/tmp"));
    assert_non_null(s->folder);
    s->path = arena_format(&s->arena, "%s/game.db", s->folder);
    *state = s;
    return sem_init(&s->woken, 0, 0);
}

int scratch_set_up_in_postgres(void **state)
{
    int result = scratch_set_up(state);
    cluster_clear();
    ((Scratch *)*state)->path = cluster_url();
    return result;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int remove_folder(const char *folder)
{
    return nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

int scratch_tear_down(void **state)
{
    Scratch *s = *state;
    if (s->store)
        stop_store(s);
    int result = remove_folder(s->folder);
    sem_destroy(&s->woken);
    arena_free(&s->arena);
    free(s);
    return result;
}

static void wake(void *context)
{
    sem_post(context);
}

void start_store(Scratch *s, const char *vfs)
{
    Error error;
    s->store = store_open(
        &(StoreOptions){
            .path = s->path, .vfs = vfs, .log = &s->log, .wake = wake, .context = &s->woken},
        &error);
    if (!s->store)
        fail_msg("%s", error.message);
}

void stop_store(Scratch *s)
{
    Error error;
    bool saved = store_close(s->store, &error);
    s->store = NULL;
    if (!saved)
        fail_msg("%s", error.message);
}

StoreReply next_reply(Scratch *s)
{
    store_flush(s->store);
    const struct timespec deadline = {.tv_sec = time(NULL) + 60};
    StoreReply reply;
    while (!store_poll(s->store, &reply))
        assert_int_equal(sem_timedwait(&s->woken, &deadline), 0);
    return reply;
}

StoreReply expect_reply(Scratch *s, StoreReplyType type)
{
    StoreReply reply = next_reply(s);
    if (reply.type != type)
        fail_msg("reply %d, not %d: %s", reply.type, type, reply.problem ? reply.problem : "");
    return reply;
}

void earn_coin(Scratch *s, const char *session, int32_t total)
{
    SaveRecord money = {RECORD_MONEY, .money = total};
    LedgerEntry entry = {"Vi", "money", NULL, NULL, 1, "pickup"};
    store_commit(s->store, session, &(SaveBatch){abs(total), {&money, 1}, {&entry, 1}}, NULL);
}

static int append_row(void *context, int count, char **values, char **names)
{
    (void)names;
    TextBuffer *rows = context;
    text_append(rows, rows->count ? ";" : "");
    for (int i = 0; i < count; i++)
        text_append_format(rows, "%s%s", i ? "|" : "", values[i] ? values[i] : "-");
    return 0;
}

const char *run_sql(Scratch *s, const char *sql)
{
    if (database_is_url(s->path))
        return cluster_sql(sql, &s->arena);
    sqlite3 *handle = NULL;
    TextBuffer rows = {0};
    assert_int_equal(sqlite3_open(s->path, &handle), SQLITE_OK);
    sqlite3_busy_timeout(handle, 60000);
    if (sqlite3_exec(handle, sql, append_row, &rows, NULL) != SQLITE_OK)
        fail_msg("%s: %s", sql, sqlite3_errmsg(handle));
    sqlite3_close(handle);
    const char *result = arena_text(&s->arena, text_of(&rows));
    ARRAY_FREE(rows);
    return result;
}

void assert_mentions(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}
