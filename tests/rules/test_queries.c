/* Game state queries, and the entity key and script command that use them. */
#include <string.h>

#include "server/sim/script/background.h"
#include "server/sim/vocabulary.h"
#include "tests/rules/game.h"

#define NPC(says) "{type: 'npc', position: [1, 0, 0], says: '" says "'}"
#define GATE(condition) "{type: 'gate', position: [9, 0, 9], condition: '" condition "'}"
#define FIELD_WITH(entities)                                                                      \
    {                                                                                             \
        "maps/field.json", "{solids: [" FLOOR "], lines: {yes: 'yes'}, entities: [" entities "]}" \
    }

static bool holds(const Guest *guest, const char *text)
{
    Query query;
    Error error;
    query_parse(&guest->game->world->vocabulary, text, &guest->game->arena, &query, &error);
    return query_holds(&query, player_of(guest)->map, player_of(guest));
}

/* Ana has heard the first entity out. */
static Guest *after_talking(Game *game)
{
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_INTERACT);
    confirm(ana);
    return ana;
}

static void assert_fault(const char *text, const char *cause)
{
    Arena arena = {0};
    Query query;
    Error error;
    Vocabulary vocabulary = rules_vocabulary();
    assert_false(query_parse(&vocabulary, text, &arena, &query, &error));
    if (!strstr(error.message, cause))
        fail_msg("%s: %s", text, error.message);
    arena_free(&arena);
}

TEST(terms_combine_negate_and_quote)
{
    Guest *ana = join(game_with(""), "Ana");
    assert_true(holds(ana, NULL));
    assert_true(holds(ana, " ,, true ,\t!False,"));
    assert_false(holds(ana, "TRUE, FALSE"));
    assert_true(holds(ana, "ANY \"FALSE\" \"TRUE, !FALSE\", RANDOM 1"));
    assert_false(holds(ana, "ANY \"FALSE\" \"TRUE, FALSE\""));
    assert_true(holds(ana, "!ANY FALSE \"ANY \\\"TRUE, FALSE\\\" FALSE\""));
    game_free(ana->game);
}

TEST(an_unknown_term_makes_its_own_query_false)
{
    Guest *ana = join(game_with(""), "Ana");
    assert_false(holds(ana, "TRUE, !SEASON Spring"));
    assert_true(holds(ana, "ANY \"SEASON Spring\" TRUE"));
    assert_false(holds(ana, "ANY \"!SEASON Spring\" FALSE"));
    game_free(ana->game);
}

TEST(random_draws_afresh_and_only_if_reached)
{
    Guest *ana = join(game_with(""), "Ana");
    int passed = 0;
    for (int i = 0; i < 2000; i++)
        passed += holds(ana, "RANDOM 0.25 @addDailyLuck");
    assert_in_range(passed, 430, 570);
    uint64_t before = ana->game->session->random.state;
    assert_false(holds(ana, "FALSE, RANDOM 1"));
    assert_int_equal(ana->game->session->random.state, before);
    game_free(ana->game);
}

TEST(terms_read_the_save_and_the_map)
{
    Game *game =
        game_with(NPC("|flag,3,true||regionalflag,4,true||setvar,5,7||money,20|"
                      "|additem,0,leaf||additem,0,leaf||additem,1,key||additem,2,acorn|Hi"));
    restart_with(game, (SaveRecord){RECORD_BERRY_FLAG, .flag = {0, 2, true}});
    Guest *ana = after_talking(game);
    assert_true(
        holds(ana, "FLAG 3, !FLAG 4, REGIONAL_FLAG 4, !REGIONAL_FLAG 3, BERRY 2, !BERRY 3"));
    assert_true(holds(ana, "FLAGVAR 5 7, FLAGVAR 5 -1 7, !FLAGVAR 5 8, !FLAGVAR 5 0 6"));
    assert_true(holds(ana, "MONEY 20, !MONEY 21, !MONEY 0 19, PLAYER_CURRENT_MONEY Host 20 20"));
    assert_true(holds(ana, "HAS_ITEM leaf 2, !HAS_ITEM leaf 3, HAS_ITEM key, !HAS_ITEM acorn"));
    assert_true(holds(ana, "MAP cave Field, !MAP cave, LOCATION_NAME Here field, AREA 0, !AREA 1"));
    assert_true(holds(join(game, "Bo"),
                      "!PLAYER_HAS_ITEM Current leaf, PLAYER_HAS_ITEM Any leaf, HAS_ITEM key"));
    game_free(game);
}

TEST(terms_read_the_loaded_map_and_the_clock)
{
    Game *game =
        game_with("{type: 'npc', name: 'Moss', position: [1, 0, 0], says: '|lights,-1,false|Hi'}");
    Guest *ana = join(game, "Ana");
    assert_true(
        holds(ana, "NEAR 2 0 0 3, !NEAR 9 0 0 3, IN_ROOM -1, LIGHTS_ON -1, !DOORS_LOCKED -1"));
    assert_true(holds(ana, "EXISTS Moss, !EXISTS Fern, ROOM_CLEAR -1, !BLACKOUT"));
    assert_true(holds(ana, "CLOCK 23 0 1 0, !CLOCK 1 0 23 0"));
    press(ana, BUTTON_INTERACT);
    assert_false(holds(ana, "LIGHTS_ON -1"));
    game_free(game);
}

