/* What `check` and `prove` work out about a world without playing it. */
#include <string.h>

#include "server/prove/reason/reason.h"
#include "server/sim/survey.h"
#include "tests/rules/game.h"

#define MAP_OF(entities, more) "{solids: [" FLOOR "], entities: [" entities "]" more "}"
#define NPC(says) "{type: 'npc', position: [0, 0, 1.5], says: '" says "'}, "
#define ITEM(id, more) "{type: 'item', item: '" id "', position: [4, 0, 0]" more "}, "
#define ONCE(says) "{type: 'trigger', position: [8, 0, 0], activationflag: 90, says: '" says "'}, "
#define EXIT(map, more) \
    "{type: 'exit', position: [9, 0, 9], map: '" map "', arrive: [0, 0, 0]" more "}, "
#define WORLD(more) "{format: 1, start: {map: 'field', position: [0, 0, 0]}" more "}"

static Game *field_of(const char *map)
{
    return game_of({"maps/field.json", map});
}

/* The reasons why the query can never hold, or "" if it may. */
static const char *objection(Game *game, const char *text, bool from_save)
{
    Query query;
    Error error;
    assert_true(query_parse(&game->world->vocabulary, text, &game->arena, &query, &error));
    Reasoning *reasoning = reason_about(game->world);
    Reasons why;
    bool may = from_save
                   ? reasoning_may_hold_from(reasoning, session_save(game->session, &game->arena),
                                             &query, &game->arena, &why)
                   : reasoning_may_hold(reasoning, &query, &game->arena, &why);
    reasoning_free(reasoning);
    assert_int_equal(may, why.count == 0);
    TextBuffer out = {0};
    ARRAY_EACH (const Premise, premise, why)
        text_append_format(&out, "%s%s", out.count ? " < " : "", premise->text);
    const char *kept = arena_text(&game->arena, text_of(&out));
    ARRAY_FREE(out);
    return kept;
}

#define assert_may(game, query) assert_string_equal(objection(game, query, false), "")
#define assert_never(game, query, why) assert_string_equal(objection(game, query, false), why)

/* Frees the game. Each of `wanted` is a part of one warning, and there are no others. */
static void assert_warning_list(Game *game, const char *const *wanted)
{
    Diagnostics diagnostics = {0};
    Reasoning *reasoning = reason_about(game->world);
    reasoning_report(reasoning, &diagnostics);
    TextBuffer all = {0};
    diagnostics_append(&all, &diagnostics);
    size_t count = 0;
    for (; wanted[count]; count++)
        if (!strstr(text_of(&all), wanted[count]))
            fail_msg("no \"%s\" in:\n%s", wanted[count], text_of(&all));
    if (count != diagnostics.warnings)
        fail_msg("expected %zu warnings:\n%s", count, text_of(&all));
    ARRAY_FREE(all);
    reasoning_free(reasoning);
    diagnostics_free(&diagnostics);
    game_free(game);
}

#define assert_warnings(game, ...) assert_warning_list(game, (const char *[]){__VA_ARGS__, NULL})

static void a_chain_of_scripts_is_followed_to_its_cause(void **state)
{
    (void)state;
    Game *game =
        field_of(MAP_OF(NPC("|checkflag,2,no||flag,3,true|") NPC("|checkhas,key,no||flag,2,true|")
                            NPC("|checkflag,5,no||flag,6,true|") NPC("|flag,5,true|"),
                        ", lines: {no: 'No.'}"));
    assert_may(game, "FLAG 6, !FLAG 3");
    assert_never(game, "FLAG 3",
                 "flag 3 is never set < |flag,3,true| never runs < flag 2 is never set < "
                 "|flag,2,true| never runs < nobody can get \"key\", since nothing gives it");
    assert_may(game, "ANY \"FLAG 3\" \"FLAG 6\"");
    assert_warnings(game, "entities[0].says: warning: this tests for what never comes about, "
                          "because flag 2 is never set");
}

static void two_flags_that_wait_for_each_other_are_never_set(void **state)
{
    (void)state;
    Game *game =
        field_of(MAP_OF(NPC("|checkflag,2,no||flag,3,true|") NPC("|checkflag,3,no||flag,2,true|"),
                        ", lines: {no: 'No.'}"));
    assert_never(game, "FLAG 3",
                 "flag 3 is never set < |flag,3,true| never runs < flag 2 is never set < "
                 "|flag,2,true| never runs < as above, flag 3 is never set");
    game_free(game);
}

