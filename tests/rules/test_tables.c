/* Conditions, observers, area events and the blackout. */
#include <string.h>

#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/features/actors/actor.h"
#include "server/sim/features/actors/tables.h"
#include "server/sim/features/rooms/rooms.h"
#include "server/sim/features/travel/travel.h"
#include "tests/rules/game.h"

#define WORLD                                                                              \
    {                                                                                      \
        "world.json",                                                                      \
            "{start: {map: 'field'}, events: {'1': '|money,1|', '2': 'Got |var,0|',"       \
            "   '3': '|blackout,true|', '4': '|blackout,false|'},"                         \
            " actors: {ghost: {health: 1, hostile: true, speed: 0, damage: 0}, maid: {},"  \
            "          rat: {health: 1, hostile: true, minor: true, speed: 0, damage: 0}," \
            "          candle: {role: 'candle'}, tap: {role: 'water'}}}"                   \
    }

/* Room 0 is around the start, and room 1 is from x = 10 to 30. A tenth of a unit is a table's. */
#define HOUSE(entities)                                                                           \
    {                                                                                             \
        "maps/field.json", "{solids: [" FLOOR "], scale: 0.1, entities: [" entities "], rooms: [" \
                           " {number: 0, min: [-10, 0, -10], max: [10, 9, 10], lit: true},"       \
                           " {number: 1, min: [10, 0, -10], max: [30, 9, 10], lit: false}]}"      \
    }

#define ACTORS(rows)                                                                \
    {                                                                               \
        "maps/field/characterinfo.csv",                                             \
            "name,pos_x,room_no,create_name,cond_type,CodeName,event_set_no\n" rows \
    }
#define OBSERVERS(rows)                                                                           \
    {                                                                                             \
        "maps/field/observerinfo.csv", "name,pos_x,room_no,cond_type,cond_arg0,cond_string_arg0," \
                                       "do_type,string_arg0,arg0,arg1,arg2,arg3,arg4\n" rows      \
    }
#define EVENTS(rows)                                                                       \
    {                                                                                      \
        "maps/field/eventinfo.csv", "EventNo,pos_x,EventArea,EventIf,EventLoad,EventFlag," \
                                    "disappear_flag,CharacterName,event_parameter\n" rows  \
    }

/* An observer at x = 20 in room 1 that sets flag 9 on this cond_type, cond_arg0 and string. */
#define WATCHER(condition) OBSERVERS("observer,200,1," condition ",7,,9,0,0,0,0\n")

static void set_flag(Game *game, int slot, bool on)
{
    progress_set_flag(&game->session->progress, slot, on);
    save_record(game, &(SaveRecord){RECORD_FLAG, .flag = {0, slot, on}});
    run(game, 3);
}

static void go(Guest *guest, double x)
{
    put(guest, x, 0, 0);
    run(guest->game, 3);
}

static Guest *in_room_1(Game *game)
{
    Guest *ana = join(game, "Ana");
    go(ana, 11);
    return ana;
}

static Entity *actor(const Guest *guest, int row)
{
    const Map *map = player_of(guest)->map;
    return map_placed(map, map->def->tables.first_actor + (size_t)row);
}

static void defeat(const Guest *guest, int row)
{
    entity_remove(actor(guest, row));
    run(guest->game, 3);
}

/* Flag 9 is not set before `action`, and is after it. */
#define assert_sets_flag(game, action)                                                  \
    (assert_false(saved_flag((game), 9)), (action), assert_true(saved_flag((game), 9)), \
     game_free(game))

TEST(cond_types_0_2_5_8_and_15_wait_only_for_a_player_in_the_room)
{
    const WorldFile watchers[] = {WATCHER("0,0,"), WATCHER("2,0,"), WATCHER("5,0,"),
                                  WATCHER("8,0,"), WATCHER("15,0,")};
    for (size_t i = 0; i < COUNT_OF(watchers); i++) {
        Game *game = game_of(WORLD, HOUSE(""), watchers[i]);
        Guest *ana = join(game, "Ana");
        run(game, 5);
        assert_sets_flag(game, go(ana, 11));
    }
}

