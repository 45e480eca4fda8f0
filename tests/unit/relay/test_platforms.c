/* Platforms, ramps and a world's own gait are predicted exactly, however late the commands are. */
#include "tests/unit/relay/outing.h"

enum { SECOND = SB_FRAMES_PER_SECOND, FERRY = 17, LIFT = 18, COIN = 20 };

static const Weather LINKS[] = {{0},
                                {.delay_ms = 40},
                                {.delay_ms = 150},
                                {.delay_ms = 75, .jitter_ms = 30, .loss_percent = 10}};

static SbVec seen(const Player *player, int32_t entity)
{
    return sb_find_entity(player->client, entity)->position;
}

static SbVec feet(const Player *player)
{
    return sb_self(player->client)->position;
}

static void board_ferry(Outing *outing, Player *player)
{
    assert_int_equal(outing_walk(outing, player, 1, 0), SB_WALK_ARRIVED);
    AWAIT(outing, seen(player, FERRY).x > 5);
    AWAIT(outing, seen(player, FERRY).x < 4.01F);
    assert_int_equal(outing_walk(outing, player, 3.5F, 0), SB_WALK_ARRIVED);
}

TEST(a_rider_who_jumps_and_walks_on_and_off_needs_no_correction)
{
    for (size_t i = 0; i < COUNT_OF(LINKS); i++) {
        Outing *outing = outing_open_in("ferry", LINKS[i], 1);
        Player *ada = outing_join(outing, 0, "Ada");
        board_ferry(outing, ada);
        AWAIT(outing, seen(ada, FERRY).x > 6);
        sb_set_input(ada->client, 0, 0, SB_BUTTON_JUMP);
        for (; seen(ada, FERRY).x < 13.99F; outing_run(outing, 1))
            assert_float_equal(feet(ada).x - seen(ada, FERRY).x, -0.5, 0.03);
        assert_int_equal(ada->heard[SB_EVENT_OWN_LANDING], 1);
        assert_int_equal(outing_walk(outing, ada, 20, 0), SB_WALK_ARRIVED);
        assert_float_equal(sb_self(ada->client)->server_position.y, 0, 0);
        assert_int_equal(sb_stats(ada->client)->corrections, 0);
        outing_close(outing);
    }
}

TEST(a_lift_that_a_query_starts_needs_no_correction)
{
    for (size_t i = 0; i < 3; i++) {
        Outing *outing = outing_open_in("ferry", LINKS[i], 1);
        Player *ada = outing_join(outing, 0, "Ada");
        Player *bo = outing_join(outing, 1, "Bo");
        assert_int_equal(outing_walk(outing, ada, -6, -6), SB_WALK_ARRIVED);
        sb_set_input(bo->client, 0, 0, SB_BUTTON_INTERACT);
        AWAIT(outing, feet(ada).y > 6.4F);
        for (; feet(ada).y > 0.3F; outing_run(outing, 1)) {
            assert_true(sb_self(ada->client)->grounded);
            assert_float_equal(feet(ada).y - seen(ada, LIFT).y, 0.5, 0.01);
        }
        assert_int_equal(sb_stats(ada->client)->corrections, 0);
        outing_close(outing);
    }
}

TEST(partners_and_items_are_shown_on_their_platform_and_so_is_its_collider)
{
    Outing *outing = outing_open_in("ferry", LINKS[2], 1);
    Player *ada = outing_join(outing, 0, "Ada");
    Player *bo = outing_join(outing, 1, "Bo");
    board_ferry(outing, ada);
    AWAIT(outing, seen(bo, FERRY).x > 9);
    assert_float_equal(seen(bo, COIN).x - seen(bo, FERRY).x, 1.4, 0.05);
    assert_float_equal(seen(bo, 1).x - seen(bo, FERRY).x, -0.5, 0.25);
    size_t index = 0;
    while (sb_collider_at(bo->client, index)->entity != FERRY)
        index++;
    assert_float_equal(sb_collider_at(bo->client, index)->min.x, seen(bo, FERRY).x - 2, 0.001);
    assert_true(sb_is_platform(bo->client, FERRY) && !sb_is_platform(bo->client, COIN));
    outing_close(outing);
}

TEST(a_rider_stays_aboard_through_an_outage)
{
    Outing *outing = outing_open_in("ferry", LINKS[1], 1);
    Player *ada = outing_join(outing, 0, "Ada");
    board_ferry(outing, ada);
    for (int i = 0; i < 4; i++) {
        outing->relay.weather.blackout = true;
        outing_run(outing, SECOND);
        outing->relay.weather.blackout = false;
        outing_run(outing, SECOND);
        assert_float_equal(feet(ada).x - seen(ada, FERRY).x, -0.5, 0.03);
    }
    outing_close(outing);
}

TEST(a_ramp_is_walked_up_and_down_on_the_ground)
{
    Outing *outing = outing_open_in("ferry", LINKS[1], 1);
    Player *ada = outing_join(outing, 0, "Ada");
    assert_int_equal(outing_walk(outing, ada, 0, 6), SB_WALK_ARRIVED);
    assert_int_equal(outing_walk(outing, ada, -14, 6), SB_WALK_ARRIVED);
    assert_float_equal(feet(ada).y, 4, 0);
    assert_int_equal(outing_walk(outing, ada, 0, 6), SB_WALK_ARRIVED);
    assert_int_equal(ada->heard[SB_EVENT_OWN_LANDING], 0);
    assert_int_equal(sb_stats(ada->client)->corrections, 0);
    assert_true(sb_collider_ramp(ada->client, 2) && !sb_collider_ramp(ada->client, 0));
    outing_close(outing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_who_jumps_and_walks_on_and_off_needs_no_correction),
        cmocka_unit_test(a_lift_that_a_query_starts_needs_no_correction),
        cmocka_unit_test(partners_and_items_are_shown_on_their_platform_and_so_is_its_collider),
        cmocka_unit_test(a_rider_stays_aboard_through_an_outage),
        cmocka_unit_test(a_ramp_is_walked_up_and_down_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
