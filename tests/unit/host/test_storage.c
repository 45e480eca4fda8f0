/* What players hear while the database is locked, broken or closing. */
#include "server/host/member.h"
#include "server/host/state.h"
#include "tests/unit/host/rig.h"

static void lock(Rig *rig)
{
    rig_execute(rig, "BEGIN IMMEDIATE");
}

static void unlock(Rig *rig)
{
    rig_execute(rig, "ROLLBACK");
}

static int64_t saved_money(Rig *rig)
{
    return rig_query(rig, "SELECT amount FROM money WHERE session = 'party'");
}

/* Returns a player who has picked up the coin but cannot be told so. */
static Guest *collect_under_lock(Rig *rig)
{
    Guest *ada = rig_join(rig, "party", "ada", TOKEN);
    lock(rig);
    ada->stick.x = FULL_STICK;
    AWAIT(rig, guest_was_notified(ada, "storage_failing"));
    return ada;
}

TEST(progress_is_told_only_once_saved_while_the_game_goes_on)
{
    Rig *rig = rig_open();
    Guest *ada = collect_under_lock(rig);
    size_t snapshots = ada->snapshots;
    AWAIT(rig, ada->snapshots > snapshots + 3);
    assert_null(guest_heard(ada, EVENT_COLLECTED));

    unlock(rig);
    AWAIT(rig, guest_heard(ada, EVENT_COLLECTED));
    assert_int_equal(saved_money(rig), 5);
    assert_true(guest_was_notified(ada, "storage_recovered"));
    rig_free(rig);
}

TEST(only_a_notice_reaches_a_first_login_before_its_claim_is_durable)
{
    Rig *rig = rig_open();
    Guest *ada = rig_join(rig, "party", "ada", NULL);
    lock(rig);
    Guest *bo = rig_knock(rig, "party", "bo", NULL);
    AWAIT(rig, guest_was_notified(ada, "storage_failing"));
    AWAIT(rig, guest_was_notified(bo, "storage_failing"));
    assert_int_equal(bo->events.count + bo->snapshots, 1);

    unlock(rig);
    AWAIT(rig, bo->snapshots > 0 && guest_was_notified(bo, "storage_recovered"));
    assert_int_equal(bo->events.items[1].type, EVENT_JOINED);
    rig_free(rig);
}

TEST(held_events_do_not_pass_to_the_next_login_in_the_seat)
{
    Rig *rig = rig_open();
    Guest *old = collect_under_lock(rig);
    Guest *new = rig_knock(rig, "party", "ada", TOKEN);
    AWAIT(rig, guest_parting(old) == REASON_REPLACED && guest_was_notified(new, "storage_failing"));
    unlock(rig);
    AWAIT(rig, guest_heard(new, EVENT_MAP));
    assert_int_equal(new->events.items[1].type, EVENT_JOINED);
    assert_null(guest_heard(new, EVENT_COLLECTED));
    assert_int_equal(saved_money(rig), 5);
    rig_free(rig);
}

TEST(joins_that_wait_for_the_store_may_leave_or_time_out_and_claim_nothing)
{
    Rig *rig = rig_open();
    collect_under_lock(rig);
    guest_leave(rig_knock(rig, "elsewhere", "bo", NULL));
    Guest *cy = rig_knock(rig, "party", "cy", NULL);
    rig_run(rig, MAX_JOIN_WAIT_TICKS);
    AWAIT(rig, guest_parting(cy) == REASON_STORAGE);

    unlock(rig);
    AWAIT(rig, rig->host->instances.count == 1);
    assert_int_equal(rig_query(rig, "SELECT count(*) FROM saved_login"), 1);
    rig_free(rig);
}

TEST(a_player_returns_to_their_session_while_another_cannot_be_saved)
{
    Rig *rig = rig_open();
    guest_leave(rig_join(rig, "elsewhere", "bo", TOKEN));
    AWAIT(rig, rig->host->instances.count == 0);
    collect_under_lock(rig);
    Guest *bo = rig_join(rig, "elsewhere", "bo", TOKEN);
    assert_int_equal(guest_parting(bo), REASON_UNKNOWN);
    AWAIT(rig, bo->snapshots > 0 && guest_was_notified(bo, "storage_failing"));
    unlock(rig);
    rig_free(rig);
}

