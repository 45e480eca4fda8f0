/* Doors, exits, warps and areas. */
#include <string.h>

#include "server/sim/core/teleport.h"
#include "tests/rules/game.h"

#define MAP(keys, entities) "{" keys " solids: [" FLOOR "], entities: [" entities "]}"
#define DOOR(keys)                                                                             \
    "{type: 'door', position: [3, 0, 0], to_inside: 2, enter_to: [6, 0, 0], leave_to: [1, 0, " \
    "0]," keys "}"
#define EXIT(keys) "{type: 'exit', position: [3, 0, 0], map: 'cave', arrive: [20, 0, 0]," keys "}"
#define WALKS "walk_in: [5, 0, 0], walk_out: [20, 0, 4],"
#define COIN "{type: 'item', item: 'MoneySmall', position: [-3, 0, 0], regionalflag: 5},"
#define two_maps(field, cave) game_of({"maps/field.json", field}, {"maps/cave.json", cave})

static const char *map_of(const Guest *guest)
{
    return last_event(guest, EVENT_MAP)->map.id;
}

static void go_through(Guest *guest, double x, double z)
{
    walk_to(guest, x, z);
    assert_false(is_free(guest));
    run_until(guest->game, is_free(guest));
}

TEST(a_door_toggles_the_inside_and_sets_the_respawn_point)
{
    Game *game = game_with(DOOR(""));
    Guest *ana = join(game, "Ana");
    go_through(ana, 3, 0);
    assert_int_equal(player_of(ana)->body.inside, 2);
    assert_int_equal(last_cue(ana, "door")->cue.value, 2);
    assert_near(position_of(ana), 6, 0, 0);
    assert_near(player_of(ana)->respawn, 6, 0, 0);
    assert_near(player_of(ana)->entrance, 0, 0, 0);

    go_through(ana, 3, 0);
    assert_int_equal(player_of(ana)->body.inside, INSIDE_OUTDOORS);
    assert_near(player_of(ana)->respawn, 1, 0, 0);
    game_free(game);
}

TEST(any_door_leads_out_of_any_inside)
{
    Game *game = game_with(DOOR("") ", {objecttype: 'DoorSameMap', position: [10, 0, 0], data: [7],"
                                    "vectordata: [[8, 0, 0], [13, 0, 0]]}");
    Guest *ana = join(game, "Ana");
    go_through(ana, 3, 0);
    go_through(ana, 10, 0);
    assert_int_equal(player_of(ana)->body.inside, INSIDE_OUTDOORS);
    assert_near(position_of(ana), 13, 0, 0);
    go_through(ana, 10, 0);
    assert_int_equal(player_of(ana)->body.inside, 7);
    game_free(game);
}

TEST(a_door_sets_its_flags_and_only_the_regional_one_removes_it)
{
    Game *game = game_with(DOOR("activationflag: 9"));
    Guest *ana = join(game, "Ana");
    go_through(ana, 3, 0);
    assert_true(saved_flag(game, 9) && seen_placed(ana, 0));
    game_free(game);

    game = game_with(DOOR("regionalflag: 4"));
    ana = join(game, "Ana");
    go_through(ana, 3, 0);
    assert_true(saved_regional_flag(game, 0, 4) && !seen_placed(ana, 0));
    assert_near(position_of(ana), 6, 0, 0);
    game_free(game);
}

TEST(a_minipaused_player_sets_the_flags_without_going_through)
{
    Game *game = game_with(DOOR("activationflag: 9"));
    Guest *ana = join(game, "Ana");
    body_walk_to(&player_of(ana)->body, units(8, 0, 0));
    run_until(game, is_free(ana));
    assert_true(saved_flag(game, 9));
    assert_int_equal(player_of(ana)->body.inside, INSIDE_OUTDOORS);
    game_free(game);
}

TEST(an_exit_walks_in_waits_24_frames_and_walks_out)
{
    Game *game = two_maps(MAP("", EXIT(WALKS)), MAP("", ""));
    Guest *ana = join(game, "Ana");
    walk_to(ana, 3, 0);
    assert_string_equal(last_cue(ana, "exit")->cue.text, "cave");
    run_until(game, position_of(ana).x > units(4.5, 0, 0).x);
    assert_string_equal(map_of(ana), "field");
    run_until(game, text_equal(map_of(ana), "cave"));
    run(game, 24);
    assert_true(vec_equal(position_of(ana), units(20, 0, 0)) && !is_free(ana));
    run(game, 1);
    assert_true(position_of(ana).z > 0);
    run_until(game, is_free(ana));
    assert_near(player_of(ana)->respawn, 20, 0, 4);
    assert_near(player_of(ana)->entrance, 20, 0, 4);
    game_free(game);
}