TEST(cond_type_1_is_within_200_of_a_point_of_the_path)
{
    Game *game =
        game_of(WORLD, HOUSE(""),
                {"maps/field/characterinfo.csv", "name,cond_type,path_name\nmaid,1,hall\n"},
                {"maps/field/railinfo.csv", "name,type\nhall,Linear\n"},
                {"maps/field/path/hall.csv", "pnt0_x,pnt0_y,pnt0_z\n400,0,0\n450,0,0\n"});
    Guest *ana = join(game, "Ana");
    go(ana, 19.5);
    assert_null(seen_placed(ana, 0));
    go(ana, 20.5);
    assert_non_null(seen_placed(ana, 0));
    go(ana, 0);
    assert_non_null(seen_placed(ana, 0));
    game_free(game);
}

TEST(cond_type_3_ignores_minor_enemies_and_other_rooms)
{
    Game *game = game_of(WORLD, HOUSE(""), WATCHER("3,0,"),
                         ACTORS("ghost,250,1\nrat,250,1\nmaid,250,1\nghost,50,0\n"));
    Guest *ana = in_room_1(game);
    assert_sets_flag(game, defeat(ana, 0));
}

TEST(cond_type_4_is_a_window_of_the_clock_unless_its_flag_is_on)
{
    Game *game = game_of(WORLD, HOUSE(""), OBSERVERS("observer,200,1,4,0,,1,,0,0,2,0,3\n"));
    Guest *ana = in_room_1(game);
    run_until(game, count_cues(ana, "lights") == 2);
    assert_int_equal(session_frame(game->session), 2 * FRAMES_PER_SECOND);
    game_free(game);

    game = game_of(WORLD, HOUSE(""), OBSERVERS("observer,200,1,4,0,,1,,5,20,0,21,0\n"));
    ana = in_room_1(game);
    set_flag(game, 5, true);
    assert_string_equal(last_cue(ana, "lights")->cue.text, "on");
    game_free(game);
}

TEST(cond_types_6_and_7_are_ranges_of_6_and_3)
{
    Game *game = game_of(WORLD, HOUSE(""), WATCHER("6,0,"));
    Guest *ana = in_room_1(game);
    go(ana, 13.9);
    assert_sets_flag(game, go(ana, 14.1));
    game = game_of(WORLD, HOUSE(""), WATCHER("7,0,"));
    ana = in_room_1(game);
    go(ana, 16.9);
    assert_sets_flag(game, go(ana, 17.1));
}

static void toggle(const Guest *guest, int row)
{
    Entity *entity = actor(guest, row);
    entity->behaviour->interact(entity, player_of(guest));
    run(guest->game, 3);
}

TEST(cond_types_9_10_and_12_ask_about_candles_and_water)
{
    Game *game =
        game_of(WORLD, HOUSE(""), WATCHER("10,0,"), ACTORS("candle,250,1\ncandle,260,1\n"));
    Guest *ana = in_room_1(game);
    toggle(ana, 0);
    assert_sets_flag(game, toggle(ana, 1));

    game = game_of(WORLD, HOUSE(""), WATCHER("9,0,"), ACTORS("candle,250,1\n"));
    ana = join(game, "Ana");
    toggle(ana, 0);
    go(ana, 11);
    assert_sets_flag(game, toggle(ana, 0));

    game = game_of(WORLD, HOUSE(""), WATCHER("12,0,"), ACTORS("tap,50,0\n"));
    ana = in_room_1(game);
    assert_sets_flag(game, toggle(ana, 0));
}

TEST(cond_types_11_18_and_19_ask_about_flags)
{
    Game *game = game_of(WORLD, HOUSE(""), WATCHER("11,0,"));
    in_room_1(game);
    assert_sets_flag(game, set_flag(game, 91, true));
    game = game_of(WORLD, HOUSE(""), WATCHER("18,40,"));
    in_room_1(game);
    assert_sets_flag(game, set_flag(game, 40, true));
    game = game_of(WORLD, HOUSE(""), WATCHER("19,40,"));
    restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {0, 40, true}});
    in_room_1(game);
    assert_sets_flag(game, set_flag(game, 40, false));
}

TEST(cond_types_13_and_16_follow_the_lights_that_do_type_1_turns_on)
{
    Game *game = game_of(WORLD, HOUSE(""),
                         OBSERVERS("observer,200,1,16,0,,7,,8\nobserver,200,1,18,40,,1\n"
                                   "observer,200,1,13,0,,7,,9\n"));
    in_room_1(game);
    assert_true(saved_flag(game, 8));
    assert_sets_flag(game, set_flag(game, 40, true));
}

TEST(cond_type_17_asks_whether_a_code_name_exists)
{
    Game *game =
        game_of(WORLD, HOUSE(""), WATCHER("17,0,late"), ACTORS("maid,250,1,----,11,late\n"));
    in_room_1(game);
    assert_sets_flag(game, set_flag(game, 91, true));
}