static void what_is_given_once_is_counted(void **state)
{
    (void)state;
    Game *game =
        field_of(MAP_OF(ITEM("MoneyMedium", ", activationflag: 1") ONCE("|call,pay||addvar,5,2|")
                            ITEM("leaf", ", activationflag: 2")
                                NPC("|checktrue,3,no||flag,3,true||money,10||setvar,5,4|"),
                        ", lines: {no: 'No.', pay: '|money,100|'}"));
    assert_may(game, "MONEY 115, HAS_ITEM leaf, FLAGVAR 5 6");
    assert_never(game, "HAS_ITEM leaf 2",
                 "the party never has 2 of \"leaf\", since it can get only 1");
    assert_never(game, "MONEY 116",
                 "the party never has 116 in money, since all that it can get comes to 115");
    assert_never(game, "FLAGVAR 5 7", "variable 5 never reaches 7, since it stops at 6");
    assert_never(game, "FLAGVAR 5 -3 -1", "variable 5 never falls below 0");
    game_free(game);
}

static void what_can_be_had_again_is_endless(void **state)
{
    (void)state;
    static const char *const MAPS[] = {
        MAP_OF(ITEM("MoneyMedium", ""), ""),
        MAP_OF(ITEM("MoneyMedium", ", regionalflag: 1"), ""),
        MAP_OF(ITEM("MoneyMedium", ", activationflag: 1") NPC("|flag,1,false|"), ""),
        MAP_OF(ITEM("MoneyMedium", ", activationflag: 400"), ""),
        MAP_OF(NPC("|money,1|"), ""),
        MAP_OF(NPC("|checktrue,3,no||prompt,yesno,no,yes|"),
               ", lines: {no: 'No.', yes: '|flag,3,true||money,1|'}"),
        MAP_OF(ONCE("|goto,pay|"), ", lines: {pay: '|money,1||next||goto,pay|'}"),
        MAP_OF(ONCE("|setvar,5,900||money,v5|"), ""),
        MAP_OF(ONCE("|additem,0,var,5|"), ""),
    };
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        Game *game = field_of(MAPS[i]);
        assert_may(game, "MONEY 900");
        assert_non_null(strstr(objection(game, "MONEY 1000", false), "can hold is 999"));
        game_free(game);
    }
}

