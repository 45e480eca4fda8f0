/* Platforms, ramps, and the speed, jump and abilities that a world gives its players. */
#include <string.h>

#include "protocol/motion/platform.h"
#include "server/sim/core/fold.h"
#include "tests/rules/game.h"

enum { SECOND = FRAMES_PER_SECOND };

#define FIELD_OF(solids, entities)                                            \
    {                                                                         \
        "maps/field.json", "{solids: [" solids "], entities: [" entities "]}" \
    }
#define WORLD_WITH(player)                                            \
    {                                                                 \
        "world.json", "{start: {map: 'field'}, player: {" player "}}" \
    }
#define SHORE "{min: [-9, -1, -9], max: [2, 0, 9]}"
#define FERRY(more) "{type: 'platform', position: [3.5, -0.5, 0], to: [33.5, -0.5, 0], " more "}"

static Vec3 platform_at(const Game *game)
{
    return map_placed(game->session->maps.items[0], 0)->position;
}

static Game *with_rider(Game *game, Guest **rider)
{
    *rider = join(game, "Ana");
    walk_to(*rider, 1, 0);
    put(*rider, 3, 0, 0);
    return game;
}

TEST(it_carries_a_rider_and_an_item_there_and_back)
{
    Guest *ana;
    Game *game = with_rider(
        game_of(FIELD_OF(
            SHORE, FERRY("speed: 10") ", {type: 'item', item: 'leaf', position: [4.9, 0, 1.4]}")),
        &ana);
    run_until(game, platform_at(game).x == units(33.5, 0, 0).x);
    run(game, 5);
    assert_near(position_of(ana), 33, 0, 0);
    assert_near(seen_placed(ana, 1)->position, 34.9, 0, 1.4);
    int described = count_events(ana, EVENT_ENTITIES);
    run_until(game, platform_at(game).x == units(3.5, 0, 0).x);
    assert_int_equal(count_events(ana, EVENT_ENTITIES), described);
    assert_near(position_of(ana), 3, 0, 0);
    game_free(game);
}

TEST(it_runs_only_while_its_query_holds_and_goes_on_from_where_it_stopped)
{
    Game *game = game_of(FIELD_OF(SHORE, FERRY("while: 'FLAG 5'")));
    join(game, "Ana");
    run(game, 2 * SECOND);
    assert_near(platform_at(game), 3.5, -0.5, 0);
    game_free(game);

    game = game_of(FIELD_OF(SHORE,
                            FERRY("while: '!FLAG 5'") ", {type: 'npc', position: [0, 0, 1], says: "
                                                      "'|flag,5,true|a|next||flag,5,false|b'}"));
    Guest *ana = join(game, "Ana");
    run(game, 2 * SECOND - 1);
    press(ana, BUTTON_INTERACT);
    run(game, 3 * SECOND);
    assert_near(platform_at(game), 9.5, -0.5, 0);
    confirm(ana);
    run(game, 3 * SECOND / 2);
    assert_near(platform_at(game), 12.5, -0.5, 0);
    game_free(game);
}

TEST(it_keeps_its_pace_when_the_clock_wraps_and_its_schedule_is_restated)
{
    Game *game = game_of(FIELD_OF(SHORE, FERRY("wait: 0")));
    game->session->outbox.frame = TIME_MASK - SECOND;
    Guest *ana;
    with_rider(game, &ana);
    run(game, 2 * SECOND);
    assert_int_equal(position_of(ana).x - platform_at(game).x, -UNIT / 2);
    Vec3 before = platform_at(game);
    int32_t since = seen_placed(ana, 0)->schedule.since;
    game->session->outbox.frame += 1000 * 20 * SECOND; /* whole rounds */
    run(game, SECOND);
    assert_int_not_equal(seen_placed(ana, 0)->schedule.since, since);
    assert_int_equal(platform_at(game).x, before.x + 3 * UNIT);
    game_free(game);
}

TEST(a_rider_is_saved_where_they_last_stood_ashore)
{
    Guest *ana;
    Game *game = with_rider(
        game_of(FIELD_OF(SHORE ", {min: [6, -9, -9], max: [30, -8, 9]}", FERRY(""))), &ana);
    run(game, 4 * SECOND);
    press(ana, BUTTON_JUMP);
    assert_true(position_of(ana).x > 10 * UNIT);
    leave(ana);
    restart(game);
    ana = join(game, "Ana");
    run(game, SECOND);
    assert_near(position_of(ana), 1, 0, 0);
    game_free(game);
}