TEST(a_raw_exit_names_a_map_by_number_and_may_skip_the_walk_and_jump_out)
{
    Game *game = game_of(
        {"maps/field.json",
         MAP("", "{objecttype: 7, position: [3, 0, 0], data: [12, 0, 0, 0, 1], emoticonoffset: "
                 "[6, 0, 0], vectordata: [[9, 0, 0], [20, 0, 0], [20, 0, 4]]}")},
        {"maps/well.json", MAP("number: 12,", "")});
    Guest *ana = join(game, "Ana");
    walk_to(ana, 3, 0);
    assert_string_equal(map_of(ana), "well");
    run(game, 24 + 16);
    assert_near(position_of(ana), 20, 3, 2);
    run_until(game, is_free(ana));
    assert_near(position_of(ana), 20, 0, 4);
    game_free(game);
}

TEST(an_exit_taken_from_an_inside_arrives_outdoors)
{
    Game *game = two_maps(
        MAP("", DOOR("") ", {type: 'exit', position: [9, 0, 0], map: 'cave', arrive: [0, 0, 0]}"),
        MAP("", ""));
    Guest *ana = join(game, "Ana");
    go_through(ana, 3, 0);
    go_through(ana, 9, 0);
    assert_string_equal(map_of(ana), "cave");
    assert_int_equal(player_of(ana)->body.inside, INSIDE_OUTDOORS);
    game_free(game);
}

TEST(arriving_on_an_exit_does_not_send_the_player_back)
{
    Game *game =
        two_maps(MAP("", EXIT("")),
                 MAP("", "{type: 'exit', position: [20, 0, 0], map: 'field', arrive: [3, 0, 0]}"));
    Guest *ana = join(game, "Ana");
    go_through(ana, 3, 0);
    run(game, 120);
    assert_int_equal(count_events(ana, EVENT_MAP), 2);
    leave(ana);
    run(join(game, "Ana")->game, 120);
    assert_string_equal(map_of(ana), "cave");

    walk_to(ana, 23, 0);
    go_through(ana, 20, 0);
    assert_string_equal(map_of(ana), "field");
    game_free(game);
}

TEST(a_warp_without_a_position_ends_at_the_maps_start)
{
    Game *game = two_maps(MAP("", ""), MAP("start: [4, 0, 5],", ""));
    Guest *ana = join(game, "Ana");
    player_warp(player_of(ana), world_map(game->world, "cave"), NULL);
    assert_near(position_of(ana), 4, 0, 5);
    assert_near(player_of(ana)->respawn, 4, 0, 5);
    assert_near(player_of(ana)->entrance, 4, 0, 5);
    assert_true(is_free(ana));
    game_free(game);
}

TEST(players_on_different_maps_are_sent_only_their_own)
{
    Game *game = two_maps(MAP("", COIN EXIT("")), MAP("", ""));
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    go_through(ana, 3, 0);
    assert_true(is_free(ben));
    assert_null(seen(ben, seat_entity(ana->seat)));
    assert_int_equal(ana->entities.count, 1);
    walk_to(ben, -3, 0);
    assert_int_equal(count_cues(ben, "Money"), 1);
    assert_int_equal(count_cues(ana, "Money"), 0);

    go_through(ben, 3, 0);
    assert_true(seen(ana, seat_entity(ben->seat)) && seen(ben, seat_entity(ana->seat)));
    assert_int_equal(game->session->maps.count, 1);
    game_free(game);
}

TEST(regional_flags_are_wiped_when_the_last_player_leaves_the_area)
{
    Game *game = two_maps(MAP("", COIN EXIT("")), MAP("area: 1,", ""));
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    walk_to(ana, -3, 0);
    go_through(ana, 3, 0);
    assert_true(saved_regional_flag(game, 0, 5));
    go_through(ben, 3, 0);
    assert_false(saved_regional_flag(game, 0, 5));
    game_free(game);
}

TEST(a_map_of_the_same_area_wipes_nothing)
{
    Game *game = two_maps(MAP("", COIN EXIT("")), MAP("", ""));
    Guest *ana = join(game, "Ana");
    walk_to(ana, -3, 0);
    go_through(ana, 3, 0);
    assert_true(saved_regional_flag(game, 0, 5));
    game_free(game);
}

