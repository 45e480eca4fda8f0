/* The beemerang and strikes. A player who has not walked faces +z. */
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"
#include "server/sim/script/dialogue.h"
#include "tests/rules/game.h"

enum { WITHHELD = 41, GRANTED = 11, HOLD = 21 };

#define COIN_AT(position) "{type: 'item', item: 'MoneySmall', position: [" position "]}"

static const EntityInfo *missile(const Guest *guest)
{
    ARRAY_EACH (const EntityInfo, entity, guest->entities)
        if (entity->kind == ENTITY_BEEMERANG)
            return entity;
    return NULL;
}

static void set_flag(Game *game, int slot)
{
    restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {.slot = slot, .on = true}});
}

/* Ends with the frame of the release. Returns whether a throw began. */
static bool press_for(Guest *guest, int frames)
{
    int before = count_cues(guest, "throw");
    hold(guest, 0, 0, BUTTON_THROW);
    run(guest->game, frames);
    hold(guest, 0, 0, 0);
    run(guest->game, 1);
    return count_cues(guest, "throw") > before;
}

/* Ends with the frame on which it appears. */
static void throw(Guest * guest)
{
    assert_true(press_for(guest, 1));
    run(guest->game, 12);
}

static int frames_until_back(Guest *guest)
{
    int frames = 0;
    run_until(guest->game, !missile(guest) || !++frames);
    return frames;
}

static Game *game_with_wall(const char *entities)
{
    TextBuffer map = {0};
    text_append_format(&map,
                       "{solids: [" FLOOR ", {min: [-5, 0, 3], max: [5, 3, 3.1]}], entities: [%s]}",
                       entities);
    Game *game = game_of({"maps/field.json", text_of(&map)});
    ARRAY_FREE(map);
    return game;
}

static bool strike(Guest *guest, StrikeKind kind)
{
    int before = count_cues(guest, "strike");
    ask(guest, (Request){REQUEST_STRIKE, .strike = kind});
    return count_cues(guest, "strike") > before;
}

TEST(a_tap_is_a_press_of_under_20_frames)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    assert_false(press_for(ana, 20));
    assert_true(press_for(ana, 19));
    game_free(game);
}

TEST(it_is_thrown_from_the_ground_only)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_JUMP);
    assert_false(press_for(ana, 1));
    game_free(game);
}

TEST(flag_41_withholds_it_until_flag_11)
{
    Game *game = game_with("");
    set_flag(game, WITHHELD);
    assert_false(press_for(join(game, "Ana"), 1));
    set_flag(game, GRANTED);
    assert_true(press_for(join(game, "Ana"), 1));
    game_free(game);
}

TEST(a_world_may_move_its_flags)
{
    Game *game = game_of({"world.json", "{start: {map: 'field'}, slots: {beemerang_withheld: 5}}"},
                         {"maps/field.json", "{solids: [" FLOOR "]}"});
    set_flag(game, WITHHELD);
    assert_true(press_for(join(game, "Ana"), 1));
    set_flag(game, 5);
    assert_false(press_for(join(game, "Ana"), 1));
    game_free(game);
}

TEST(it_appears_after_12_frames_and_locks_the_thrower_for_15_more)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    press_for(ana, 1);
    hold(ana, FULL_STICK, 0, 0);
    run(game, 11);
    assert_null(missile(ana));
    run(game, 1);
    assert_string_equal(missile(ana)->name, "Ana");
    run(game, 14);
    assert_int_equal(player_locks(player_of(ana)), LOCK_ACTION);
    run(game, 1);
    assert_true(is_free(ana));
    assert_int_equal(position_of(ana).x, 0);
    game_free(game);
}

TEST(a_17_frame_cooldown_follows_the_lock)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    throw(ana);
    run(game, 15 + 16);
    assert_false(strike(ana, STRIKE_HORN));
    assert_true(strike(ana, STRIKE_HORN));
    game_free(game);
}

TEST(each_player_has_one_at_a_time)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    throw(ana);
    run(game, 35);
    assert_false(press_for(ana, 1));
    assert_true(press_for(bo, 1));
    run(game, 20);
    assert_true(press_for(ana, 1));
    game_free(game);
}

TEST(it_goes_out_for_47_frames_and_comes_back_in_8)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    throw(ana);
    run(game, 10);
    assert_near(missile(ana)->position, 0, 0.5, 4.06); /* 7.5 (1 - 0.925^10) */
    run(game, 37);
    assert_near(missile(ana)->position, 0, 0.5, 7.31);
    run(game, 1);
    assert_near(missile(ana)->position, 0, 0.5, 5.12);
    assert_int_equal(frames_until_back(ana), 7);
    game_free(game);
}

