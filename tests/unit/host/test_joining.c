#include <sched.h>

#include "server/host/admin/reload.h"
#include "server/host/state.h"
#include "server/net/connection.h"
#include "tests/unit/host/rig.h"

static void assert_joined(const Guest *guest)
{
    assert_int_equal(guest->events.items[0].type, EVENT_JOINED);
    assert_int_equal(guest_parting(guest), REASON_UNKNOWN);
}

TEST(a_first_login_gets_the_token_that_alone_opens_its_name_after_a_restart)
{
    Rig *rig = rig_open();
    Guest *first = rig_join(rig, "party", "ada", NULL);
    assert_joined(first);
    const char *token = first->events.items[0].joined.token;
    assert_non_null(token);
    assert_true(rig_stop(rig));

    rig_start(rig);
    assert_int_equal(guest_parting(rig_join(rig, "party", "ada", NULL)), REASON_NAME_TAKEN);
    assert_int_equal(guest_parting(rig_join(rig, "party", "ada", TOKEN)), REASON_NAME_TAKEN);
    Guest *again = rig_join(rig, "party", "ada", token);
    assert_joined(again);
    assert_null(again->events.items[0].joined.token);
    assert_joined(rig_join(rig, "another party", "ada", NULL));
    rig_free(rig);
}

TEST(a_client_may_bring_its_own_token_but_not_a_short_one)
{
    Rig *rig = rig_open();
    assert_int_equal(guest_parting(rig_join(rig, "party", "ada", "1234")), REASON_MALFORMED);
    Guest *ada = rig_join(rig, "party", "ada", TOKEN);
    assert_joined(ada);
    assert_string_equal(ada->events.items[0].joined.token, TOKEN);
    rig_free(rig);
}

TEST(a_full_session_refuses_a_newcomer_but_lets_a_player_replace_themselves)
{
    Rig *rig = rig_open();
    for (int i = 0; i < MAX_SEATS; i++)
        assert_joined(rig_join(rig, "party", arena_format(&rig->arena, "p%d", i), TOKEN));
    assert_int_equal(guest_parting(rig_join(rig, "party", "late", NULL)), REASON_SESSION_FULL);
    assert_int_equal(rig_query(rig, "SELECT count(*) FROM saved_login"), MAX_SEATS);

    assert_joined(rig_join(rig, "party", "p3", TOKEN));
    AWAIT(rig, guest_parting(rig->guests.items[3]) == REASON_REPLACED);
    AWAIT(rig, guest_heard(rig->guests.items[0], EVENT_PLAYER_LEFT));
    rig_free(rig);
}

static int count_seated(const Host *host)
{
    int seated = 0;
    ARRAY_EACH (Instance *const, instance, host->instances)
        seated += instance_count_seated(*instance);
    return seated;
}

/* Telling of the rig's coins takes over a quarter of what a tick may tell newcomers. */
TEST(a_crowd_is_seated_a_few_at_a_time_and_each_session_gets_its_turn)
{
    enum { SESSIONS = 6, CROWD = 4 * SESSIONS };
    Rig *rig = rig_open();
    for (int i = 0; i < SESSIONS; i++)
        rig_join(rig, arena_format(&rig->arena, "s%d", i), "host", TOKEN);
    for (int i = 0; i < CROWD; i++) {
        Guest *guest =
            guest_open(host_address(rig->host), arena_format(&rig->arena, "s%d", i % SESSIONS),
                       arena_format(&rig->arena, "p%d", i), TOKEN);
        ARRAY_PUSH(rig->guests, guest);
    }
    for (int seated = SESSIONS; seated < SESSIONS + CROWD;) {
        AWAIT(rig, count_seated(rig->host) > seated);
        assert_in_range(count_seated(rig->host) - seated, 1, 4);
        seated = count_seated(rig->host);
        Instance *last = rig->host->instances.items[SESSIONS - 1];
        assert_true(seated < SESSIONS + CROWD / 2 || last->seats[1]);
    }
    ARRAY_EACH (Guest *, guest, rig->guests)
        AWAIT(rig, guest_heard(*guest, EVENT_JOINED));
    rig_free(rig);
}

