/* NPCs and triggers, and what `check` says about their scripts. */
#include <string.h>

#include "tests/rules/game.h"

TEST(an_npc_opens_with_the_last_dialogue_whose_flag_is_negative_or_set)
{
    Game *game = game_of({"maps/field.json",
                          "{solids: [" FLOOR "], lines: ['First|flag,4,true|', 'Never'], entities:"
                          " [{type: 'npc', position: [1, 0, 0], dialogues:"
                          "   [[-1, 0, 0], {flag: 4, says: 'Second'}, {flag: 5, line: 1}]}]}"});
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "First");
    confirm(ana);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "Second");
    game_free(game);
}

TEST(talking_needs_the_ground_the_radius_and_the_same_inside)
{
    Game *game = game_with("{type: 'npc', position: [3, 0, 0], radius: 4, says: 'Far'},"
                           "{type: 'npc', position: [2, 0, 0], radius: 1.5, says: 'Deaf'},"
                           "{type: 'npc', position: [1, 0, 0], inside: 0, says: 'Indoors'}");
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_JUMP);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "");
    run(game, 30);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "Far");
    confirm(ana);
    walk_to(ana, 1.5, 0);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "Deaf");
    game_free(game);
}

TEST(two_players_talk_to_one_npc_who_stays_until_both_have_finished)
{
    for (int first = 0; first < 2; first++) {
        Game *game = game_with("{type: 'npc', position: [1, 0, 0], limit: [9],"
                               " says: '|setvar,add,0,1|Hi |var,0||break||flag,9,true||end|'}");
        Guest *both[] = {join(game, "Ana"), join(game, "Bo")};
        press(both[0], BUTTON_INTERACT);
        press(both[1], BUTTON_INTERACT);
        confirm(both[first]);
        assert_true(is_free(both[first]) && seen_placed(both[first], 0));
        assert_string_equal(box_text(both[!first]), "Hi 1");
        confirm(both[!first]);
        assert_true(is_free(both[!first]) && !seen_placed(both[first], 0));
        game_free(game);
    }
}

TEST(a_trigger_fires_once_for_each_entry_of_each_player)
{
    Game *game = game_with("{type: 'trigger', position: [5, 0, 0], says: '|money,1|'}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 5, 0);
    walk_to(join(game, "Bo"), 5, 0);
    assert_int_equal(saved_money(game), 2);
    walk_to(ana, 0, 0);
    walk_to(ana, 5, 0);
    assert_int_equal(saved_money(game), 3);
    game_free(game);
}

TEST(a_trigger_with_a_flag_fires_once_for_the_party)
{
    Game *game =
        game_of({"maps/field.json",
                 "{solids: [" FLOOR "], lines: ['|money,1|'], entities: [{objecttype:"
                 " 'DialogueTrigger', data: [0], position: [5, 0, 0], activationflag: 3}]}"});
    Guest *ana = join(game, "Ana");
    Guest *bo = join(game, "Bo");
    put(ana, 5, 0, 0);
    put(bo, 5, 0, 0);
    run(game, 5);
    assert_int_equal(saved_money(game), 1);
    game_free(game);
}

TEST(a_dialogue_opened_mid_jump_ends_safely)
{
    Game *game = game_with("{type: 'trigger', position: [0, 3, 0], says: 'Up here'}");
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_JUMP);
    run(game, 60);
    assert_string_equal(box_text(ana), "Up here");
    confirm(ana);
    assert_true(is_free(ana) && player_of(ana)->body.grounded);
    game_free(game);
}

/* `expected` is part of the one fault, or "" for none. */
static void assert_check_says(const char *script, const char *expected)
{
    TextBuffer map = {0};
    TextBuffer out = {0};
    text_append_format(&map, "{solids: [" FLOOR "], lines: {it: '%s', goods: '|giveitem,0,leaf|'}}",
                       script);
    const char *faults = faults_of(&out, {"world.json", "{format: 2, start: {map: 'field'}}"},
                                   {"maps/field.json", text_of(&map)});
    if (*expected ? !strstr(faults, expected) || !strstr(faults, "lines.it") : *faults != '\0')
        fail_msg("for %s: %s", script, faults);
    ARRAY_FREE(out);
    ARRAY_FREE(map);
}

TEST(check_reports_unknown_commands_and_bad_arguments)
{
    assert_check_says("|monye,5|", "did you mean `money`");
    assert_check_says("|money,lots|", "expected a whole number, not \"lots\"");
    assert_check_says("|flag,3|", "is missing");
    assert_check_says("|end,now|", "one argument too many");
    assert_check_says("a|end", "closing bar");
    assert_check_says("|prompt,yesno,it,it,$2|", "cancelling picks choice 2");
    assert_check_says("|goto,it,money|", "a command without arguments");
}