static void walk_until_paused(Rig *rig, Guest *guest)
{
    guest->stick.z = FULL_STICK;
    for (int tick = 0; tick < PATIENCE_TICKS && !guest_was_notified(guest, "paused"); tick++)
        rig_run(rig, 1);
    assert_true(guest_was_notified(guest, "paused"));
}

TEST(requests_made_in_a_pause_are_all_answered_or_their_sender_is_told_why_not)
{
    Rig *rig = rig_open();
    Guest *ada = rig_join(rig, "party", "ada", NULL);
    Guest *bo = rig_join(rig, "party", "bo", NULL);
    lock(rig);
    walk_until_paused(rig, ada);
    for (int i = 0; i < MAX_QUEUED_REQUESTS; i++) {
        guest_sync(ada, i);
        guest_sync(bo, i);
        rig_run(rig, 1);
    }
    guest_sync(bo, 0);
    AWAIT(rig, guest_parting(bo) == REASON_FLOODING);

    unlock(rig);
    AWAIT(rig, guest_count(ada, EVENT_SYNCED) == MAX_QUEUED_REQUESTS);
    rig_free(rig);
}

TEST(a_full_backlog_pauses_the_session_and_loses_nothing)
{
    Rig *rig = rig_open();
    Guest *ada = rig_join(rig, "party", "ada", NULL);
    Guest *bo = rig_join(rig, "party", "bo", NULL);
    lock(rig);
    walk_until_paused(rig, ada);

    size_t snapshots = ada->snapshots;
    guest_leave(bo);
    rig_run(rig, 120);
    ada->stick.z = 0;
    rig_run(rig, 60);
    assert_int_equal(ada->snapshots, snapshots);

    unlock(rig);
    AWAIT(rig, guest_was_notified(ada, "resumed") && ada->snapshots > snapshots);
    assert_non_null(guest_heard(ada, EVENT_PLAYER_LEFT));
    assert_in_range(saved_money(rig), MAX_PENDING_WRITES - 10, MAX_PENDING_WRITES + 1);
    assert_int_equal(saved_money(rig), guest_count(ada, EVENT_COLLECTED));
    rig_free(rig);
}

/* Bo knocks late, since a whole backlog takes about as long to build up as a join may wait. */
TEST(whoever_is_admitted_during_a_pause_is_told_of_it)
{
    Rig *rig = rig_open();
    Guest *ada = rig_join(rig, "party", "ada", NULL);
    guest_leave(rig_join(rig, "party", "bo", TOKEN));
    AWAIT(rig, guest_heard(ada, EVENT_PLAYER_LEFT));
    const Instance *party = rig->host->instances.items[0];
    lock(rig);
    ada->stick.z = FULL_STICK;
    for (int tick = 0; gate_pending_writes(&party->gate) < MAX_PENDING_WRITES - 20; tick++) {
        assert_true(tick < PATIENCE_TICKS);
        rig_run(rig, 1);
    }
    ada->stick.z = 0;
    Guest *bo = rig_knock(rig, "party", "bo", TOKEN);
    AWAIT(rig, instance_count_seated(party) == 2);
    walk_until_paused(rig, ada);
    assert_null(guest_heard(bo, EVENT_JOINED));

    unlock(rig);
    AWAIT(rig, guest_was_notified(bo, "resumed"));
    assert_true(guest_was_notified(bo, "paused"));
    rig_free(rig);
}

TEST(a_rejected_write_closes_its_session_untold_and_spares_the_others)
{
    Rig *rig = rig_open();
    Guest *ada = rig_join(rig, "party", "ada", TOKEN);
    Guest *bo = rig_join(rig, "elsewhere", "bo", TOKEN);
    rig_execute(rig, "CREATE TRIGGER refuse BEFORE INSERT ON saved_ledger"
                     " BEGIN SELECT raise(ABORT, 'no'); END");
    ada->stick.x = FULL_STICK;
    AWAIT(rig, guest_parting(ada) == REASON_STORAGE);
    assert_null(guest_heard(ada, EVENT_COLLECTED));
    assert_int_equal(guest_parting(bo), REASON_UNKNOWN);

    rig_execute(rig, "DROP TRIGGER refuse");
    ada = rig_join(rig, "party", "ada", TOKEN);
    ada->stick.x = FULL_STICK;
    AWAIT(rig, guest_heard(ada, EVENT_COLLECTED));
    assert_int_equal(saved_money(rig), 5);
    rig_free(rig);
}

