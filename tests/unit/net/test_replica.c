#include "base/random.h"
#include "server/net/replica.h"
#include "tests/test.h"

enum { BUDGET = 1172, SMALLEST_BUDGET = 548, OWN_ID = 3 };

/* A map of walkers in a line, one unit apart, and one client watching from walker OWN_ID. */
typedef struct Fixture {
    Replicator replicator;
    Replica replica;
    SnapshotHistory history;
    EntityRow *rows;
    View view;
} Fixture;

static Fixture *fixture_open(size_t count)
{
    Fixture *fixture = NEW(Fixture);
    fixture->rows = NEW_ARRAY(EntityRow, count);
    for (int32_t i = 0; i < (int32_t)count; i++)
        fixture->rows[i] = (EntityRow){.id = i + 1, .x = i * UNIT / ROW_GRAIN, .y = 500};
    fixture->view = (View){.rows = fixture->rows, .row_count = count};
    fixture->view.self.body.position = (Vec3){(OWN_ID - 1) * UNIT, 500 * ROW_GRAIN, 0};
    return fixture;
}

static void fixture_close(Fixture *fixture)
{
    replica_free(&fixture->replica, &fixture->replicator);
    assert_int_equal(fixture->replicator.pool.in_use, 0);
    replicator_free(&fixture->replicator);
    snapshot_history_free(&fixture->history);
    free(fixture->rows);
    free(fixture);
}

static Slice send_next(Fixture *fixture, size_t budget)
{
    fixture->view.frame += FRAMES_PER_SNAPSHOT;
    for (size_t i = 0; i < fixture->view.row_count; i++)
        fixture->rows[i].z = (fixture->rows[i].z + 7) % 100;
    Slice snapshot =
        replica_encode(&fixture->replica, &fixture->replicator, &fixture->view, budget);
    replicator_end_batch(&fixture->replicator);
    assert_in_range(snapshot.size, 1, budget);
    return snapshot;
}

/* Decodes as the client does, and checks every row that came against the truth. */
static const View *deliver(Fixture *fixture, Slice snapshot)
{
    const View *view = NULL;
    Error error;
    assert_int_equal(snapshot_decode(snapshot, &fixture->history, &view, &error), DECODED_OK);
    assert_memory_equal(&view->self, &fixture->view.self, sizeof(SelfState));
    for (size_t i = 0; i < view->row_count; i++)
        assert_memory_equal(&view->rows[i], &fixture->rows[view->rows[i].id - 1],
                            sizeof(EntityRow));
    return view;
}

static void acknowledge(Fixture *fixture, int64_t frame)
{
    replica_acknowledge(&fixture->replica, &fixture->replicator, frame);
}

static bool next_is_whole(Fixture *fixture)
{
    SnapshotHistory empty = {0};
    const View *view = NULL;
    Error error;
    Decoded decoded = snapshot_decode(send_next(fixture, BUDGET), &empty, &view, &error);
    snapshot_history_free(&empty);
    return decoded == DECODED_OK;
}

TEST(only_a_kept_frame_becomes_a_base)
{
    Fixture *fixture = fixture_open(12);
    assert_true(next_is_whole(fixture));
    const int64_t useless[] = {0, -3, 1, FRAMES_PER_SNAPSHOT, INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(useless); i++) {
        assert_true(next_is_whole(fixture));
        acknowledge(fixture, fixture->view.frame);
        assert_false(next_is_whole(fixture));
        acknowledge(fixture, useless[i]);
    }
    assert_true(next_is_whole(fixture));
    fixture_close(fixture);
}

TEST(a_base_expires_before_the_client_forgets_it)
{
    Fixture *fixture = fixture_open(12);
    acknowledge(fixture, deliver(fixture, send_next(fixture, BUDGET))->frame);
    for (int i = 1; i < SNAPSHOT_HISTORY; i++)
        deliver(fixture, send_next(fixture, BUDGET));
    assert_true(fixture->replica.has_base);
    assert_true(next_is_whole(fixture));
    fixture_close(fixture);
}

TEST(a_frame_is_sent_once)
{
    Fixture *fixture = fixture_open(12);
    send_next(fixture, BUDGET);
    Slice again = replica_encode(&fixture->replica, &fixture->replicator, &fixture->view, BUDGET);
    assert_int_equal(again.size, 0);
    fixture_close(fixture);
}

TEST(a_party_shares_copies_and_acknowledging_recycles_them)
{
    Fixture *fixture = fixture_open(12);
    Replica party[4] = {0};
    for (int i = 0; i < 100; i++) {
        fixture->view.frame += FRAMES_PER_SNAPSHOT;
        for (size_t seat = 0; seat < COUNT_OF(party); seat++) {
            replica_encode(&party[seat], &fixture->replicator, &fixture->view, BUDGET);
            replica_acknowledge(&party[seat], &fixture->replicator, fixture->view.frame);
        }
        replicator_end_batch(&fixture->replicator);
        assert_int_equal(fixture->replicator.pool.in_use, 1);
    }
    assert_null(fixture->replicator.pool.spare->next_spare);
    for (size_t seat = 0; seat < COUNT_OF(party); seat++)
        replica_free(&party[seat], &fixture->replicator);
    fixture_close(fixture);
}