TEST(check_reports_what_a_script_names_in_vain)
{
    assert_check_says("|goto,4|", "no line \"4\"");
    assert_check_says("|goto,good|", "did you mean \"goods\"");
    assert_check_says("|flag,750,true|", "no flag 750");
    assert_check_says("|checktrue,1@-900,it|", "no flag 900");
    assert_check_says("|money,var,70|", "no flagvar 70");
    assert_check_says("|additem,0,sword|", "no item \"sword\"");
    assert_check_says("|giveitem,2,leaf|", "does not go there");
    assert_check_says("|event,3|", "no event \"3\"");
    assert_check_says("|warp,moon|", "no map \"moon\"");
    assert_check_says("|kill,ghost|", "no entity \"ghost\"");
}

TEST(check_warns_of_a_wait_between_payment_and_delivery)
{
    assert_check_says("|money,-5|Thanks|break||giveitem,0,leaf|", "warning: |money| takes payment");
    assert_check_says("|removeitem,1,key||prompt,yesno,goods,goods|", "takes payment");
    assert_check_says("|money,-5|Thanks|next||flag,3,true|", "takes payment");
    assert_check_says("|money,-5||goto,goods|", "");
    assert_check_says("|additem,0,leaf||money,-5||break||giveitem,0,leaf|", "");
}

TEST(check_warns_of_where_a_warp_lands)
{
    assert_check_says("|warp,field,80,0,0|", "no ground below");
    assert_check_says("|transfer,field,0,-0.5,0|", "inside a solid");
    TextBuffer out = {0};
    faults_of(
        &out, {"maps/void.json", "{}"},
        {"maps/field.json", "{solids: [" FLOOR "], lines: ['|warp,field,9,0,9|', '|warp,void|']}"});
    assert_string_equal(text_of(&out),
                        "lines[1]: warning: there is no ground below this [over-nothing]\n");
    ARRAY_FREE(out);
}

TEST(a_speaker_that_only_a_partner_keeps_here_starts_no_new_dialogue)
{
    const char *speakers[] = {
        "{type: 'npc', position: [1, 0, 0], limit: [4], says: '|money,5||flag,4,true|Bye'}",
        "{type: 'npc', position: [1, 0, 0], says: '|money,5||kill,caller|Bye'}",
        "{type: 'trigger', position: [0, 0, 0], limit: [4], says: '|money,5||flag,4,true|Bye'}",
    };
    for (size_t i = 0; i < COUNT_OF(speakers); i++) {
        Game *game = game_with(speakers[i]);
        Guest *ana = join(game, "Ana");
        press(ana, BUTTON_INTERACT);
        Guest *bo = join(game, "Bo");
        press(bo, BUTTON_INTERACT);
        assert_string_equal(box_text(ana), "Bye");
        assert_string_equal(box_text(bo), "");
        assert_int_equal(saved_money(game), 5);
        game_free(game);
    }
}

TEST(a_raw_trigger_fires_once_in_its_boxcol)
{
    Game *game = game_of({"maps/field.json",
                          "{solids: [" FLOOR
                          "], lines: ['|money,1|'], entities: [{objecttype: 12, data: [0],"
                          " position: [0, 0, 0], boxcol: {size: [2, 2, 2], center: [6, 1, 0]}}]}"});
    Guest *ana = join(game, "Ana");
    run(game, 5);
    assert_int_equal(saved_money(game), 0);
    put(ana, 6, 0, 0);
    run(game, 5);
    assert_int_equal(saved_money(game), 1);
    game_free(game);
}

TEST(a_coin_given_as_an_item_shows_the_money)
{
    Game *game =
        game_with("{type: 'trigger', position: [0, 0, 0], says: '|additem,0,MoneyMedium|'}");
    Guest *ana = join(game, "Ana");
    assert_int_equal(saved_money(game), 5);
    assert_int_equal(count_cues(ana, "showmoney"), 1);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npc_opens_with_the_last_dialogue_whose_flag_is_negative_or_set),
        cmocka_unit_test(talking_needs_the_ground_the_radius_and_the_same_inside),
        cmocka_unit_test(two_players_talk_to_one_npc_who_stays_until_both_have_finished),
        cmocka_unit_test(a_trigger_fires_once_for_each_entry_of_each_player),
        cmocka_unit_test(a_trigger_with_a_flag_fires_once_for_the_party),
        cmocka_unit_test(a_dialogue_opened_mid_jump_ends_safely),
        cmocka_unit_test(check_reports_unknown_commands_and_bad_arguments),
        cmocka_unit_test(check_reports_what_a_script_names_in_vain),
        cmocka_unit_test(check_warns_of_a_wait_between_payment_and_delivery),
        cmocka_unit_test(check_warns_of_where_a_warp_lands),
        cmocka_unit_test(a_speaker_that_only_a_partner_keeps_here_starts_no_new_dialogue),
        cmocka_unit_test(a_raw_trigger_fires_once_in_its_boxcol),
        cmocka_unit_test(a_coin_given_as_an_item_shows_the_money),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