static Guest *join_and_catch_up(Rig *rig, const char *session)
{
    Guest *guest = rig_join(rig, session, "ada", TOKEN);
    guest_sync(guest, 1);
    AWAIT(rig, guest_heard(guest, EVENT_SYNCED));
    return guest;
}

/* The guests are polled once in twenty ticks, as if the link were slow. */
TEST(a_reload_waits_for_a_slow_link_and_drops_nobody)
{
    enum { SESSIONS = 24 };
    Rig *rig = rig_open();
    for (int i = 0; i < SESSIONS; i++)
        join_and_catch_up(rig, arena_format(&rig->arena, "s%d", i));
    rig->host->transport->max_arrears = (size_t)1024 * 1024;

    Reload reload = {.folder = arena_format(&rig->arena, "%s/world", rig->folder)};
    reload_begin(&reload, rig->host);
    AWAIT(rig, reload_has_read(&reload));
    for (int tick = 1; !reload_continue(&reload, rig->host); tick++) {
        assert_true(tick < PATIENCE_TICKS);
        if (tick % 20 == 0)
            rig_run_paced(rig);
        else
            host_tick(rig->host, rig->now_ms);
    }
    assert_int_equal(reload.sessions_moved, SESSIONS);
    ARRAY_EACH (Guest *, guest, rig->guests) {
        guest_sync(*guest, 2);
        AWAIT(rig, guest_count(*guest, EVENT_SYNCED) == 2 || guest_parting(*guest));
        assert_int_equal(guest_parting(*guest), REASON_UNKNOWN);
    }
    assert_true(rig_stop(rig));
    reload_free(&reload);
    rig_free(rig);
}

TEST(a_reload_gives_a_party_with_large_maps_a_tick_for_each_player)
{
    enum { SESSIONS = 3, PARTY = 4 };
    Rig *rig = rig_open();
    for (int i = 0; i < SESSIONS * PARTY; i++)
        rig_join(rig, arena_format(&rig->arena, "s%d", i / PARTY),
                 arena_format(&rig->arena, "p%d", i), TOKEN);

    Reload reload = {.folder = arena_format(&rig->arena, "%s/world", rig->folder)};
    reload_begin(&reload, rig->host);
    AWAIT(rig, reload_has_read(&reload));
    for (size_t tick = 0; !reload_continue(&reload, rig->host); tick++) {
        assert_int_equal(reload.sessions_moved, tick / PARTY + 1);
        rig_run(rig, 1);
    }
    assert_int_equal(reload.sessions_moved, SESSIONS);
    assert_true(rig_stop(rig));
    reload_free(&reload);
    rig_free(rig);
}

TEST(a_client_that_reads_nothing_holds_up_joins_for_a_while_only)
{
    enum { STUCK_BYTES = 4 * 1024 * 1024 };
    Rig *rig = rig_open();
    Guest *deaf = join_and_catch_up(rig, "party");
    ARRAY_REMOVE(rig->guests, 0);
    Transport *transport = rig->host->transport;
    transport->max_arrears = (size_t)STUCK_BYTES / 2 * 3;
    Slice event = {ARENA_ARRAY(&rig->arena, uint8_t, STUCK_BYTES), STUCK_BYTES};
    connection_send(transport->connections.items[0], event);

    uint64_t stuck_ms = rig->now_ms;
    Guest *bo = rig_knock(rig, "party", "bo", TOKEN);
    while (rig->now_ms < stuck_ms + MAX_CONGESTION_MS) {
        assert_int_equal(count_seated(rig->host), 1);
        rig_run(rig, 1);
    }
    AWAIT(rig, guest_heard(bo, EVENT_MAP));
    assert_true(connection_arrears(transport->connections.items[0]) > STUCK_BYTES);
    guest_free(deaf);
    rig_free(rig);
}