TEST(the_client_stays_right_under_loss_as_the_crowd_comes_and_goes)
{
    Fixture *fixture = fixture_open(1500);
    Random random = {1};
    for (int i = 0; i < 600; i++) {
        if (i % 10 == 0)
            fixture->view.row_count = random_below(&random, i % 20 ? 1500 : 40);
        Slice snapshot = send_next(fixture, i < 300 ? BUDGET : SMALLEST_BUDGET);
        if (random_below(&random, 3) == 0)
            continue;
        const View *view = deliver(fixture, snapshot);
        if (fixture->view.row_count < 30)
            assert_int_equal(view->row_count, fixture->view.row_count);
        if (random_below(&random, 3) > 0)
            acknowledge(fixture, view->frame);
    }
    fixture_close(fixture);
}

static void expect_fair_turns(bool acknowledging, size_t budget)
{
    enum { ROWS = 1000, SNAPSHOTS = 200, NEAR_ID = MAX_SEATS + 1 };
    Fixture *fixture = fixture_open(ROWS);
    int turns[ROWS + 1] = {0};
    for (int i = 0; i < SNAPSHOTS; i++) {
        const View *view = deliver(fixture, send_next(fixture, budget));
        for (size_t row = 0; row < view->row_count; row++)
            turns[view->rows[row].id]++;
        if (acknowledging)
            acknowledge(fixture, view->frame);
    }
    assert_int_equal(turns[OWN_ID], SNAPSHOTS);
    for (int id = 1; id <= ROWS; id++)
        assert_in_range(turns[id], 2, SNAPSHOTS);
    assert_true(turns[NEAR_ID] > 3 * turns[ROWS]);
    fixture_close(fixture);
}

TEST(in_a_crowd_near_rows_come_often_and_all_get_a_turn)
{
    expect_fair_turns(true, BUDGET);
    expect_fair_turns(false, BUDGET);
    expect_fair_turns(false, SMALLEST_BUDGET);
}

TEST(a_lean_client_stays_right_however_late_it_acknowledges_and_whatever_is_lost)
{
    Random random = {3};
    for (size_t count = 12; count < 2000; count *= 10) {
        Fixture *fixture = fixture_open(count);
        fixture->replica.lean = true;
        for (int i = 0; i < 400; i++) {
            Slice snapshot = send_next(fixture, BUDGET);
            if (random_below(&random, 4) == 0)
                continue;
            int64_t frame = deliver(fixture, snapshot)->frame;
            if (random_below(&random, i < 200 ? 2 : 16) == 0)
                acknowledge(fixture, frame);
        }
        fixture_close(fixture);
    }
}

static int count_sent(Fixture *fixture, int due, bool resting)
{
    int sent = 0;
    for (; due > 0; due--) {
        fixture->view.frame += FRAMES_PER_SNAPSHOT;
        if (replica_withholds(&fixture->replica, &fixture->view, resting))
            continue;
        deliver(fixture,
                replica_encode(&fixture->replica, &fixture->replicator, &fixture->view, BUDGET));
        replicator_end_batch(&fixture->replicator);
        sent++;
    }
    return sent;
}

TEST(a_resting_client_is_spared_repeats_but_hears_of_a_change_at_once)
{
    Fixture *fixture = fixture_open(4);
    fixture->replica.lean = true;
    assert_int_equal(count_sent(fixture, 20, false), 20);
    assert_int_equal(count_sent(fixture, 6, true), 6);
    assert_int_equal(count_sent(fixture, 43, true), 4);
    fixture->rows[0].facing++;
    assert_int_equal(count_sent(fixture, 1, true), 1);
    assert_int_equal(fixture->history.withheld, 7);
    assert_int_equal(count_sent(fixture, 6, true), 6);
    fixture_close(fixture);
}

/* An S for each snapshot that is sent as the first row walks on, and a dot for each that is not. */
static void assert_sent_while_walking(Fixture *fixture, int32_t pace, const char *expected)
{
    char sent[32] = "";
    for (size_t i = 0; expected[i]; i++) {
        fixture->rows[0].x += pace;
        sent[i] = count_sent(fixture, 1, true) ? 'S' : '.';
    }
    assert_string_equal(sent, expected);
}

TEST(a_walker_coasts_only_once_a_turn_or_an_event_has_been_told_with_one_to_spare)
{
    Fixture *fixture = fixture_open(4);
    fixture->replica.lean = true;
    count_sent(fixture, 20, true);
    assert_sent_while_walking(fixture, 20, "SSS....S....S.");
    assert_sent_while_walking(fixture, -20, "SSS....S.");
    replica_note_event(&fixture->replica);
    assert_sent_while_walking(fixture, -20, "SS....S");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_kept_frame_becomes_a_base),
        cmocka_unit_test(a_base_expires_before_the_client_forgets_it),
        cmocka_unit_test(a_frame_is_sent_once),
        cmocka_unit_test(a_party_shares_copies_and_acknowledging_recycles_them),
        cmocka_unit_test(the_client_stays_right_under_loss_as_the_crowd_comes_and_goes),
        cmocka_unit_test(in_a_crowd_near_rows_come_often_and_all_get_a_turn),
        cmocka_unit_test(
            a_lean_client_stays_right_however_late_it_acknowledges_and_whatever_is_lost),
        cmocka_unit_test(a_resting_client_is_spared_repeats_but_hears_of_a_change_at_once),
        cmocka_unit_test(
            a_walker_coasts_only_once_a_turn_or_an_event_has_been_told_with_one_to_spare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