TEST(a_disconnect_or_restart_wipes_nothing)
{
    Game *game = two_maps(MAP("", COIN EXIT("")), MAP("area: 1,", ""));
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    walk_to(ana, -3, 0);
    go_through(ben, 3, 0);
    leave(ana);
    restart(game);
    assert_null(seen_placed(join(game, "Ana"), 0));
    assert_true(saved_regional_flag(game, 0, 5));
    game_free(game);
}

TEST(loading_a_map_clears_flag_400_or_the_worlds_own_slot)
{
    Game *game = two_maps(MAP("", EXIT("activationflag: 400," WALKS)), MAP("", ""));
    Guest *ana = join(game, "Ana");
    walk_to(ana, 3, 0);
    assert_true(saved_flag(game, 400));
    run_until(game, is_free(ana));
    assert_false(saved_flag(game, 400));
    game_free(game);

    game = game_of({"world.json", "{start: {map: 'field'}, slots: {cleared_on_load: 7}}"},
                   {"maps/field.json", MAP("", "")});
    restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {0, 7, true}});
    restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {0, 400, true}});
    join(game, "Ana");
    assert_true(!saved_flag(game, 7) && saved_flag(game, 400));
    game_free(game);
}

/* Cuts the journey short after each number of frames, by a disconnect and by a crash. */
static void interrupt_everywhere(const char *field, const char *map, Vec3 end, int32_t inside)
{
    for (int cut = 0; cut < 2 * 100; cut++) {
        Game *game = two_maps(field, MAP("", ""));
        Guest *ana = join(game, "Ana");
        walk_to(ana, 3, 0);
        run(game, cut / 2);
        if (cut % 2)
            leave(ana);
        else
            restart(game);
        run(join(game, "Ana")->game, 2);
        assert_true(is_free(ana));
        assert_string_equal(map_of(ana), map);
        assert_true(vec_equal(position_of(ana), end) && vec_equal(player_of(ana)->respawn, end));
        assert_int_equal(player_of(ana)->body.inside, inside);
        game_free(game);
    }
}

TEST(a_player_cut_off_in_a_door_resumes_beyond_it)
{
    interrupt_everywhere(MAP("", DOOR("")), "field", units(6, 0, 0), 2);
}

TEST(a_player_cut_off_in_an_exit_resumes_beyond_it)
{
    interrupt_everywhere(MAP("", EXIT(WALKS)), "cave", units(20, 0, 4), INSIDE_OUTDOORS);
    interrupt_everywhere(MAP("", EXIT(WALKS "jump_height: 4")), "cave", units(20, 0, 4),
                         INSIDE_OUTDOORS);
}

TEST(check_warns_of_unsound_targets_on_any_map)
{
    TextBuffer out = {0};
    const char *faults = faults_of(
        &out,
        {"maps/field.json",
         MAP("", "{type: 'exit', position: [3, 0, 0], map: 'well', arrive: [90, 0, 0], walk_out: "
                 "[0, -1, 0]}, {type: 'door', position: [9, 0, 0], to_inside: 0, enter_to: "
                 "[0, 0, 70], leave_to: [0, 0, 0]}")},
        {"maps/well.json", MAP("", "")});
    assert_string_equal(
        faults,
        "entities[0].arrive: warning: there is no ground below this [over-nothing]\n"
        "entities[0].walk_out: warning: a player here would be inside a solid [bad-arrival]\n"
        "entities[1].enter_to: warning: there is no ground below this [over-nothing]\n");
    ARRAY_FREE(out);
}

TEST(check_refuses_unknown_maps_repeated_numbers_and_short_raw_doors)
{
    TextBuffer out = {0};
    const char *faults =
        faults_of(&out,
                  {"maps/field.json",
                   MAP("number: 1,", EXIT("") ", {objecttype: 9, position: [9, 0, 0], data: [0]}")},
                  {"maps/caves.json", MAP("number: 1,", "")});
    assert_non_null(strstr(faults, "number: error: the map \"caves\" already has the number 1"));
    assert_non_null(strstr(faults, "there is no map \"cave\"; did you mean \"caves\"?"));
    assert_non_null(strstr(faults, "entities[1]: error: this objecttype needs vectordata[1]"));
    ARRAY_FREE(out);
}