TEST(it_pushes_a_player_up_to_a_wall_and_no_further)
{
    Game *game = game_of(FIELD_OF(FLOOR ", {min: [3, 0, -9], max: [3.1, 9, 9]}",
                                  "{type: 'platform', position: [-4, 0, 0], size: [3, 3, 3], to: "
                                  "[9, 0, 0], speed: 20, wait: 9}"));
    Guest *ana = join(game, "Ana");
    run(game, 2 * SECOND);
    assert_near(platform_at(game), 9, 0, 0);
    assert_near(position_of(ana), 2.5, 0, 0);
    game_free(game);
}

TEST(it_neither_lifts_a_player_through_a_ceiling_nor_presses_one_through_the_floor)
{
    Game *game = game_of(FIELD_OF(FLOOR ", {min: [-9, 5, -9], max: [9, 5.1, 9]}",
                                  "{type: 'platform', position: [0, -0.5, 0], to: [0, 9, 0]}"));
    Guest *ana = join(game, "Ana");
    int32_t highest = 0;
    for (int frame = 0; frame < 20 * SECOND; frame++, run(game, 1)) {
        assert_in_range(position_of(ana).y, 0, 3 * UNIT);
        highest = position_of(ana).y > highest ? position_of(ana).y : highest;
    }
    assert_int_equal(highest, 3 * UNIT);
    walk_to(ana, 5, 0);
    run(game, SECOND);
    assert_near(position_of(ana), 5, 0, 0);
    game_free(game);
}

TEST(a_wall_sweeps_an_item_off_and_it_falls)
{
    Game *game = game_of(FIELD_OF(FLOOR ", {min: [9, 4, -9], max: [10, 9, 9]}",
                                  "{type: 'platform', position: [5, 3, 0], to: [20, 3, 0], wait: "
                                  "9}, {type: 'item', item: 'leaf', position: [5, 3.5, 0]}"));
    Guest *ana = join(game, "Ana");
    run(game, 9 * SECOND);
    assert_near(seen_placed(ana, 1)->position, 8.5, 0, 0);
    game_free(game);
}

static void cross_smoothly(Guest *guest, int x, int z, int frames, int32_t most)
{
    hold(guest, x, z, 0);
    while (frames-- > 0) {
        Vec3 before = position_of(guest);
        run(guest->game, 1);
        Vec3 way = vec_sub(position_of(guest), before);
        assert_true(player_of(guest)->body.grounded);
        assert_true(abs(way.x) + abs(way.z) >= WALK_SPEED);
        assert_in_range(abs(way.y), 0, most);
    }
}

TEST(a_ramp_is_crossed_at_full_speed_and_on_the_ground_whichever_way_it_rises)
{
    Game *game =
        game_of(FIELD_OF(FLOOR ", {min: [2, 0, -1], max: [8, 3, 1], ramp: '+x'}, {min: [8, 0, -1], "
                               "max: [10, 3, 1], ramp: '-x'}, {min: [-1, 0, 2], max: [1, 3, 8], "
                               "ramp: '+Z'}, {min: [-1, 0, 8], max: [1, 3, 14], ramp: '-z'}",
                         ""));
    Guest *ana = join(game, "Ana");
    cross_smoothly(ana, 0, 100, 62, UNIT / 8);
    assert_int_equal(position_of(ana).y, 3 * UNIT);
    cross_smoothly(ana, 0, 100, 62, UNIT / 8);
    put(ana, 0, 0, 0);
    cross_smoothly(ana, 100, 0, 62, UNIT / 8);
    assert_int_equal(position_of(ana).y, 3 * UNIT);
    cross_smoothly(ana, 100, 0, 30, UNIT / 4);
    cross_smoothly(ana, -100, 0, 92, UNIT / 4);
    assert_int_equal(position_of(ana).y, 0);
    game_free(game);
}

static int32_t jump_height(Guest *guest)
{
    int32_t highest = 0;
    press(guest, BUTTON_JUMP);
    for (; !player_of(guest)->body.grounded; run(guest->game, 1))
        highest = position_of(guest).y > highest ? position_of(guest).y : highest;
    return highest;
}