static void every_way_of_setting_a_flag_is_known(void **state)
{
    (void)state;
    static const struct {
        const char *map, *query;
    } CASES[] = {
        {MAP_OF(NPC("|setvar,5,7||flag,var,5,true|"), ""), "FLAG 7"},
        {MAP_OF(NPC("|blackout,true|"), ""), "FLAG 61, BLACKOUT"},
        {MAP_OF(ITEM("charm", ""), ""), "FLAG 31"},
        {MAP_OF("{type: 'crystal_berry', slot: 3, position: [4, 0, 0]}", ""),
         "FLAG 108, BERRY 3, FLAGVAR 14 1"},
        {MAP_OF(EXIT("field", ", activationflag: 7, regionalflag: 2"), ""),
         "FLAG 7, REGIONAL_FLAG 2"},
        {MAP_OF("{type: 'npc', position: [2, 0, 0], regionalflag: 2, says: '|kill,caller|'}", ""),
         "REGIONAL_FLAG 2"},
        {MAP_OF(NPC("|giveitem,0,leaf,after|"), ", lines: {after: '|flag,7,true|'}"), "FLAG 7"},
        {MAP_OF(NPC("|timer,t,1|"), ", rules: [{when: 'TIMER_DONE T', do: '|flag,7,true|'}]"),
         "FLAG 7"},
        {MAP_OF("{type: 'switch', name: 'a_b', position: [2, 0, 0]}",
                ", rules: [{when: 'SWITCHED AB', do: '|flag,7,true|'}]"),
         "FLAG 7"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Game *game = field_of(CASES[i].map);
        assert_may(game, CASES[i].query);
        assert_never(game, "BERRY 9", "nothing gives crystal berry 9");
        game_free(game);
    }
}

static void an_event_may_call_the_lines_of_any_map_that_is_reached(void **state)
{
    (void)state;
    Game *game =
        game_of({"world.json", WORLD(", events: {'1': '|call,own|'}")},
                {"maps/field.json", MAP_OF(NPC("|event,1|"), ", lines: {own: '|flag,2,true|'}")},
                {"maps/cave.json", MAP_OF("", ", lines: {own: '|flag,3,true|'}")});
    assert_may(game, "FLAG 2");
    assert_non_null(
        strstr(objection(game, "FLAG 3", false), "no player can get to the map \"cave\""));
    assert_warnings(game, "since no exit or warp leads there from another [no-way-in]");
}

static void a_cause_is_told_once_and_the_goal_in_full(void **state)
{
    (void)state;
    assert_warnings(
        game_of(
            {"world.json", WORLD(", goal: 'FLAG 2'")},
            {"maps/field.json", MAP_OF(EXIT("cave", ", name: 'door', key: 'key'"), "")},
            {"maps/cave.json", MAP_OF(ITEM("key", "") NPC("|flag,2,true|") EXIT("field", ""), "")}),
        "entities[0]: warning: the exit \"door\" is never unlocked, because nobody can get "
        "\"key\", "
        "because the item \"key\" is out of reach (cave.json: entities[0]), because no player can "
        "get to the map \"cave\", because as above, the exit \"door\" is never unlocked "
        "[never-opens]",
        "goal: warning: the goal can never be reached, because flag 2 is never set");
}

static void a_map_with_no_way_out_is_an_ending_only_if_the_goal_is_there(void **state)
{
    (void)state;
    const WorldFile field = {"maps/field.json", MAP_OF(EXIT("cave", "") NPC("|flag,3,true|"), "")};
    const WorldFile cave = {"maps/cave.json", MAP_OF(NPC("|flag,2,true|"), "")};
    assert_warnings(game_of({"world.json", WORLD(", goal: 'FLAG 3'")}, field, cave),
                    "[no-way-out]");
    assert_warnings(game_of({"world.json", WORLD(", goal: 'FLAG 2'")}, field, cave), NULL);
    assert_warnings(game_of(field, {"maps/cave.json", MAP_OF(NPC("|warp,field|"), "")}), NULL);
}

static void prices_containers_lines_and_quests_are_checked(void **state)
{
    (void)state;
    assert_warnings(
        field_of(MAP_OF(
            ITEM("MoneyMedium", ", activationflag: 1") NPC("|call,shop|"),
            ", lines: {shop: {sells: [{item: 'leaf', price: 5}, {item: 'key', price: 6}]}}")),
        "the party never has 6 in money, since all that it can get comes to 5 [too-dear]");
    assert_warnings(
        field_of(MAP_OF(NPC("|call,shop|"), ", lines: {shop: {buys: [{item: 'leaf', price: 5}]}}")),
        NULL);
    assert_warnings(
        field_of(MAP_OF(ITEM("key", "") NPC("|removeitem,0,key||removeitem,1,key|"), "")),
        "|removeitem,0,key| takes nothing, because \"key\" is never in the bag (0); it "
        "goes to the key items (1) [wrong-container]");
    assert_warnings(field_of(MAP_OF(NPC("|prompt,map,0,1,a,label|"),
                                    ", lines: {a: 'A', label: 'Yes', b: 'B', c: '|goto,b|'}")),
                    "lines.c: warning: nothing leads to the line \"c\" [unused-line]");
    assert_warnings(
        game_of({"world.json", WORLD(", quests: [{title: 'Tea', done: 'FLAG 9'}]")},
                {"maps/field.json", MAP_OF("", "")}),
        "quests[0]: warning: this tests for what never comes about, because nothing sets flag 9");
    assert_warnings(field_of(MAP_OF(ITEM("leaf", ", requires: [9]"), "")),
                    "the item \"leaf\" is never there, because nothing sets flag 9 [never-exists]");
}

static void a_save_shows_what_is_lost_for_good(void **state)
{
    (void)state;
    Game *game = field_of(
        MAP_OF(NPC("|removeitem,0,leaf||flag,5,true|")
                   ITEM("leaf", ", activationflag: 1") "{type: 'npc', position: [9, 0, 0], "
                                                       "limit: [5], says: '|flag,6,true|'}",
               ""));
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    run_until(game, *box_text(ana));
    confirm(ana);
    run_until(game, is_free(ana));
    assert_string_equal(objection(game, "HAS_ITEM leaf, FLAG 6", true), "");
    assert_non_null(strstr(objection(game, "HAS_ITEM leaf 2", true), "can get only 1"));

    put(ana, 0, 0, 0);
    run(game, 30);
    press(ana, BUTTON_INTERACT);
    run_until(game, saved_flag(game, 5) && is_free(ana));
    assert_string_equal(objection(game, "HAS_ITEM leaf", true),
                        "nobody can get \"leaf\" < the item \"leaf\" is never there < "
                        "flag 1 is already set, for good");
    assert_non_null(strstr(objection(game, "FLAG 6", true), "flag 5 is already set"));
    assert_may(game, "HAS_ITEM leaf, FLAG 6");
    game_free(game);
}

#define ISLANDS(more)                                                                        \
    "{solids: [{min: [-5, -1, -5], max: [5, 0, 5]}, {min: [40, -1, -5], max: [50, 0, 5]}], " \
    "entities: [{type: 'item', item: 'key', position: [45, 0, 0]" more "}]}"

static void a_save_does_not_tell_where_a_placed_item_has_been_fetched_to(void **state)
{
    (void)state;
    Game *game = field_of(ISLANDS(""));
    join(game, "Ana");
    assert_non_null(strstr(objection(game, "HAS_ITEM key", false), "out of reach"));
    assert_string_equal(objection(game, "HAS_ITEM key", true), "");
    game_free(game);
}

/* What is said of the field's flag, once a player has gone for good to a cave. */
static bool may_come_back_from(const char *cave)
{
    Game *game = game_of({"maps/field.json", MAP_OF(NPC("|flag,5,true|") EXIT("cave", ""), "")},
                         {"maps/cave.json", cave});
    Guest *ana = join(game, "Ana");
    put(ana, 9, 0, 9);
    run_until(game, survey_player(game->session, 0).map != game->world->start_map && is_free(ana));
    bool may = !*objection(game, "FLAG 5", true);
    game_free(game);
    return may;
}

static void a_map_with_no_safe_place_may_send_a_player_to_the_start(void **state)
{
    (void)state;
    assert_false(may_come_back_from(MAP_OF("", "")));
    assert_true(may_come_back_from(
        "{entities: [{type: 'gate', position: [0, -1, 0], size: [9, 1, 9], limit: [7]}]}"));
}

static void a_save_is_not_all_while_a_script_runs_or_an_item_lies_on_a_timer(void **state)
{
    (void)state;
    Game *game =
        field_of(MAP_OF(NPC("Hello|flag,5,true|") ONCE("|createitem,0,leaf,4,0,4,120||end|"), ""));
    Guest *ana = join(game, "Ana");
    run(game, 30);
    assert_true(survey_is_all_saved(game->session));
    press(ana, BUTTON_INTERACT);
    run_until(game, *box_text(ana));
    assert_false(survey_is_all_saved(game->session));
    confirm(ana);
    run_until(game, is_free(ana));
    assert_true(survey_is_all_saved(game->session));
    put(ana, 8, 0, 0);
    run(game, 60);
    assert_true(saved_flag(game, 90) && is_free(ana));
    assert_false(survey_is_all_saved(game->session));
    run_until(game, survey_is_all_saved(game->session));
    game_free(game);
}

static void only_what_leads_to_a_query_is_relevant(void **state)
{
    (void)state;
    Game *game = field_of(MAP_OF(NPC("|checkhas,key,no||flag,2,true||flag,3,true|")
                                     NPC("|checkflag,4,no||flag,5,true|") NPC("|additem,1,key|"),
                                 ", lines: {no: 'No.'}"));
    Query query;
    Error error;
    assert_true(query_parse(&game->world->vocabulary, "FLAG 2", &game->arena, &query, &error));
    Reasoning *reasoning = reason_about(game->world);
    Facts facts = {0};
    reasoning_relevant(reasoning, &query, &facts);
    assert_int_equal(facts.count, 2);
    assert_int_equal(facts.items[0].slot, 2);
    assert_string_equal(facts.items[1].id, "key");
    ARRAY_FREE(facts);
    reasoning_free(reasoning);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_scripts_is_followed_to_its_cause),
        cmocka_unit_test(two_flags_that_wait_for_each_other_are_never_set),
        cmocka_unit_test(what_is_given_once_is_counted),
        cmocka_unit_test(what_can_be_had_again_is_endless),
        cmocka_unit_test(every_way_of_setting_a_flag_is_known),
        cmocka_unit_test(an_event_may_call_the_lines_of_any_map_that_is_reached),
        cmocka_unit_test(a_cause_is_told_once_and_the_goal_in_full),
        cmocka_unit_test(a_map_with_no_way_out_is_an_ending_only_if_the_goal_is_there),
        cmocka_unit_test(prices_containers_lines_and_quests_are_checked),
        cmocka_unit_test(a_save_shows_what_is_lost_for_good),
        cmocka_unit_test(a_save_does_not_tell_where_a_placed_item_has_been_fetched_to),
        cmocka_unit_test(a_map_with_no_safe_place_may_send_a_player_to_the_start),
        cmocka_unit_test(a_save_is_not_all_while_a_script_runs_or_an_item_lies_on_a_timer),
        cmocka_unit_test(only_what_leads_to_a_query_is_relevant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
