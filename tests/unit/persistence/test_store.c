#include <string.h>

#include "base/file.h"
#include "tests/unit/persistence/cluster.h"
#include "tests/unit/persistence/scratch.h"

static const char *either(const Scratch *s, const char *sqlite, const char *postgres)
{
    return database_is_url(s->path) ? postgres : sqlite;
}

static void save_full_batch(Scratch *s)
{
    start_store(s, NULL);
    store_commit(s->store, "friends", &FULL_BATCH, s);
    assert_ptr_equal(expect_reply(s, STORE_COMMITTED).owner, s);
}

static SavedSession load(Scratch *s, const char *session)
{
    store_load(s->store, session, NULL);
    return expect_reply(s, STORE_LOADED).session;
}

SAVE_TEST(every_type_of_record_survives_a_restart)
{
    save_full_batch(s);
    stop_store(s);
    start_store(s, NULL);
    SavedSession session = load(s, "friends");
    assert_true(session.exists);
    SaveBatch loaded = {session.frame, session.records, FULL_BATCH.ledger};
    assert_true(shape_equal(&SAVE_BATCH_SHAPE, &loaded, &FULL_BATCH));

    bool seen[64] = {false};
    ARRAY_EACH (const SaveRecord, record, session.records)
        seen[record->type] = true;
    for (size_t type = 1; type < SAVE_RECORD_SHAPE.case_count; type++)
        assert_true(seen[type]);
}

SAVE_TEST(writes_after_a_restart_are_not_taken_for_repeats)
{
    for (int total = 1; total <= 3; total++) {
        start_store(s, NULL);
        earn_coin(s, "a", total);
        stop_store(s);
    }
    assert_sql(s, "SELECT frame FROM ledger", "1;2;3");
}

SAVE_TEST(loading_creates_nothing)
{
    start_store(s, NULL);
    assert_false(load(s, "nobody").exists);
    assert_sql(s, "SELECT count(*) FROM sessions", "0");
}

SAVE_TEST(the_views_show_names_and_units)
{
    save_full_batch(s);
    assert_sql(s, "SELECT session, frame, players FROM sessions", "friends|600|1");
    assert_sql(s, "SELECT session, amount FROM money", "friends|25");
    assert_sql(s, "SELECT session, slot FROM flags", "friends|0;friends|31");
    assert_sql(s, "SELECT session, area, slot FROM regionalflags", "friends|2|7");
    assert_sql(s, "SELECT session, slot FROM crystalbfflags", "friends|4");
    assert_sql(s, "SELECT session, slot, value FROM flagvars", "friends|14|-2147483648");
    assert_sql(s, "SELECT session, slot, substr(text, 1, 3) FROM flagstrings", "friends|3|');");
    assert_sql(s, "SELECT session, player, map FROM players WHERE x = 1.5 AND y = 0 AND z = -2",
               "friends|Vi|meadow");
    assert_sql(s, "SELECT health, stamina FROM players", "3|97");
    assert_sql(s, "SELECT session, player, container, item, count FROM inventory ORDER BY item",
               "friends|-|key|gate_key|1;friends|Vi|bag|honey|3;friends|Vi|bag|leaf|2");
    assert_sql(
        s,
        "SELECT session, frame, player, change FROM ledger WHERE time > '2020-01-01' ORDER BY id",
        "friends|600|Vi|25;friends|600|-|1");
}

SAVE_TEST(blank_records_delete_and_containers_are_replaced_whole)
{
    save_full_batch(s);
    const ItemStack honey = {"honey", .count = 2};
    const SaveRecord changes[] = {
        {RECORD_MONEY, .money = 0},
        {RECORD_BLACKOUT, .blackout = false},
        {RECORD_FLAG, .flag = {.slot = 0}},
        {RECORD_REGIONAL_FLAG, .flag = {2, 7, false}},
        {RECORD_BERRY_FLAG, .flag = {.slot = 4}},
        {RECORD_FLAGVAR, .flagvar = {14, 0}},
        {RECORD_FLAGSTRING, .flagstring = {3, ""}},
        {RECORD_LATCH, .latch = {"rule", NULL, "FLAG 1", false}},
        {RECORD_LATCH, .latch = {"switch", "meadow", "lever", false}},
        {RECORD_TIMER, .timer = {.name = "gate"}},
        {RECORD_GROUND, .ground = {.map = "meadow", .id = 1}},
        {RECORD_SCENE, .scene = {.player = "Vi"}},
        {RECORD_CONTAINER, .container = {.name = "key"}},
        {RECORD_CONTAINER, .container = {"Vi", "bag", {&honey, 1}}},
    };
    SaveBatch batch = {.frame = 601, .records = {changes, COUNT_OF(changes)}};
    store_commit(s->store, "friends", &batch, NULL);
    expect_reply(s, STORE_COMMITTED);
    assert_int_equal(load(s, "friends").records.count, 5);
    assert_sql(s, "SELECT amount FROM money; SELECT slot FROM flags", "0;31");
    assert_sql(s, "SELECT item, count FROM inventory", "honey|2");
}