TEST(a_raw_door_is_where_its_boxcol_is)
{
    Game *game = game_with(
        "{objecttype: 9, position: [3, 0, 0], data: [7], vectordata: [[12, 0, 0], [6, 0, 0]],"
        " boxcol: {size: [1, 2, 1], center: [6, 1, 0]}}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 6, 0);
    assert_true(is_free(ana));
    go_through(ana, 9, 0);
    assert_int_equal(player_of(ana)->body.inside, 7);
    game_free(game);
}

TEST(a_spring_through_a_door_survives_a_disconnect_and_another_leads_back_out)
{
    Game *game = game_with(
        DOOR("") ", {type: 'spring', position: [-4, 0, 0], jump_to: [20, 0, 0], door: 0},"
                 "{type: 'spring', position: [24, 0, 0], inside: 2, jump_to: [0, 0, 9], door: 0}");
    Guest *ana = join(game, "Ana");
    Guest *bo = join(game, "Bo");
    walk_to(ana, -4, 0);
    run(game, 5);
    assert_false(is_free(ana));
    leave(ana);
    join(game, "Ana");
    assert_near(position_of(ana), 20, 0, 0);
    assert_int_equal(player_of(ana)->body.inside, 2);
    assert_int_equal(player_of(bo)->body.inside, INSIDE_OUTDOORS);
    go_through(ana, 24, 0);
    assert_int_equal(player_of(ana)->body.inside, INSIDE_OUTDOORS);
    assert_near(player_of(ana)->respawn, 0, 0, 9);
    game_free(game);
}

#define PLAIN_COIN "{type: 'item', item: 'MoneySmall', position: [-3, 0, 0]},"

TEST(a_warp_or_exit_to_its_own_map_reloads_it_unless_a_partner_is_there)
{
    static const char *const WAYS[] = {
        PLAIN_COIN "{type: 'exit', position: [3, 0, 0], map: 'field', arrive: [20, 0, 0]}",
        PLAIN_COIN "{type: 'trigger', position: [3, 0, 0], says: '|warp,field,20,0,0|'}",
    };
    for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
        for (int alone = 0; alone <= 1; alone++) {
            Game *game = game_with(WAYS[way]);
            Guest *ana = join(game, "Ana");
            if (!alone)
                join(game, "Bo");
            walk_to(ana, -3, 0);
            hold(ana, 127, 0, 0);
            run_until(game, count_events(ana, EVENT_MAP) == 2);
            assert_int_equal(saved_money(game), 1);
            assert_int_equal(seen_placed(ana, 0) != NULL, alone);
            assert_int_equal(game->session->maps.count, 1);
            game_free(game);
        }
    }
}

TEST(an_event_that_warps_whoever_arrives_runs_once_a_frame)
{
    Game *game = game_of(
        {"world.json", "{start: {map: 'field'}, events: {'1': '|addvar,20,1||warp,field|'}}"},
        {"maps/field.json", MAP("", "")}, {"maps/field/eventinfo.csv", "EventNo,EventIf\n1,0"});
    join(game, "Ana");
    run(game, 9);
    assert_int_equal(saved_flagvar(game, 20), 10);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_toggles_the_inside_and_sets_the_respawn_point),
        cmocka_unit_test(any_door_leads_out_of_any_inside),
        cmocka_unit_test(a_door_sets_its_flags_and_only_the_regional_one_removes_it),
        cmocka_unit_test(a_minipaused_player_sets_the_flags_without_going_through),
        cmocka_unit_test(an_exit_walks_in_waits_24_frames_and_walks_out),
        cmocka_unit_test(a_raw_exit_names_a_map_by_number_and_may_skip_the_walk_and_jump_out),
        cmocka_unit_test(an_exit_taken_from_an_inside_arrives_outdoors),
        cmocka_unit_test(arriving_on_an_exit_does_not_send_the_player_back),
        cmocka_unit_test(a_warp_without_a_position_ends_at_the_maps_start),
        cmocka_unit_test(players_on_different_maps_are_sent_only_their_own),
        cmocka_unit_test(regional_flags_are_wiped_when_the_last_player_leaves_the_area),
        cmocka_unit_test(a_map_of_the_same_area_wipes_nothing),
        cmocka_unit_test(a_disconnect_or_restart_wipes_nothing),
        cmocka_unit_test(loading_a_map_clears_flag_400_or_the_worlds_own_slot),
        cmocka_unit_test(a_player_cut_off_in_a_door_resumes_beyond_it),
        cmocka_unit_test(a_player_cut_off_in_an_exit_resumes_beyond_it),
        cmocka_unit_test(check_warns_of_unsound_targets_on_any_map),
        cmocka_unit_test(check_refuses_unknown_maps_repeated_numbers_and_short_raw_doors),
        cmocka_unit_test(a_raw_door_is_where_its_boxcol_is),
        cmocka_unit_test(a_spring_through_a_door_survives_a_disconnect_and_another_leads_back_out),
        cmocka_unit_test(a_warp_or_exit_to_its_own_map_reloads_it_unless_a_partner_is_there),
        cmocka_unit_test(an_event_that_warps_whoever_arrives_runs_once_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