TEST(a_save_that_cannot_be_read_refuses_the_join)
{
    Rig *rig = rig_open();
    guest_leave(rig_join(rig, "party", "ada", TOKEN));
    AWAIT(rig, rig->host->instances.count == 0);
    rig_execute(rig, "DROP TABLE saved_login");
    assert_int_equal(guest_parting(rig_join(rig, "party", "ada", TOKEN)), REASON_STORAGE);
    AWAIT(rig, rig->host->instances.count == 0);
    rig_free(rig);
}

TEST(stopping_saves_then_tells_what_was_held_then_says_goodbye)
{
    Rig *rig = rig_open();
    Guest *ada = collect_under_lock(rig);
    host_stop(rig->host, rig->now_ms);
    assert_int_equal(guest_parting(rig_join(rig, "party", "bo", NULL)), REASON_SHUTDOWN);
    assert_int_equal(guest_parting(ada), REASON_UNKNOWN);
    unlock(rig);
    assert_true(rig_stop(rig));
    assert_non_null(guest_heard(ada, EVENT_COLLECTED));
    assert_int_equal(guest_parting(ada), REASON_SHUTDOWN);
    assert_true(rig_query(rig, "SELECT x > 2 FROM players WHERE player = 'ada'"));
    rig_free(rig);
}

TEST(closing_a_session_saves_it_and_spares_the_others)
{
    Rig *rig = rig_open();
    Guest *ada = rig_join(rig, "party", "ada", TOKEN);
    Guest *bo = rig_join(rig, "elsewhere", "bo", TOKEN);
    Instance *instance = host_instance(rig->host, "party");
    ada->stick.x = -FULL_STICK; /* away from the coins, so that nothing else saves her place */
    AWAIT(rig, session_view(instance->session, 0).self.body.position.x < -2 * UNIT);
    assert_false(rig_query(rig, "SELECT x < -1 FROM players WHERE player = 'ada'"));

    instance_stop(instance, REASON_KICKED, "closed");
    AWAIT(rig, guest_parting(ada) == REASON_KICKED);
    assert_true(rig_query(rig, "SELECT x < -1 FROM players WHERE player = 'ada'"));
    bo->stick.x = FULL_STICK;
    AWAIT(rig, guest_heard(bo, EVENT_COLLECTED));
    rig_free(rig);
}

TEST(stopping_ends_and_reports_failure_if_the_store_never_recovers)
{
    Rig *rig = rig_open();
    Guest *ada = collect_under_lock(rig);
    host_stop(rig->host, rig->now_ms);
    rig->now_ms += STOP_SAVE_MS;
    assert_false(rig_stop(rig));
    assert_null(guest_heard(ada, EVENT_COLLECTED));
    assert_int_equal(guest_parting(ada), REASON_SHUTDOWN);
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(progress_is_told_only_once_saved_while_the_game_goes_on),
        cmocka_unit_test(only_a_notice_reaches_a_first_login_before_its_claim_is_durable),
        cmocka_unit_test(held_events_do_not_pass_to_the_next_login_in_the_seat),
        cmocka_unit_test(joins_that_wait_for_the_store_may_leave_or_time_out_and_claim_nothing),
        cmocka_unit_test(a_player_returns_to_their_session_while_another_cannot_be_saved),
        cmocka_unit_test(requests_made_in_a_pause_are_all_answered_or_their_sender_is_told_why_not),
        cmocka_unit_test(a_full_backlog_pauses_the_session_and_loses_nothing),
        cmocka_unit_test(whoever_is_admitted_during_a_pause_is_told_of_it),
        cmocka_unit_test(a_rejected_write_closes_its_session_untold_and_spares_the_others),
        cmocka_unit_test(a_save_that_cannot_be_read_refuses_the_join),
        cmocka_unit_test(stopping_saves_then_tells_what_was_held_then_says_goodbye),
        cmocka_unit_test(closing_a_session_saves_it_and_spares_the_others),
        cmocka_unit_test(stopping_ends_and_reports_failure_if_the_store_never_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