TEST(it_flies_along_the_facing_and_returns_to_where_the_thrower_is_now)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    walk_to(ana, -2, 0);
    throw(ana);
    run(game, 47);
    assert_near(missile(ana)->position, -9.31, 0.5, 0);
    put(ana, -9.31, 0, 10);
    run(game, 1);
    assert_near(missile(ana)->position, -9.31, 0.5, 3);
    game_free(game);
}

TEST(a_wall_ends_the_first_half_at_once)
{
    Game *game = game_with_wall(COIN_AT("0, 0, 4"));
    Guest *ana = join(game, "Ana");
    throw(ana);
    run(game, 6); /* 7.5 (1 - 0.925^6) is the first past 2.5, where it meets the wall */
    assert_near(missile(ana)->position, 0, 0.5, 2.5);
    assert_int_equal(frames_until_back(ana), 5); /* 2.5 x 0.7^5 is under 0.45 */
    assert_near(seen_placed(ana, 0)->position, 0, 0, 4);
    game_free(game);
}

TEST(without_flag_21_it_cannot_be_held)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    throw(ana);
    hold(ana, 0, 0, BUTTON_THROW);
    assert_int_equal(frames_until_back(ana), 47 + 8);
    game_free(game);
}

TEST(held_it_hovers_then_draws_back_to_5_and_cannot_be_held_again)
{
    Game *game = game_with("");
    set_flag(game, HOLD);
    Guest *ana = join(game, "Ana");
    throw(ana);
    hold(ana, 0, 0, BUTTON_THROW);
    run(game, 200);
    assert_near(missile(ana)->position, 0, 0.5, 7.31);
    hold(ana, 0, 0, 0);
    run(game, 1);
    hold(ana, 0, 0, BUTTON_THROW);
    run(game, 16); /* 2.31 x 0.85^16 is the first under 0.2 */
    assert_near(missile(ana)->position, 0, 0.5, 5.17);
    assert_int_equal(frames_until_back(ana), 7);
    game_free(game);
}

TEST(held_at_a_wall_it_returns_straight_from_there)
{
    Game *game = game_with_wall("");
    set_flag(game, HOLD);
    Guest *ana = join(game, "Ana");
    throw(ana);
    hold(ana, 0, 0, BUTTON_THROW);
    run(game, 100);
    assert_near(missile(ana)->position, 0, 0.5, 2.5);
    hold(ana, 0, 0, 0);
    assert_int_equal(frames_until_back(ana), 1 + 5);
    game_free(game);
}

TEST(one_throw_brings_several_items_home)
{
    Game *game = game_with(COIN_AT("0, 0, 3") "," COIN_AT("0.5, 0, 8") "," COIN_AT("0, 0, 9"));
    Guest *ana = join(game, "Ana");
    throw(ana);
    frames_until_back(ana);
    assert_int_equal(saved_money(game), 2);
    game_free(game);
}

TEST(it_brings_an_item_to_a_thrower_who_is_running_away)
{
    Game *game = game_with(COIN_AT("0, 0, 5"));
    Guest *ana = join(game, "Ana");
    throw(ana);
    hold(ana, 0, -FULL_STICK, 0);
    frames_until_back(ana);
    assert_int_equal(saved_money(game), 1);
    game_free(game);
}

TEST(it_catches_nothing_on_the_way_back)
{
    Game *game = game_with(COIN_AT("3, 0, 7.3"));
    Guest *ana = join(game, "Ana");
    throw(ana);
    run(game, 47);
    put(ana, 10, 0, 7.3);
    run(game, 1);
    assert_near(missile(ana)->position, 3, 0.5, 7.3);
    run(game, 30);
    assert_near(seen_placed(ana, 0)->position, 3, 0, 7.3);
    game_free(game);
}

TEST(pausing_destroys_it)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    throw(ana);
    ask(ana, (Request){REQUEST_PAUSE, .pause = true});
    assert_null(missile(ana));
    game_free(game);
}

TEST(changing_map_destroys_it)
{
    Game *game = game_of({"maps/field.json", "{solids: [" FLOOR "]}"},
                         {"maps/cave.json", "{solids: [" FLOOR "]}"});
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    throw(ana);
    player_warp(player_of(ana), world_map(game->world, "cave"), &(Vec3){0});
    run(game, 1);
    assert_null(missile(bo));
    game_free(game);
}

