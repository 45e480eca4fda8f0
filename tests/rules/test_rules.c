/* `rules` and timers. */
#include <string.h>

#include "tests/rules/game.h"

#define PARTS                                             \
    "solids: [" FLOOR "], entities: ["                    \
    "{type: 'plate', name: 'a', position: [5, 0, 0]},"    \
    "{type: 'zone', name: 'porch', position: [0, 0, 5]}," \
    "{type: 'exit', position: [-9, 0, 0], map: 'cave', arrive: [0, 0, 0]}], "
#define FIELD_WITH(rules)                                  \
    {                                                      \
        "maps/field.json", "{" PARTS "rules: [" rules "]}" \
    }
#define CAVE_WITH(rules)                                              \
    {                                                                 \
        "maps/cave.json", "{solids: [" FLOOR "], rules: [" rules "]}" \
    }
#define game_ruled_by(rules) game_of(FIELD_WITH(rules), CAVE_WITH(""))

static void stand(Guest *guest, double x, double z)
{
    put(guest, x, 0, z);
    run(guest->game, 3);
}

static void go_to_cave(Guest *guest)
{
    stand(guest, -9, 0);
    run_until(guest->game, text_equal(player_of(guest)->map->def->id, "cave") && is_free(guest));
}

TEST(a_rule_runs_each_time_its_query_becomes_true_and_holds_nobody)
{
    Game *game = game_ruled_by("{when: 'PRESSED a', do: '|money,1|', once: false},"
                               "{when: 'PRESSED a', do: '|money,100|', once: true}");
    Guest *ana = join(game, "Ana");
    stand(ana, 5, 0);
    run(game, 30);
    assert_int_equal(saved_money(game), 101);
    assert_true(is_free(ana) && !count_events(ana, EVENT_DIALOGUE));
    stand(ana, 0, 0);
    stand(ana, 5, 0);
    assert_int_equal(saved_money(game), 102);
    stand(ana, 0, 0);
    leave(ana);
    restart(game);
    stand(join(game, "Ana"), 5, 0);
    assert_int_equal(saved_money(game), 103);
    game_free(game);
}

TEST(a_rule_that_waits_before_it_pays_loses_nothing_in_a_crash)
{
    Game *game = game_ruled_by("{when: 'PRESSED a', do: '|wait,6||money,100|', once: true}");
    stand(join(game, "Ana"), 5, 0);
    assert_int_equal(saved_money(game), 0);
    restart(game);
    stand(join(game, "Ana"), 5, 0);
    run(game, 400);
    assert_int_equal(saved_money(game), 100);
    game_free(game);
}

TEST(overlapping_runs_claim_a_flag_once_and_still_tidy_up)
{
    Game *game = game_ruled_by(
        "{when: 'PRESSED a, !FLAG 3', do: '|wait,3||money,10||flag,3,true|'},"
        "{when: 'PRESSED a, !FLAG 3', name: 'b', do: '|addvar,9,1||wait,4||addvar,9,-1|'}");
    Guest *ana = join(game, "Ana");
    for (int i = 0; i < 3; i++) {
        stand(ana, 5, 0);
        stand(ana, 0, 0);
    }
    assert_int_equal(progress_flagvar(&game->session->progress, 9), 3);
    run(game, 300);
    assert_int_equal(saved_money(game), 10);
    assert_int_equal(progress_flagvar(&game->session->progress, 9), 0);
    game_free(game);
}

TEST(check_warns_of_a_question_that_is_asked_only_once)
{
    TextBuffer out = {0};
    const char *faults = faults_of(
        &out, {"maps/field.json", "{solids: [" FLOOR "], lines: {y: 'Here.', n: 'No?'}, entities: ["
                                  "{type: 'trigger', position: [3, 0, 0], once: true,"
                                  " says: 'Want it?|prompt,yesno,y,n|'}]}"});
    assert_non_null(strstr(faults, "never asked again"));
    ARRAY_FREE(out);
}

TEST(a_query_that_is_true_at_load_pays_exactly_once)
{
    Game *game = game_of(FIELD_WITH("{when: 'TRUE', do: '|flag,1,true||money,1|'}"),
                         CAVE_WITH("{when: 'FLAG 1', do: '|money,10||additem,1,key|'}"));
    Guest *ana = join(game, "Ana");
    assert_int_equal(saved_money(game), 1);
    go_to_cave(ana);
    assert_int_equal(saved_money(game), 11);
    leave(ana);
    join(game, "Ana");
    restart(game);
    join(game, "Ana");
    join(game, "Bo");
    assert_int_equal(saved_money(game), 11);
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    game_free(game);
}

TEST(the_worlds_rules_run_once_however_many_maps_are_loaded)
{
    Game *game = game_of({"world.json", "{start: {map: 'field'}, rules: ["
                                        "{when: 'PRESSED a', do: '|flag,1,true|'},"
                                        "{when: 'FLAG 1', do: '|money,5|'},"
                                        "{on: 'enter', when: 'MAP cave', do: '|addvar,2,1|'}]}"},
                         FIELD_WITH(""), CAVE_WITH(""));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    go_to_cave(bo);
    stand(ana, 5, 0);
    assert_int_equal(saved_money(game), 5);
    assert_int_equal(saved_flagvar(game, 2), 1);
    game_free(game);
}

