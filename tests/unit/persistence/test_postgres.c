/* What can go wrong only with PostgreSQL. test_store.c has what both stores share. */
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "persistence/sql.h"
#include "tests/unit/persistence/cluster.h"
#include "tests/unit/persistence/scratch.h"

#define WAITING_FOR_STANDBY " FROM pg_stat_activity WHERE wait_event = 'SyncRep'"

static atomic_int round_trips;

#ifdef HAVE_LIBPQ
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap dictates these names. */
int __real_PQpipelineSync(void *connection);
int __wrap_PQpipelineSync(void *connection);
/* NOLINTEND(bugprone-reserved-identifier) */

int __wrap_PQpipelineSync(void *connection)
{
    round_trips++;
    return __real_PQpipelineSync(connection);
}
#endif

static void await_sql(Scratch *s, const char *sql, const char *expected)
{
    for (int polls = 0; strcmp(run_sql(s, sql), expected) != 0; polls++) {
        assert_true(polls < 2000);
        usleep(20000);
    }
}

static void configure(Scratch *s, const char *setting, const char *value)
{
    run_sql(s, arena_format(&s->arena, "ALTER SYSTEM SET %s = '%s'", setting, value));
    run_sql(s, "SELECT pg_reload_conf()");
    await_sql(s, arena_format(&s->arena, "SHOW %s", setting), value);
}

static Database *open_database(Scratch *s, DatabaseAccess access)
{
    Error error;
    Database *database =
        database_open(&(DatabaseOptions){.path = s->path, .access = access}, &error);
    if (!database)
        fail_msg("%s", error.message);
    return database;
}

static const char *refusal(Scratch *s, const char *url, DatabaseAccess access)
{
    Error error;
    assert_null(database_open(&(DatabaseOptions){.path = url, .access = access}, &error));
    return arena_text(&s->arena, error.message);
}

static void earn_first_coin(Scratch *s)
{
    start_store(s, NULL);
    earn_coin(s, "a", 1);
    expect_reply(s, STORE_COMMITTED);
}

static void expect_second_coin_once(Scratch *s)
{
    expect_reply(s, STORE_RECOVERED);
    expect_reply(s, STORE_COMMITTED);
    assert_sql(s, "SELECT frame FROM ledger ORDER BY id", "1;2");
}

SAVE_TEST(a_group_costs_few_round_trips_however_large)
{
    enum { SESSIONS = 100 };
    start_store(s, NULL);
    /* The first rounds make the sessions and prepare the statements. */
    for (int total = 1; total <= 4; total++) {
        round_trips = 0;
        for (int i = 0; i < SESSIONS; i++)
            earn_coin(s, arena_format(&s->arena, "\"party\" \\ é %d", i), total);
        for (int i = 0; i < SESSIONS; i++)
            expect_reply(s, STORE_COMMITTED);
    }
    assert_in_range(round_trips, 4, SESSIONS / 2); /* four, and any probes while it was idle */
    assert_sql(s, "SELECT count(*), min(frame), max(frame) FROM sessions", "100|4|4");
    assert_sql(s, "SELECT count(*) FROM ledger GROUP BY session HAVING count(*) <> 4", "");
}

SAVE_TEST(an_outage_delays_writes_and_loses_none)
{
    earn_first_coin(s);
    cluster_stop();
    expect_reply(s, STORE_FAILING); /* although there is nothing to write */
    earn_coin(s, "a", 2);
    store_load(s->store, "b", NULL);
    expect_reply(s, STORE_LOAD_FAILED);
    cluster_start();
    expect_second_coin_once(s);
}

/* The second coin's commit is then on the primary's disk, and waits for a standby. */
static void stall_second_coin(Scratch *s)
{
    earn_first_coin(s);
    configure(s, "synchronous_standby_names", "absent");
    /* Commits wait only once the checkpointer has seen the setting. */
    run_sql(s, "CHECKPOINT");
    earn_coin(s, "a", 2);
    store_flush(s->store);
    await_sql(s, "SELECT count(*)" WAITING_FOR_STANDBY, "1");
}

static void expect_silence_until_replicated(Scratch *s)
{
    expect_reply(s, STORE_FAILING);
    await_sql(s, "SELECT count(*)" WAITING_FOR_STANDBY, "1");
    StoreReply reply;
    assert_false(store_poll(s->store, &reply));
    configure(s, "synchronous_standby_names", "");
    expect_second_coin_once(s);
}

SAVE_TEST(a_commit_that_outlasts_our_patience_is_neither_cancelled_nor_repeated)
{
    stall_second_coin(s);
    const char *first = run_sql(s, "SELECT pid" WAITING_FOR_STANDBY);
    assert_mentions(expect_reply(s, STORE_FAILING).problem, "standby");
    await_sql(s, "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'", "1");
    assert_sql(s, "SELECT pid" WAITING_FOR_STANDBY, first);
    configure(s, "synchronous_standby_names", "");
    expect_second_coin_once(s);
}