TEST(a_session_that_is_stopped_while_it_loads_seats_nobody)
{
    Rig *rig = rig_open();
    Guest *ada = guest_open(host_address(rig->host), "party", "ada", TOKEN);
    ARRAY_PUSH(rig->guests, ada);
    AWAIT(rig, rig->host->instances.count == 1);
    assert_true(host_instance(rig->host, "party")->loading);
    while (store_statistics(rig->host->services.store).backlog > 0)
        sched_yield(); /* so that the next tick finds the save loaded */
    assert_true(rig_stop(rig));
    assert_int_equal(guest_parting(ada), REASON_SHUTDOWN);
    assert_null(guest_heard(ada, EVENT_JOINED));
    assert_int_equal(rig_query(rig, "SELECT count(*) FROM saved_login"), 0);
    rig_free(rig);
}

TEST(an_empty_session_is_saved_and_unloaded_and_the_host_falls_idle)
{
    Rig *rig = rig_open();
    assert_true(host_is_idle(rig->host));
    Guest *ada = rig_join(rig, "party", "ada", TOKEN);
    assert_false(host_is_idle(rig->host));
    guest_leave(ada);
    AWAIT(rig, rig->host->instances.count == 0);
    assert_int_equal(rig_query(rig, "SELECT count(*) FROM players"), 1);
    assert_true(host_is_idle(rig->host));
    rig_free(rig);
}

TEST(a_join_at_any_moment_of_an_unload_finds_the_progress)
{
    Rig *rig = rig_open();
    Guest *ada = rig_join(rig, "party", "ada", TOKEN);
    ada->stick.x = FULL_STICK;
    AWAIT(rig, guest_heard(ada, EVENT_COLLECTED));
    for (int head_start = 0; head_start < 8; head_start++) {
        Guest *next = guest_open(host_address(rig->host), "party", "ada", TOKEN);
        ARRAY_PUSH(rig->guests, next);
        rig_run(rig, head_start);
        guest_leave(ada);
        ada = next;
        AWAIT(rig, guest_heard(ada, EVENT_MAP));
        assert_joined(ada);
        int32_t money = 0;
        ARRAY_EACH (const SaveRecord, record, guest_heard(ada, EVENT_SAVE)->save.records)
            if (record->type == RECORD_MONEY)
                money = record->money;
        assert_int_equal(money, 5);
    }
    rig_free(rig);
}

TEST(every_session_gets_a_snapshot_each_third_tick_in_a_phase_of_its_own)
{
    Rig *rig = rig_open();
    Guest *guests[] = {rig_join(rig, "a", "ada", NULL), rig_join(rig, "b", "bo", NULL),
                       rig_join(rig, "c", "cy", NULL)};
    rig_run(rig, 6);
    for (size_t i = 0; i < COUNT_OF(guests); i++)
        guests[i]->snapshots = 0;
    for (size_t tick = 1; tick <= 60; tick++) {
        rig_run(rig, 1);
        assert_int_equal(guests[0]->snapshots + guests[1]->snapshots + guests[2]->snapshots, tick);
    }
    for (size_t i = 0; i < COUNT_OF(guests); i++)
        assert_int_equal(guests[i]->snapshots, 20);
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_login_gets_the_token_that_alone_opens_its_name_after_a_restart),
        cmocka_unit_test(a_client_may_bring_its_own_token_but_not_a_short_one),
        cmocka_unit_test(a_full_session_refuses_a_newcomer_but_lets_a_player_replace_themselves),
        cmocka_unit_test(a_crowd_is_seated_a_few_at_a_time_and_each_session_gets_its_turn),
        cmocka_unit_test(a_reload_waits_for_a_slow_link_and_drops_nobody),
        cmocka_unit_test(a_reload_gives_a_party_with_large_maps_a_tick_for_each_player),
        cmocka_unit_test(a_client_that_reads_nothing_holds_up_joins_for_a_while_only),
        cmocka_unit_test(a_session_that_is_stopped_while_it_loads_seats_nobody),
        cmocka_unit_test(an_empty_session_is_saved_and_unloaded_and_the_host_falls_idle),
        cmocka_unit_test(a_join_at_any_moment_of_an_unload_finds_the_progress),
        cmocka_unit_test(every_session_gets_a_snapshot_each_third_tick_in_a_phase_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