TEST(an_ambush_locks_waits_spawns_and_unlocks_when_its_group_is_dead)
{
    Game *game =
        game_of(WORLD,
                HOUSE("{type: 'door', position: [12, 0, 5], to_inside: 0, enter_to: [12, 0, 8],"
                      " leave_to: [12, 0, 2]}"),
                ACTORS("ghost,250,1,boo\nghost,260,1,boo\nghost,270,1,Boo\n"),
                OBSERVERS("observer,200,1,8,0,,11\nobserver,200,1,8,0,,10,boo,30\n"
                          "observer,200,1,14,0,boo,12\nobserver,200,1,8,0,,9,creak\n"));
    Guest *ana = join(game, "Ana");
    put(ana, 12, 0, 5);
    run(game, 60);
    assert_true(is_free(ana) && !seen_placed(ana, 1));
    run(game, 1); /* 30 of the tables' frames */
    assert_true(seen_placed(ana, 1) && seen_placed(ana, 2) && !seen_placed(ana, 3));
    assert_int_equal(count_cues(ana, "play"), 1);
    assert_string_equal(last_cue(join(game, "Bo"), "doors_locked")->cue.text, "on");

    defeat(ana, 0);
    assert_true(is_free(ana));
    defeat(ana, 1);
    assert_int_equal(travel_of(player_of(ana))->phase, TRAVEL_DOOR);
    game_free(game);
}

TEST(an_unlocker_is_not_spent_before_the_doors_lock)
{
    Game *game = game_of(WORLD, HOUSE(""), ACTORS("ghost,250,1,boo\n"),
                         OBSERVERS("observer,200,1,7,0,,10,boo\n"
                                   "observer,200,1,18,5,,11\nobserver,200,1,3,0,,12\n"));
    Guest *ana = in_room_1(game);
    go(ana, 20);
    set_flag(game, 5, true);
    assert_true(room_locks_in(player_of(ana)));
    defeat(ana, 0);
    assert_false(room_locks_in(player_of(ana)));
    game_free(game);
}

TEST(an_unlocker_outlasts_the_flag_of_the_victory_and_a_rejoin)
{
    Game *game =
        game_of(WORLD, HOUSE(""), ACTORS("ghost,250,1,boo\n"),
                {"maps/field/observerinfo.csv",
                 "room_no,cond_type,cond_string_arg0,do_type,string_arg0,arg0,disappear_flag\n"
                 "1,8,,11,,,9\n1,8,,10,boo,,9\n1,14,boo,7,,9,9\n1,14,boo,12,,,9\n"});
    Guest *ana = in_room_1(game);
    join(game, "Bo");
    leave(ana);
    join(game, "Ana");
    assert_true(room_locks_in(player_of(ana)));
    defeat(ana, 0);
    assert_true(saved_flag(game, 9));
    assert_false(room_locks_in(player_of(ana)));
    game_free(game);
}

TEST(a_lock_does_not_hold_a_player_in_another_inside_than_its_enemies)
{
    const WorldFile lockers[] = {OBSERVERS("observer,200,1,8,0,,11\n"),
                                 OBSERVERS("observer,200,-1,8,0,,11\n")};
    for (size_t i = 0; i < COUNT_OF(lockers); i++) {
        Game *game = game_of(WORLD, HOUSE(""), lockers[i]);
        Player *ana = player_of(in_room_1(game));
        assert_true(room_locks_in(ana));
        ana->body.inside = 0;
        assert_false(room_locks_in(ana));
        game_free(game);
    }
}

TEST(a_newcomer_begins_on_the_open_appear_point_0)
{
    Game *game = game_of(WORLD, HOUSE(""),
                         {"maps/field/characterinfo.csv",
                          "name,pos_x,dir_y,appear_point,disappear_flag\n"
                          "luige,10,0,1,0\nluige,30,180,0,5\nluige,70,90,0,0\n"});
    Guest *ana = join(game, "Ana");
    assert_near(position_of(ana), 3, 0, 0);
    assert_int_equal(player_of(ana)->body.facing, 16);
    set_flag(game, 5, true);
    assert_near(position_of(join(game, "Bo")), 7, 0, 0);
    game_free(game);
}