TEST(a_map_runs_a_script_by_itself_until_it_needs_a_player)
{
    Game *game = game_of({"maps/field.json",
                          "{solids: [" FLOOR "], lines: {start: '|addvar,5,2||checkvar,5,2,go|',"
                          " go: '|flag,3,true||giveitem,-1,5||flag,4,true|'}}"});
    Guest *ana = join(game, "Ana");
    Map *map = player_of(ana)->map;
    script_run_at_once(*lines_named(&map->def->lines, "start"), map, NULL);
    assert_true(holds(ana, "FLAGVAR 5 2 2, FLAG 3, MONEY 0 0, !FLAG 4"));
    game_free(game);
}

TEST(faults_name_their_cause)
{
    assert_fault("FLAGG 3", "did you mean FLAG?");
    assert_fault("PLAYER_HAS_ITME Any leaf", "did you mean PLAYER_HAS_ITEM?");
    assert_fault("FLAG", "the form is `FLAG slot`");
    assert_fault("FLAG 3 4", "the form is `FLAG slot`");
    assert_fault("MONEY 5 4", "the form is `MONEY min [max]`");
    assert_fault("ANY \"TRUE", "never closed");
    assert_fault("ANY TRUE SEASON", "unknown query term \"SEASON\"");

    TextBuffer text = {0};
    text_append(&text, "TRUE");
    for (int depth = 0; depth <= MAX_QUERY_DEPTH; depth++) {
        TextBuffer outer = {0};
        text_append(&outer, "ANY ");
        text_append_json(&outer, text_of(&text));
        ARRAY_FREE(text);
        text = outer;
    }
    assert_fault(text_of(&text), "nested more than 4 deep");
    ARRAY_FREE(text);
}

TEST(a_condition_is_retested_when_only_a_container_changes)
{
    Game *game = game_with(NPC("Take it|next||additem,0,leaf|There") "," GATE(
        "!HAS_ITEM leaf") "," GATE("HAS_ITEM leaf"));
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_INTERACT);
    assert_non_null(seen_placed(ana, 1));
    assert_null(seen_placed(ana, 2));
    confirm(ana);
    assert_null(seen_placed(ana, 1));
    assert_non_null(seen_placed(ana, 2));
    game_free(game);
}

TEST(checkquery_redirects_if_the_rest_of_the_command_holds)
{
    Game *game = game_of(FIELD_WITH(NPC("|checkquery,yes,TRUE, MONEY 5|no|next||money,5|"
                                        "|checkquery,yes,ANY \"FLAG 1\" \"TRUE, MONEY 5\"|no")));
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "no");
    confirm(ana);
    assert_string_equal(box_text(ana), "yes");
    game_free(game);
}

#define assert_refused(entity, cause)                                        \
    do {                                                                     \
        TextBuffer out = {0};                                                \
        assert_non_null(strstr(faults_of(&out, FIELD_WITH(entity)), cause)); \
        ARRAY_FREE(out);                                                     \
    } while (0)

TEST(conditions_and_scripts_are_checked_at_load)
{
    assert_refused(GATE("ANY \"RANDOM 0.5\""), "condition: error: RANDOM cannot decide");
    assert_refused(GATE("FLAGVAR 0 1"), "flagvar 0 is each player's own");
    assert_refused(GATE("NEAR 0 0 0 3"), "only what is saved, plates");
    assert_refused(GATE("FLAG 750"), "there is no flag 750");
    assert_refused(GATE("HAS_ITEM leef"), "did you mean \"leaf\"?");
    assert_refused(GATE("SEASON Spring"), "unknown query term");
    assert_refused(NPC("|checkquery,yes,ANY \"MAP moon\"|"), "there is no map \"moon\"");
    assert_refused(NPC("|checkquery,yes,BERRY 50|"), "there is no crystal berry 50");
    assert_refused(NPC("|checkquery,yes|"), "the query is missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_combine_negate_and_quote),
        cmocka_unit_test(an_unknown_term_makes_its_own_query_false),
        cmocka_unit_test(random_draws_afresh_and_only_if_reached),
        cmocka_unit_test(terms_read_the_save_and_the_map),
        cmocka_unit_test(terms_read_the_loaded_map_and_the_clock),
        cmocka_unit_test(a_map_runs_a_script_by_itself_until_it_needs_a_player),
        cmocka_unit_test(faults_name_their_cause),
        cmocka_unit_test(a_condition_is_retested_when_only_a_container_changes),
        cmocka_unit_test(checkquery_redirects_if_the_rest_of_the_command_holds),
        cmocka_unit_test(conditions_and_scripts_are_checked_at_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