SAVE_TEST(a_commit_that_someone_cancels_is_not_taken_for_replicated)
{
    stall_second_coin(s);
    run_sql(s, "SELECT pg_cancel_backend(pid)" WAITING_FOR_STANDBY);
    expect_silence_until_replicated(s);
}

SAVE_TEST(a_commit_whose_answer_is_lost_is_not_repeated)
{
    stall_second_coin(s);
    run_sql(s, "SELECT pg_terminate_backend(pid)" WAITING_FOR_STANDBY);
    expect_silence_until_replicated(s);
}

SAVE_TEST(a_transaction_does_not_go_on_over_a_new_connection)
{
    Database *database = open_database(s, DATABASE_SHARE);
    Error error;
    int64_t backend = 0;
    assert_true(database_begin_write(database, &error));
    assert_true(sql_query(database, "SELECT pg_backend_pid()", &backend, &error));
    run_sql(s, arena_format(&s->arena, "SELECT pg_terminate_backend(%d, 60000)", (int)backend));
    for (int i = 0; i < 2; i++)
        assert_false(sql_script(database, "CREATE TABLE half ()", &error));
    assert_false(database_commit(database, &error));
    assert_false(database_failure_is_permanent(database));
    database_rollback(database);
    assert_true(sql_script(database, "CREATE TABLE half ()", &error));
    database_close(database);
}

SAVE_TEST(a_failed_transaction_does_not_seem_to_commit)
{
    Database *database = open_database(s, DATABASE_SHARE);
    Error error;
    assert_true(database_begin_write(database, &error));
    assert_false(sql_script(database, "SELECT 1 / 0", &error));
    assert_false(database_commit(database, &error));
    database_close(database);
}

SAVE_TEST(commits_are_synchronous_whatever_the_database_prefers)
{
    configure(s, "synchronous_commit", "off");
    Database *database = open_database(s, DATABASE_OWN);
    Error error;
    int64_t on = 0;
    assert_true(
        sql_query(database, "SELECT current_setting('synchronous_commit') = 'on'", &on, &error));
    configure(s, "synchronous_commit", "on");
    assert_int_equal(on, 1);
    database_close(database);
}

static void *open_as_server(void *url)
{
    Error error;
    Database *database =
        database_open(&(DatabaseOptions){.path = url, .access = DATABASE_OWN}, &error);
    if (!database)
        print_error("%s\n", error.message);
    return database;
}

SAVE_TEST(servers_that_start_together_migrate_once)
{
    pthread_t threads[4];
    void *opened[COUNT_OF(threads)];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, open_as_server, (void *)s->path), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], &opened[i]);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_non_null(opened[i]);
        database_close(opened[i]);
    }
    assert_sql(s, "SELECT count(*) FROM springberry_version", "1");
}

SAVE_TEST(a_database_that_is_empty_newer_or_taken_is_refused)
{
    assert_mentions(refusal(s, s->path, DATABASE_READ), "empty");
    run_sql(s, "CREATE TABLE sessions ()");
    assert_mentions(refusal(s, s->path, DATABASE_OWN), "sessions");
    assert_sql(s, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'", "sessions");
    run_sql(s, "DROP TABLE sessions");
    database_close(open_database(s, DATABASE_OWN));
    run_sql(s, "INSERT INTO springberry_version VALUES (99)");
    assert_mentions(refusal(s, s->path, DATABASE_OWN), "newer Springberry (version 99");
}

SAVE_TEST(no_error_shows_a_password)
{
    static const char *const STARTS[] = {
        "me:hunter2@/game?",   "me:hunter2%zz@/game?",       "me:x@hunter2@/game?",
        "me:hunter2/x@/game?", "me@/game?password=hunter2&", "me@/game?password=x&hunter2&",
    };
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        const char *url = arena_format(&s->arena, "postgresql://%shost=%s", STARTS[i], s->folder);
        const char *problem = refusal(s, url, DATABASE_OWN);
        if (strstr(problem, "hunter2") || strchr(problem, '\n'))
            fail_msg("%s", problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_POSTGRES(a_group_costs_few_round_trips_however_large),
        IN_POSTGRES(an_outage_delays_writes_and_loses_none),
        IN_POSTGRES(a_commit_that_outlasts_our_patience_is_neither_cancelled_nor_repeated),
        IN_POSTGRES(a_commit_that_someone_cancels_is_not_taken_for_replicated),
        IN_POSTGRES(a_commit_whose_answer_is_lost_is_not_repeated),
        IN_POSTGRES(a_transaction_does_not_go_on_over_a_new_connection),
        IN_POSTGRES(a_failed_transaction_does_not_seem_to_commit),
        IN_POSTGRES(commits_are_synchronous_whatever_the_database_prefers),
        IN_POSTGRES(servers_that_start_together_migrate_once),
        IN_POSTGRES(a_database_that_is_empty_newer_or_taken_is_refused),
        IN_POSTGRES(no_error_shows_a_password),
    };
    return cluster_available() ? cmocka_run_group_tests(tests, cluster_set_up, cluster_tear_down)
                               : 0;
}