TEST(rows_that_are_tested_every_frame_are_limited)
{
    TextBuffer rows = {0};
    TextBuffer faults = {0};
    text_append(&rows, "name,cond_type\n");
    for (int i = 0; i < 1999; i++)
        text_append(&rows, "ghost,3\nmaid,2\n");
    assert_non_null(
        strstr(faults_of(&faults, WORLD, HOUSE(""), WATCHER("8,0,"), EVENTS("1,0,9,2\n"),
                         {"maps/field/characterinfo.csv", text_of(&rows)}),
               "at most 2000 observers"));
    ARRAY_FREE(rows);
    ARRAY_FREE(faults);
}

TEST(the_telephone_sets_its_flag_after_another_goes_on_and_off)
{
    Game *game = game_of(WORLD, HOUSE(""), OBSERVERS("iphone,200,1,2,0,,3,,9,40\n"));
    in_room_1(game);
    set_flag(game, 40, true);
    assert_sets_flag(game, set_flag(game, 40, false));
}

TEST(the_blackout_swaps_the_tables_and_is_saved)
{
    Game *game = game_of(WORLD,
                         HOUSE("{type: 'trigger', position: [0, 0, 5], event: 3},"
                               "{type: 'trigger', position: [0, 0, -5], event: 4}"),
                         ACTORS("maid,50,0\n"),
                         {"maps/field/teidencharacterinfo.csv", "name,pos_x\nghost,60\n"},
                         {"maps/field/teidenobserverinfo.csv",
                          "name,room_no,cond_type,do_type,arg0\nobserver,0,2,7,9\n"});
    Guest *ana = join(game, "Ana");
    assert_true(seen_placed(ana, 2) && !seen_placed(ana, 3) && !saved_flag(game, 9));
    walk_to(ana, 0, 5);
    walk_to(ana, 0, 0);
    assert_true(!seen_placed(ana, 2) && seen_placed(ana, 3));
    assert_true(saved_flag(game, 9) && saved_flag(game, 61));

    leave(ana);
    restart(game);
    join(game, "Ana");
    assert_true(!seen_placed(ana, 2) && seen_placed(ana, 3));
    walk_to(ana, 0, -5);
    assert_true(seen_placed(ana, 2) && !seen_placed(ana, 3) && !saved_flag(game, 61));
    game_free(game);
}

TEST(event_if_0_and_5_repeat_each_second)
{
    Game *game = game_of(WORLD, HOUSE(""), EVENTS("1,200,30,0\n"));
    join(game, "Ana");
    run(game, 150);
    assert_int_equal(saved_money(game), 3);
    game_free(game);

    game = game_of(WORLD, HOUSE(""), EVENTS("1,200,30,5\n"));
    Guest *ana = in_room_1(game);
    go(ana, 18);
    run(game, 90);
    assert_int_equal(saved_money(game), 2);
    game_free(game);
}

TEST(event_if_1_needs_the_button_and_passes_its_parameter)
{
    Game *game = game_of(WORLD, HOUSE(""), EVENTS("2,200,30,1,0,0,0,(null),77\n"));
    Guest *ana = in_room_1(game);
    press(ana, BUTTON_INTERACT);
    go(ana, 18);
    assert_true(is_free(ana));
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "Got 77");
    game_free(game);
}

TEST(event_if_2_fires_when_its_flag_comes_on_in_range_and_4_only_on_entering)
{
    Game *game = game_of(WORLD, HOUSE(""), EVENTS("1,200,30,2,0,40,41\n2,200,30,4,0,40\n"));
    Guest *ana = in_room_1(game);
    go(ana, 18);
    set_flag(game, 40, true);
    run(game, 100);
    assert_true(saved_money(game) == 1 && is_free(ana));
    set_flag(game, 41, true);
    go(ana, 11);
    go(ana, 18);
    assert_true(saved_money(game) == 1 && !is_free(ana));
    game_free(game);
}

TEST(event_if_3_needs_the_range_on_entering_the_room)
{
    Game *game = game_of(WORLD, HOUSE(""), EVENTS("1,120,30,3\n"));
    Guest *ana = join(game, "Ana");
    go(ana, 25);
    go(ana, 12);
    assert_int_equal(saved_money(game), 0);
    go(ana, 9.4);
    go(ana, 11);
    run(game, 100);
    assert_int_equal(saved_money(game), 1);
    game_free(game);
}

TEST(event_if_6_is_a_sphere_where_the_others_are_cylinders)
{
    Game *game = game_of(WORLD, HOUSE(""), EVENTS("2,200,30,6\n1,200,30,2\n"));
    Guest *ana = join(game, "Ana");
    put(ana, 20, 8, 0);
    run(game, 2);
    assert_true(saved_money(game) == 1 && is_free(ana));
    run(game, 60);
    assert_false(is_free(ana));
    game_free(game);
}