TEST(a_world_sets_the_speed_and_the_jump)
{
    Game *game = game_of(WORLD_WITH("speed: 10, jump: 3"), FIELD_OF(FLOOR, ""));
    Guest *ana = join(game, "Ana");
    assert_in_range(jump_height(ana), 3 * UNIT - 20, 3 * UNIT + 20);
    hold(ana, 100, 0, 0);
    run(game, SECOND);
    assert_near(position_of(ana), 12, 0, 0);
    game_free(game);

    game = game_of(WORLD_WITH("jump: 0"), FIELD_OF(FLOOR, ""));
    assert_int_equal(jump_height(join(game, "Ana")), 0);
    game_free(game);
}

static int strikes_after(Guest *guest, StrikeKind kind)
{
    ask(guest, (Request){REQUEST_STRIKE, .strike = kind});
    run(guest->game, SECOND);
    return count_cues(guest, "strike");
}

TEST(a_world_withholds_an_ability_for_good_or_until_a_query_holds)
{
    Game *game =
        game_of(WORLD_WITH("abilities: {throw: false, horn: 'FLAG 5', ice: true}"),
                FIELD_OF(FLOOR, "{type: 'npc', position: [0, 0, 1], says: '|flag,5,true|a'}"));
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_THROW);
    run(game, SECOND);
    assert_int_equal(count_cues(ana, "throw"), 0);
    assert_int_equal(strikes_after(ana, STRIKE_HORN), 0);
    assert_int_equal(strikes_after(ana, STRIKE_ICE), 1);
    press(ana, BUTTON_INTERACT);
    confirm(ana);
    run(game, SECOND);
    assert_int_equal(strikes_after(ana, STRIKE_HORN), 2);
    game_free(game);
}

TEST(check_names_each_mistake)
{
    TextBuffer out = {0};
    const char *said =
        faults_of(&out, WORLD_WITH("speed: 99, abilities: {horn: 'FLAGG 5'}"),
                  FIELD_OF(FLOOR ", {min: [2, 0, 2], max: [3, 9, 3], ramp: '+x'}, {min: [2, 0, 2], "
                                 "max: [3, 1, 3], ramp: 'up'}",
                           "{type: 'platform', position: [9, 0, 0]}, {type: 'platform', position: "
                           "[9, 0, 0], to: [9000, 0, 0], speed: 1}"));
    const char *causes[] = {"player.speed",   "FLAGG",         "a ramp rises by at most",
                            "the way uphill", "either \"to\"", "more than an hour"};
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (!strstr(said, causes[i]))
            fail_msg("nothing about %s in: %s", causes[i], said);
    ARRAY_FREE(out);
    said =
        faults_of(&out, FIELD_OF(FLOOR, "{type: 'platform', position: [9, 0, 0], to: [9, -2, 0]}"));
    assert_non_null(strstr(said, "inside a solid at its stop 9, -2, 0"));
    ARRAY_FREE(out);
}

TEST(a_zone_that_a_rider_passes_through_does_not_put_their_respawn_point_in_the_air)
{
    Guest *ana;
    Game *game = with_rider(
        game_of(FIELD_OF(
            SHORE, FERRY("") ", {type: 'respawn_zone', position: [8, 0, 0], size: [2, 2, 2]}")),
        &ana);
    run(game, 5 * SECOND);
    assert_near(player_of(ana)->respawn, 1, 0, 0);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_carries_a_rider_and_an_item_there_and_back),
        cmocka_unit_test(it_runs_only_while_its_query_holds_and_goes_on_from_where_it_stopped),
        cmocka_unit_test(it_keeps_its_pace_when_the_clock_wraps_and_its_schedule_is_restated),
        cmocka_unit_test(a_rider_is_saved_where_they_last_stood_ashore),
        cmocka_unit_test(it_pushes_a_player_up_to_a_wall_and_no_further),
        cmocka_unit_test(
            it_neither_lifts_a_player_through_a_ceiling_nor_presses_one_through_the_floor),
        cmocka_unit_test(a_wall_sweeps_an_item_off_and_it_falls),
        cmocka_unit_test(a_ramp_is_crossed_at_full_speed_and_on_the_ground_whichever_way_it_rises),
        cmocka_unit_test(a_world_sets_the_speed_and_the_jump),
        cmocka_unit_test(a_world_withholds_an_ability_for_good_or_until_a_query_holds),
        cmocka_unit_test(check_names_each_mistake),
        cmocka_unit_test(
            a_zone_that_a_rider_passes_through_does_not_put_their_respawn_point_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
