/* Play resumes by itself, unless it must not. */
#include "tests/unit/relay/outing.h"

enum { SEEDS = 8, SECOND = SB_FRAMES_PER_SECOND };

static void ride_out_blackout(uint64_t seed)
{
    Outing *outing = outing_open(FOUL_WEATHER, seed);
    Player *ada = outing_join(outing, 0, "Ada");
    Player *bo = outing_join(outing, 1, "Bo");
    sb_walk_to(ada->client, 9, 0);
    AWAIT(outing, sb_self(ada->client)->position.x > 4);
    sb_sync(bo->client, 1);
    outing_run(outing, 3);

    outing->relay.weather.blackout = true;
    sb_sync(bo->client, 2);
    outing_run(outing, 3 * SECOND);
    assert_int_equal(sb_state(bo->client), SB_STATE_RECONNECTING);
    sb_sync(bo->client, 3);
    outing_run(outing, 7 * SECOND);
    outing->relay.weather.blackout = false;

    WITHIN(outing, 2 * SECOND, is_playing(ada) && is_playing(bo));
    WITHIN(outing, 5 * SECOND, bo->last_sync == 3);
    assert_int_equal(outing_walk(outing, ada, 4, 0), SB_WALK_ARRIVED);
    assert_int_equal(outing_walk(outing, ada, 8, 0), SB_WALK_ARRIVED);
    outing_run(outing, 5 * SECOND);
    for (Player *player = ada; player <= bo; player++) {
        assert_int_equal(player->heard[SB_EVENT_JOINED], 1);
        assert_int_equal(player->heard[SB_EVENT_PLAYER_LEFT], 0);
        assert_int_equal(player->heard[SB_EVENT_COLLECTED], 2);
        assert_int_equal(player->heard[SB_EVENT_RECONNECTING], 1);
        assert_int_equal(player->heard[SB_EVENT_READY], 2);
    }
    outing_close(outing);
}

TEST(a_ten_second_blackout_costs_no_seat_and_no_event)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        ride_out_blackout(seed);
}

/* Only the server's ping is unanswered, and ENet gives up at the first resend due after 30 s. */
TEST(an_idle_player_keeps_their_seat_after_any_blackout_within_the_deadline)
{
    for (int seconds = 16; seconds <= 24; seconds += 2) {
        for (int delay_ms = 20; delay_ms <= 80; delay_ms += 20) {
            Outing *outing = outing_open((Weather){.delay_ms = delay_ms}, 1);
            Player *ada = outing_join(outing, 0, "Ada");
            outing_run(outing, 4 * SECOND);
            outing->relay.weather.blackout = true;
            outing_run(outing, seconds * SECOND);
            outing->relay.weather.blackout = false;
            outing_run(outing, 30 * SECOND);
            assert_true(is_playing(ada));
            assert_int_equal(ada->heard[SB_EVENT_JOINED], 1);
            outing_close(outing);
        }
    }
}

TEST(a_seat_lost_in_a_long_blackout_is_taken_again)
{
    Outing *outing = outing_open(FOUL_WEATHER, 1);
    Player *ada = outing_join(outing, 0, "Ada");
    outing->relay.weather.blackout = true;
    sb_pause(ada->client, true);
    outing_run(outing, 120 * SECOND);
    assert_in_range(outing->relay.routes.count, 30, 60); /* calls have backed off */
    outing->relay.weather.blackout = false;
    WITHIN(outing, 8 * SECOND, is_playing(ada));
    assert_int_equal(ada->heard[SB_EVENT_JOINED], 2);
    AWAIT(outing, sb_self(ada->client)->paused);
    outing_close(outing);
}

static void survive_restart(uint64_t seed, void (*stop)(Outing *), const char *reason)
{
    Outing *outing = outing_open(FOUL_WEATHER, seed);
    Player *ada = outing_join(outing, 0, "Ada");
    outing_walk(outing, ada, 4, 0);
    AWAIT(outing, sb_money(ada->client) == 5);
    outing->relay.weather.loss_percent = 0; /* so that a goodbye is heard */
    stop(outing);
    sb_walk_to(ada->client, 8, 0);
    WITHIN(outing, 3 * SECOND, sb_state(ada->client) == SB_STATE_RECONNECTING);
    assert_string_equal(ada->last_code, reason);
    outing->relay.weather = FOUL_WEATHER;
    outing_run(outing, (int)seed * SECOND);

    outing_start_server(outing);
    for (int waited = 0; !is_playing(ada); waited++) {
        assert_true(waited < 8 * SECOND);
        assert_true(sb_self(ada->client) && sb_map(ada->client) && sb_money(ada->client) == 5);
        outing_run(outing, 1);
    }
    AWAIT(outing, sb_money(ada->client) == 6);
    assert_int_equal(ada->heard[SB_EVENT_COLLECTED], 2);
    assert_int_equal(ada->heard[SB_EVENT_JOINED], 2);
    assert_int_equal(ada->heard[SB_EVENT_GOODBYE] + ada->heard[SB_EVENT_ERROR], 0);
    outing_close(outing);
}

TEST(play_resumes_after_a_shutdown_or_a_crash)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        survive_restart(seed, outing_stop_server, "shutdown");
        survive_restart(seed, outing_crash_server, "silent");
    }
}

TEST(a_replaced_client_stays_away)
{
    Outing *outing = outing_open(FOUL_WEATHER, 1);
    Player *first = outing_join(outing, 0, "Ada");
    Player *second = outing_join(outing, 1, "Ada");
    outing_run(outing, 20 * SECOND);
    assert_int_equal(sb_state(first->client), SB_STATE_CLOSED);
    assert_string_equal(first->last_code, "replaced");
    assert_true(is_playing(second));
    outing_close(outing);
}

TEST(reconnecting_ends_on_leaving_or_being_switched_off)
{
    Outing *outing = outing_open((Weather){0}, 1);
    Player *ada = outing_join(outing, 0, "Ada");
    Player *bo = outing_join(outing, 1, "Bo");
    outing_stop_server(outing);
    outing_run(outing, SECOND);
    sb_leave(ada->client);
    sb_set_reconnect(bo->client, false);
    outing_start_server(outing);
    outing_run(outing, 5 * SECOND);
    assert_int_equal(sb_state(ada->client), SB_STATE_CLOSED);
    assert_int_equal(sb_state(bo->client), SB_STATE_CLOSED);
    assert_string_equal(bo->last_code, "lost");
    outing_close(outing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ten_second_blackout_costs_no_seat_and_no_event),
        cmocka_unit_test(an_idle_player_keeps_their_seat_after_any_blackout_within_the_deadline),
        cmocka_unit_test(a_seat_lost_in_a_long_blackout_is_taken_again),
        cmocka_unit_test(play_resumes_after_a_shutdown_or_a_crash),
        cmocka_unit_test(a_replaced_client_stays_away),
        cmocka_unit_test(reconnecting_ends_on_leaving_or_being_switched_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