SAVE_TEST(a_login_loads_again_but_is_in_no_view)
{
    save_full_batch(s);
    Login login = {.player = "Vi"};
    memset(login.token_hash, 'h', TOKEN_HASH_BYTES);
    store_claim(s->store, "friends", &login, NULL);
    expect_reply(s, STORE_COMMITTED);
    SavedSession session = load(s, "friends");
    assert_int_equal(session.frame, 600);
    assert_int_equal(session.logins.count, 1);
    assert_string_equal(session.logins.items[0].player, "Vi");
    assert_memory_equal(session.logins.items[0].token_hash, login.token_hash, TOKEN_HASH_BYTES);
    assert_sql(
        s,
        either(
            s,
            "SELECT count(*) FROM sqlite_schema WHERE type = 'view' AND sql LIKE '%saved_login%'",
            "SELECT count(*) FROM pg_views WHERE definition LIKE '%saved_login%'"),
        "0");
}

SAVE_TEST(a_load_sees_earlier_jobs_and_not_later_ones)
{
    start_store(s, NULL);
    earn_coin(s, "a", 1);
    store_load(s->store, "a", NULL);
    earn_coin(s, "a", 2);
    expect_reply(s, STORE_COMMITTED);
    assert_int_equal(expect_reply(s, STORE_LOADED).session.records.items[0].money, 1);
    expect_reply(s, STORE_COMMITTED);
}

SAVE_TEST(the_jobs_of_one_flush_share_a_transaction)
{
    start_store(s, NULL);
    for (int i = 0; i < 100; i++)
        earn_coin(s, arena_format(&s->arena, "party %d", i), 1);
    stop_store(s);
    assert_sql(s, "SELECT sum(amount) FROM money", "100");
    assert_sql(
        s, either(s, "SELECT commits FROM saved_writer", "SELECT commits FROM springberry_writer"),
        "1");
}

SAVE_TEST(an_impossible_write_fails_only_its_session_until_it_is_loaded)
{
    start_store(s, NULL);
    earn_coin(s, "bad", 1);
    earn_coin(s, "bad", -2);
    earn_coin(s, "good", 1);
    earn_coin(s, "bad", 3);
    expect_reply(s, STORE_COMMITTED);
    assert_mentions(expect_reply(s, STORE_REJECTED).problem, "amount");
    expect_reply(s, STORE_COMMITTED);
    expect_reply(s, STORE_REJECTED);
    earn_coin(s, "bad", 4);
    expect_reply(s, STORE_REJECTED);

    assert_int_equal(load(s, "bad").frame, 1);
    earn_coin(s, "bad", 2);
    expect_reply(s, STORE_COMMITTED);
    assert_sql(s, "SELECT session, frame FROM ledger ORDER BY id", "bad|1;good|1;bad|2");
}

SAVE_TEST(a_reader_sees_one_state_while_the_server_writes)
{
    save_full_batch(s);
    Error error;
    Database *reader = database_open(&(DatabaseOptions){.path = s->path}, &error);
    assert_non_null(reader);
    SessionSummaries list;
    assert_true(database_begin_read(reader, &error));
    assert_true(sessions_list(reader, &s->arena, &list, &error));
    earn_coin(s, "later", 1);
    expect_reply(s, STORE_COMMITTED);
    assert_true(sessions_list(reader, &s->arena, &list, &error));
    database_close(reader);
    assert_int_equal(list.count, 1);
    assert_string_equal(list.items[0].name, "friends");
    assert_int_equal(list.items[0].money, 25);
    assert_int_equal(list.items[0].flags, 3);
    assert_int_equal(list.items[0].berries, 1);
}

SAVE_TEST(each_query_in_the_manual_returns_rows)
{
    save_full_batch(s);
    earn_coin(s, "newcomers", 1);
    expect_reply(s, STORE_COMMITTED);
    FileBytes manual;
    Error error;
    assert_true(file_read(SOURCE_ROOT "/docs/host/saves.md", 1 << 20, &s->arena, &manual, &error));
    int count = 0;
    for (const char *at = manual.bytes; (at = strstr(at, "```sql")); count++) {
        at += strlen("```sql");
        const char *query = arena_slice(&s->arena, at, strcspn(at, "`"));
        if (!*run_sql(s, query))
            fail_msg("no rows from %s", query);
    }
    assert_true(count >= 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCRATCH(every_type_of_record_survives_a_restart),
        WITH_SCRATCH(writes_after_a_restart_are_not_taken_for_repeats),
        WITH_SCRATCH(loading_creates_nothing),
        WITH_SCRATCH(the_views_show_names_and_units),
        WITH_SCRATCH(blank_records_delete_and_containers_are_replaced_whole),
        WITH_SCRATCH(a_login_loads_again_but_is_in_no_view),
        WITH_SCRATCH(a_load_sees_earlier_jobs_and_not_later_ones),
        WITH_SCRATCH(the_jobs_of_one_flush_share_a_transaction),
        WITH_SCRATCH(an_impossible_write_fails_only_its_session_until_it_is_loaded),
        WITH_SCRATCH(a_reader_sees_one_state_while_the_server_writes),
        WITH_SCRATCH(each_query_in_the_manual_returns_rows),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (!cluster_available())
        return failures;
    struct CMUnitTest in_postgres[COUNT_OF(tests)];
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        in_postgres[i] = tests[i];
        in_postgres[i].setup_func = scratch_set_up_in_postgres;
    }
    return failures + cmocka_run_group_tests(in_postgres, cluster_set_up, cluster_tear_down);
}
