/* Joining, leaving, saving, and the first-steps world from end to end. */
#include <string.h>

#include "tests/rules/game.h"

#define FIRST_STEPS SOURCE_ROOT "/tests/worlds/first-steps"

TEST(first_steps_plays_through)
{
    Game *game = game_in(FIRST_STEPS);
    Guest *ana = join(game, "Ana");
    walk_to(ana, 8, 0);
    walk_to(ana, -4, 0);
    confirm(ana);
    walk_to(ana, -8, 0);
    assert_string_equal(box_text(ana), "You found an Old Key!");
    confirm(ana);

    walk_to(ana, 0, 8);
    assert_true(last_event(ana, EVENT_SPRING)->spring.jump_to);
    run_until(game, is_free(ana));
    assert_near(position_of(ana), 0, 4, 15.5);
    walk_to(ana, 0, 18);
    confirm(ana);

    assert_int_equal(saved_money(game), 6);
    assert_true(saved_flag(game, 12) && saved_flag(game, 13) && saved_flag(game, 14));
    assert_true(saved_regional_flag(game, 0, 3) && saved_berry(game, 4));
    assert_string_equal(saved_items(game, "Ana", "bag"), "crisp_leaf");
    assert_string_equal(saved_items(game, NULL, "key"), "gate_key");
    game_free(game);
}

TEST(a_straight_spring_launches_at_its_height_as_a_speed)
{
    Game *game = game_in(FIRST_STEPS);
    Guest *ana = join(game, "Ana");
    walk_to(ana, 0, -6);
    assert_int_equal(player_of(ana)->body.rise, 20 * UNIT_PER_SECOND);
    run_until(game, player_of(ana)->body.rise <= 0);
    /* 20 * 20 / 80 = 5 above the last point of contact, which is within the box of height 1. */
    assert_in_range(position_of(ana).y, 5 * UNIT, 6 * UNIT);
    assert_int_equal(count_events(ana, EVENT_SPRING), 1);
    game_free(game);
}

TEST(falling_out_of_the_map_returns_a_player_to_lastpos)
{
    Game *game = game_in(FIRST_STEPS);
    Guest *ana = join(game, "Ana");
    put(ana, 40, 0, 0);
    run_until(game, position_of(ana).y < -49 * UNIT);
    run(game, 4);
    assert_near(position_of(ana), 0, 0, 0);
    game_free(game);
}

TEST(a_returning_player_resumes_where_they_left)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 3, -7);
    leave(ana);
    restart(game);
    assert_near(position_of(join(game, "Ana")), 3, 0, -7);
    game_free(game);
}

TEST(leaving_in_flight_saves_the_flights_target)
{
    Game *game = game_in(FIRST_STEPS);
    Guest *ana = join(game, "Ana");
    walk_to(ana, 0, 8);
    run(game, 10);
    leave(ana);
    assert_near(position_of(join(game, "Ana")), 0, 4, 15.5);
    game_free(game);
}

TEST(a_late_joiner_sees_the_world_as_it_is_but_not_a_partners_bag)
{
    Game *game = game_in(FIRST_STEPS);
    Guest *ana = join(game, "Ana");
    walk_to(ana, -4, 0);
    confirm(ana);
    Guest *bo = join(game, "Bo");
    assert_null(seen_item(bo, "crisp_leaf"));
    assert_non_null(seen_item(bo, "gate_key"));
    assert_string_equal(seen(bo, 1)->name, "Ana");
    assert_string_equal(seen(ana, 2)->name, "Bo");
    ARRAY_EACH (const Event, event, bo->events)
        if (event->type == EVENT_SAVE)
            ARRAY_EACH (const SaveRecord, record, event->save.records)
                assert_int_not_equal(record->type, RECORD_CONTAINER);

    leave(ana);
    assert_null(seen(bo, 1));
    game_free(game);
}

TEST(resting_items_are_not_in_snapshots)
{
    Game *game = game_with("{type: 'item', item: 'leaf', position: [4, 0, 0]},"
                           "{type: 'item', item: 'leaf', position: [8, 3, 0]}");
    Guest *ana = join(game, "Ana");
    assert_int_equal(session_view(game->session, 0).row_count, 2);
    run_until(game, session_view(game->session, 0).row_count == 1);
    assert_near(seen_placed(ana, 1)->position, 8, 0, 0);
    game_free(game);
}

TEST(what_the_world_does_not_define_is_kept_and_reported)
{
    Game *game = game_with("{type: 'item', item: 'leaf', position: [4, 0, 0]}");
    const ItemStack relic = {.item = "relic", .count = 1};
    restart_with(game, (SaveRecord){RECORD_CONTAINER, .container = {"Ana", "bag", {&relic, 1}}});
    restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {0, 9000, true}});
    restart_with(game, (SaveRecord){RECORD_PLAYER, .player = {.name = "Ana", .map = "atlantis"}});
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    confirm(ana);
    assert_string_equal(saved_items(game, "Ana", "bag"), "relic,leaf");
    assert_true(saved_flag(game, 9000));
    const char *warnings = text_of(&game->warnings);
    assert_true(strstr(warnings, "relic") && strstr(warnings, "atlantis") &&
                strstr(warnings, "no longer has the flag 9000"));
    game_free(game);
}

TEST(synced_comes_after_everything_else_in_its_step)
{
    Game *game = game_with("{type: 'item', item: 'MoneySmall', position: [4, 0, 0]}");
    Guest *ana = join(game, "Ana");
    put(ana, 4, 0, 0);
    ask(ana, (Request){REQUEST_SYNC, .sync = 7});
    assert_int_equal(count_events(ana, EVENT_COLLECTED), 1);
    assert_ptr_equal(last_event(ana, EVENT_SYNCED), &ana->events.items[ana->events.count - 1]);
    assert_int_equal(last_event(ana, EVENT_SYNCED)->synced, 7);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(first_steps_plays_through),
        cmocka_unit_test(a_straight_spring_launches_at_its_height_as_a_speed),
        cmocka_unit_test(falling_out_of_the_map_returns_a_player_to_lastpos),
        cmocka_unit_test(a_returning_player_resumes_where_they_left),
        cmocka_unit_test(leaving_in_flight_saves_the_flights_target),
        cmocka_unit_test(a_late_joiner_sees_the_world_as_it_is_but_not_a_partners_bag),
        cmocka_unit_test(resting_items_are_not_in_snapshots),
        cmocka_unit_test(what_the_world_does_not_define_is_kept_and_reported),
        cmocka_unit_test(synced_comes_after_everything_else_in_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