TEST(hazards_ignore_it)
{
    Game *game =
        game_with("{type: 'hazard', hazard: 'spikes', position: [0, 0, 4], size: [2, 2, 2]}");
    Guest *ana = join(game, "Ana");
    throw(ana);
    assert_int_equal(frames_until_back(ana), 47 + 8);
    game_free(game);
}

TEST(changing_inside_destroys_it)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    throw(ana);
    player_of(ana)->body.inside = 0;
    run(game, 1);
    assert_null(missile(ana));
    game_free(game);
}

TEST(leaving_destroys_it_and_its_item_drops)
{
    Game *game = game_with(COIN_AT("0, 0, 3"));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    throw(ana);
    run(game, 47);
    leave(ana);
    assert_null(missile(bo));
    run(game, 120);
    assert_near(seen_placed(bo, 0)->position, 0, 0, 7.3);
    game_free(game);
}

TEST(cancel_action_ends_a_wind_up_and_blocks_abilities_for_17_frames)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    press_for(ana, 1);
    player_interrupt(player_of(ana), true);
    assert_true(is_free(ana));
    run(game, 16);
    assert_null(missile(ana));
    assert_false(strike(ana, STRIKE_ICE));
    assert_true(strike(ana, STRIKE_ICE));
    game_free(game);
}

TEST(a_strike_has_a_cue_and_a_30_frame_cooldown)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    assert_true(strike(ana, STRIKE_DASH));
    assert_string_equal(last_cue(ana, "strike")->cue.text, "dash");
    run(game, 29);
    assert_false(strike(ana, STRIKE_DASH));
    assert_true(strike(ana, STRIKE_DASH));
    game_free(game);
}

TEST(a_strike_needs_a_known_kind_and_a_free_player)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    assert_false(strike(ana, STRIKE_UNKNOWN));
    assert_false(strike(ana, STRIKE_BEEMERANG));
    dialogue_start_text(player_of(ana), "Hello", NULL);
    assert_false(strike(ana, STRIKE_HORN));
    assert_false(press_for(ana, 1));
    game_free(game);
}

TEST(a_strike_does_not_land_through_a_wall)
{
    Game *game = game_with_wall("{type: 'spring', position: [0, 0, 4.2]}");
    Guest *ana = join(game, "Ana");
    put(ana, 0, 0, 2.5);
    assert_true(strike(ana, STRIKE_HORN));
    assert_int_equal(count_cues(ana, "wobble"), 0);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_is_a_press_of_under_20_frames),
        cmocka_unit_test(it_is_thrown_from_the_ground_only),
        cmocka_unit_test(flag_41_withholds_it_until_flag_11),
        cmocka_unit_test(a_world_may_move_its_flags),
        cmocka_unit_test(it_appears_after_12_frames_and_locks_the_thrower_for_15_more),
        cmocka_unit_test(a_17_frame_cooldown_follows_the_lock),
        cmocka_unit_test(each_player_has_one_at_a_time),
        cmocka_unit_test(it_goes_out_for_47_frames_and_comes_back_in_8),
        cmocka_unit_test(it_flies_along_the_facing_and_returns_to_where_the_thrower_is_now),
        cmocka_unit_test(a_wall_ends_the_first_half_at_once),
        cmocka_unit_test(without_flag_21_it_cannot_be_held),
        cmocka_unit_test(held_it_hovers_then_draws_back_to_5_and_cannot_be_held_again),
        cmocka_unit_test(held_at_a_wall_it_returns_straight_from_there),
        cmocka_unit_test(one_throw_brings_several_items_home),
        cmocka_unit_test(it_brings_an_item_to_a_thrower_who_is_running_away),
        cmocka_unit_test(it_catches_nothing_on_the_way_back),
        cmocka_unit_test(pausing_destroys_it),
        cmocka_unit_test(changing_map_destroys_it),
        cmocka_unit_test(hazards_ignore_it),
        cmocka_unit_test(changing_inside_destroys_it),
        cmocka_unit_test(leaving_destroys_it_and_its_item_drops),
        cmocka_unit_test(cancel_action_ends_a_wind_up_and_blocks_abilities_for_17_frames),
        cmocka_unit_test(a_strike_has_a_cue_and_a_30_frame_cooldown),
        cmocka_unit_test(a_strike_needs_a_known_kind_and_a_free_player),
        cmocka_unit_test(a_strike_does_not_land_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