TEST(entering_and_leaving_count_each_player_and_a_disconnect)
{
    Game *game =
        game_ruled_by("{on: 'enter', do: '|addvar,2,1|'}, {on: 'leave', do: '|addvar,3,1|'},"
                      "{on: 'enter', zone: 'porch', do: '|addvar,4,1|'},"
                      "{on: 'leave', zone: 'porch', do: '|addvar,5,1|'}");
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    stand(ana, 0, 5);
    stand(bo, 0, 5);
    assert_int_equal(saved_flagvar(game, 5), 0);
    go_to_cave(bo);
    assert_int_equal(saved_flagvar(game, 3), 1);
    leave(ana);
    for (int slot = 2; slot <= 5; slot++)
        assert_int_equal(saved_flagvar(game, slot), 2);
    game_free(game);
}

TEST(a_chain_runs_in_one_frame_and_a_runaway_one_is_stopped)
{
    Game *game =
        game_ruled_by("{when: 'FLAG 4', do: '|money,1|'}, {when: 'TRUE', do: '|flag,4,true|'},"
                      "{when: 'PRESSED a', do: '|flag,1,true|'},"
                      "{name: 'ping', when: 'FLAG 1', do: '|flag,1,false||flag,2,true|'},"
                      "{when: 'FLAG 2', do: '|flag,2,false||flag,1,true||addvar,2,1|'}");
    Guest *ana = join(game, "Ana");
    assert_int_equal(saved_money(game), 1);
    stand(ana, 5, 0);
    run(game, 60);
    assert_int_equal(saved_flagvar(game, 2), 16);
    assert_non_null(strstr(text_of(&game->warnings), "runaway chain of rules"));
    assert_non_null(strstr(text_of(&game->warnings), "ping"));
    game_free(game);
}

TEST(a_rule_can_remove_an_entity_and_leave_an_item)
{
    Game *game = game_ruled_by("{when: 'PRESSED a', once: true, "
                               "do: '|kill,porch||createitem,0,leaf,9,0,9|'}");
    Guest *ana = join(game, "Ana");
    stand(ana, 5, 0);
    run(game, 400);
    assert_true(!seen_placed(ana, 1) && seen_item(ana, "leaf"));
    game_free(game);
}

TEST(a_timer_runs_through_a_menu_and_a_crash)
{
    Game *game = game_ruled_by("{when: 'PRESSED a', do: '|timer,race,5|'},"
                               "{when: 'TIMER race 1 2', do: '|flag,1,true|'},"
                               "{when: 'TIMER_DONE race', do: '|money,1|'},"
                               "{on: 'enter', zone: 'porch', do: '|timer,race,stop|'}");
    Guest *ana = join(game, "Ana");
    stand(ana, 5, 0);
    stand(ana, 0, 0);
    ask(ana, (Request){REQUEST_PAUSE, .pause = true});
    run(game, 165);
    assert_false(saved_flag(game, 1));
    run(game, 30);
    assert_true(saved_flag(game, 1));
    restart(game);
    join(game, "Ana");
    run(game, 110);
    assert_int_equal(saved_money(game), 0);
    run(game, 15);
    assert_int_equal(saved_money(game), 1);
    restart(game);
    ana = join(game, "Ana");
    stand(ana, 5, 0);
    stand(ana, 0, 5);
    run(game, 400);
    assert_int_equal(saved_money(game), 1);
    assert_null(saved(game, (SaveRecord){RECORD_TIMER, .timer = {.name = "race"}}));
    game_free(game);
}

TEST(check_refuses_what_a_rule_cannot_do)
{
    TextBuffer out = {0};
    const char *faults =
        faults_of(&out, CAVE_WITH(""),
                  {"maps/field.json",
                   "{" PARTS "lines: {far: '|warp,cave|'}, rules: ["
                   "{when: 'TIMER rase', do: 'Hello|timer,race,1||additem,0,leaf||call,far|'},"
                   "{when: 'RANDOM 0.5', do: '|createitem,0,leaf|'},"
                   "{on: 'enter', zone: 'porsh', do: '|money,5|'}]}"});
    const char *expected[] = {"no text box to show \"Hello\"",
                              "|additem,0,leaf| names a bag",
                              "|warp,cave| needs a player",
                              "|createitem,0,leaf| needs a player",
                              "no script starts a timer \"rase\"; did you mean \"race\"?",
                              "RANDOM would be drawn",
                              "no zone \"porsh\"",
                              "pays each time"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        if (!strstr(faults, expected[i]))
            fail_msg("%s is not in %s", expected[i], faults);
    ARRAY_FREE(out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_runs_each_time_its_query_becomes_true_and_holds_nobody),
        cmocka_unit_test(a_rule_that_waits_before_it_pays_loses_nothing_in_a_crash),
        cmocka_unit_test(overlapping_runs_claim_a_flag_once_and_still_tidy_up),
        cmocka_unit_test(check_warns_of_a_question_that_is_asked_only_once),
        cmocka_unit_test(a_query_that_is_true_at_load_pays_exactly_once),
        cmocka_unit_test(the_worlds_rules_run_once_however_many_maps_are_loaded),
        cmocka_unit_test(entering_and_leaving_count_each_player_and_a_disconnect),
        cmocka_unit_test(a_chain_runs_in_one_frame_and_a_runaway_one_is_stopped),
        cmocka_unit_test(a_rule_can_remove_an_entity_and_leave_an_item),
        cmocka_unit_test(a_timer_runs_through_a_menu_and_a_crash),
        cmocka_unit_test(check_refuses_what_a_rule_cannot_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