TEST(event_load_limits_the_times_for_the_whole_party)
{
    Game *game = game_of(WORLD, HOUSE(""), EVENTS("1,0,30,2,2\n"));
    join(game, "Ana");
    join(game, "Bo");
    join(game, "Cy");
    assert_int_equal(saved_money(game), 2);
    game_free(game);
}

TEST(an_event_needs_its_character_alive_with_a_fitting_event_set_no)
{
    Game *game = game_of(WORLD, HOUSE(""), EVENTS("1,200,30,2,0,0,0,maid\n"),
                         ACTORS("maid,50,0,----,2,,2\nmaid,50,0,----,2,,1\nmaid,50,0,----,2,,0\n"));
    Guest *ana = join(game, "Ana");
    for (int row = 1; row <= 3; row++) {
        go(ana, 20);
        go(ana, 0);
        assert_int_equal(saved_money(game), row < 3 ? row : 2);
        if (row < 3)
            defeat(ana, row);
    }
    game_free(game);
}

TEST(rows_that_wait_for_the_dead_or_for_a_flag_are_not_polled)
{
    Game *game = game_of(WORLD, HOUSE(""), ACTORS("ghost,250,1,,0,,0\nmaid,260,1,,3,,0\n"),
                         OBSERVERS("observer,200,1,3,0,,7,,9,0,0,0,0\n"
                                   "observer,200,1,18,9,,7,,10,0,0,0,0\n"));
    Guest *ana = join(game, "Ana");
    go(ana, 20);
    Map *map = player_of(ana)->map;
    assert_false(map->stirred);
    assert_int_equal(tables_of(map)->polled_observers.count, 0);
    assert_int_equal(tables_of(map)->polled_actors.count, 0);

    actor_hurt(map_placed(map, 0), player_of(ana), 1);
    run(game, 2);
    assert_true(saved_flag(game, 9) && saved_flag(game, 10));
    assert_non_null(seen_placed(ana, 1));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cond_types_0_2_5_8_and_15_wait_only_for_a_player_in_the_room),
        cmocka_unit_test(cond_type_1_is_within_200_of_a_point_of_the_path),
        cmocka_unit_test(cond_type_3_ignores_minor_enemies_and_other_rooms),
        cmocka_unit_test(cond_type_4_is_a_window_of_the_clock_unless_its_flag_is_on),
        cmocka_unit_test(cond_types_6_and_7_are_ranges_of_6_and_3),
        cmocka_unit_test(cond_types_9_10_and_12_ask_about_candles_and_water),
        cmocka_unit_test(cond_types_11_18_and_19_ask_about_flags),
        cmocka_unit_test(cond_types_13_and_16_follow_the_lights_that_do_type_1_turns_on),
        cmocka_unit_test(cond_type_17_asks_whether_a_code_name_exists),
        cmocka_unit_test(an_ambush_locks_waits_spawns_and_unlocks_when_its_group_is_dead),
        cmocka_unit_test(an_unlocker_is_not_spent_before_the_doors_lock),
        cmocka_unit_test(an_unlocker_outlasts_the_flag_of_the_victory_and_a_rejoin),
        cmocka_unit_test(a_lock_does_not_hold_a_player_in_another_inside_than_its_enemies),
        cmocka_unit_test(a_newcomer_begins_on_the_open_appear_point_0),
        cmocka_unit_test(rows_that_are_tested_every_frame_are_limited),
        cmocka_unit_test(the_telephone_sets_its_flag_after_another_goes_on_and_off),
        cmocka_unit_test(the_blackout_swaps_the_tables_and_is_saved),
        cmocka_unit_test(event_if_0_and_5_repeat_each_second),
        cmocka_unit_test(event_if_1_needs_the_button_and_passes_its_parameter),
        cmocka_unit_test(event_if_2_fires_when_its_flag_comes_on_in_range_and_4_only_on_entering),
        cmocka_unit_test(event_if_3_needs_the_range_on_entering_the_room),
        cmocka_unit_test(event_if_6_is_a_sphere_where_the_others_are_cylinders),
        cmocka_unit_test(event_load_limits_the_times_for_the_whole_party),
        cmocka_unit_test(an_event_needs_its_character_alive_with_a_fitting_event_set_no),
        cmocka_unit_test(rows_that_wait_for_the_dead_or_for_a_flag_are_not_polled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
