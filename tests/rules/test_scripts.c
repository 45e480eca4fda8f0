/* Each command of the script language, spoken by an NPC. */
#include <string.h>

#include "server/sim/core/player.h"
#include "tests/rules/game.h"

/* Ana has just spoken to an NPC who says `script`. Lines 0 and 1 say "zero" and "one". */
static Guest *hear(const char *script)
{
    TextBuffer map = {0};
    text_append_format(&map,
                       "{solids: [" FLOOR "], lines: {'0': 'zero', '1': 'one', loop: '|goto,loop|',"
                       " deep: '|call,deep|!', nag: 'Again|next||goto,nag|'},"
                       " entities: [{type: 'npc', name: 'Moss', position: [1, 0, 0],"
                       "             save_point: [9, 0, 9], says: '%s'},"
                       "            {type: 'npc', name: 'Fern', position: [20, 0, 0],"
                       "             regionalflag: 6, says: 'Hi'}]}",
                       script);
    Game *game = game_of({"maps/field.json", text_of(&map)},
                         {"maps/cave.json", "{area: 1, start: [2, 0, 2], solids: [" FLOOR "]}"},
                         {"world.json", "{start: {map: 'field'}, common_lines: ['common'],"
                                        " events: {'7': 'Seven|flag,7,true|', '8': '|event,8|'}}"});
    ARRAY_FREE(map);
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_INTERACT);
    return ana;
}

#define assert_says(script, text)                      \
    do {                                               \
        Guest *listener = hear(script);                \
        assert_string_equal(box_text(listener), text); \
        game_free(listener->game);                     \
    } while (0)

static const Span *find_cue(const Guest *guest, const char *cue)
{
    ARRAY_EACH (const Span, span, last_event(guest, EVENT_DIALOGUE)->dialogue.spans)
        if (text_equal(span->cue, cue))
            return span;
    fail_msg("no %s cue", cue);
    return NULL;
}

static void assert_stopped(const char *script, const char *cause)
{
    Guest *ana = hear(script);
    assert_true(is_free(ana));
    assert_non_null(strstr(text_of(&ana->game->warnings), cause));
    game_free(ana->game);
}

TEST(a_dialogue_holds_its_player_until_the_last_confirm)
{
    Guest *ana = hear("Hello");
    assert_int_equal(player_locks(player_of(ana)), LOCK_MESSAGE | LOCK_MINIPAUSE);
    assert_int_equal(last_event(ana, EVENT_DIALOGUE)->dialogue.speaker, FIRST_PLACED_ID);
    confirm(ana);
    assert_true(is_free(ana));
    game_free(ana->game);
}

TEST(presentation_reaches_the_client_as_spans)
{
    Guest *ana = hear("|BoxStyle,4||spd,0.05||fwait,0.45||center,x||stopskip||destroydescbox|"
                      "|anim,Fern,3||tail,-1|a|color,2|b|line|c|halfline|d");
    assert_string_equal(box_text(ana), "ab\nc\nd");
    assert_int_equal(find_cue(ana, "boxstyle")->value, 4);
    assert_int_equal(find_cue(ana, "spd")->value, 50);
    assert_int_equal(find_cue(ana, "fwait")->value, 450);
    assert_int_equal(find_cue(ana, "center")->value, 1);
    assert_int_equal(find_cue(ana, "anim")->entity, FIRST_PLACED_ID + 1);
    const Span *tail = find_cue(ana, "tail");
    assert_int_equal(tail->entity, 1);
    assert_int_equal(tail[1].color, 0);
    assert_int_equal(tail[2].color, 2);
    game_free(ana->game);
}

TEST(break_keeps_the_box_and_next_clears_it)
{
    Guest *ana = hear("a|break|b|next|c");
    confirm(ana);
    assert_string_equal(box_text(ana), "ab");
    assert_int_equal(last_event(ana, EVENT_DIALOGUE)->dialogue.shown, 1);
    confirm(ana);
    assert_string_equal(box_text(ana), "c");
    assert_int_equal(last_event(ana, EVENT_DIALOGUE)->dialogue.shown, 0);
    game_free(ana->game);
    assert_says("a|blank|b", "b");
}

TEST(end_waives_the_last_confirm_but_does_not_stop_the_script)
{
    Guest *ana = hear("Bye|end||flag,3,TRUE|");
    assert_true(is_free(ana) && saved_flag(ana->game, 3));
    assert_string_equal(last_event(ana, EVENT_DIALOGUE)->dialogue.text, "Bye");
    game_free(ana->game);
}

TEST(values_and_lines_are_spliced_in)
{
    assert_says("|setvar,5,42|<|var,5|>", "<42>");
    assert_says("<|call,1|>", "<one>");
    assert_says("<|call,-1|>", "<common>");
    assert_says("Hi |name|", "Hi Ana");
}

TEST(a_spliced_flagstring_runs_but_a_players_name_stays_text)
{
    Guest *ana = hear("|string,2| |string,10| |name|");
    Game *game = ana->game;
    restart_with(game, (SaveRecord){RECORD_FLAGSTRING, .flagstring = {2, "x|money,3|"}});
    restart_with(game, (SaveRecord){RECORD_FLAGSTRING, .flagstring = {10, "|money,50|"}});
    Guest *rogue = join(game, "|money,999|");
    press(rogue, BUTTON_INTERACT);
    assert_string_equal(box_text(rogue), "x |money,50| |money,999|");
    assert_int_equal(saved_money(game), 3);
    game_free(game);
}

TEST(goto_discards_the_rest_and_appends_its_commands)
{
    assert_says("a|goto,1|b", "one");
    assert_says("a|goto,1,keep|b", "aone");
    Guest *ana = hear("|goto,1,break,end|");
    assert_string_equal(box_text(ana), "one");
    confirm(ana);
    assert_true(is_free(ana));
    game_free(ana->game);
}

TEST(goto_random_picks_evenly)
{
    Guest *ana = hear("|goto,random,0,1|");
    int zeros = 0;
    for (int i = 0; i < 200; i++) {
        zeros += text_equal(last_event(ana, EVENT_DIALOGUE)->dialogue.text, "zero");
        confirm(ana);
        press(ana, BUTTON_INTERACT);
    }
    assert_in_range(zeros, 75, 125);
    game_free(ana->game);
}

TEST(an_event_starts_once_the_dialogue_is_over_and_holds_inevent)
{
    Guest *ana = hear("a|event,7||break|");
    assert_false(saved_flag(ana->game, 7));
    confirm(ana);
    assert_string_equal(box_text(ana), "Seven");
    assert_true(player_locks(player_of(ana)) & LOCK_IN_EVENT);
    confirm(ana);
    assert_true(is_free(ana));
    game_free(ana->game);

    ana = hear("|event,true|a");
    assert_true(player_locks(player_of(ana)) & LOCK_IN_EVENT);
    confirm(ana);
    assert_true(is_free(ana));
    game_free(ana->game);
}

TEST(a_yes_no_prompt_cancels_to_no)
{
    Guest *ana = hear("Well?|prompt,yesno,0,1|");
    confirm(ana);
    choose(ana, 2);
    assert_string_equal(box_text(ana), "Well?");
    cancel(ana);
    assert_string_equal(box_text(ana), "one");
    game_free(ana->game);
}

TEST(a_list_prompt_resolves_its_labels)
{
    Guest *ana = hear("|setvar,3,8||prompt,map,0,2,1,0,@Tea} {var}3{ coins,-1,none|");
    const DialogueBox *box = &last_event(ana, EVENT_DIALOGUE)->dialogue;
    assert_string_equal(box->choices.items[0], "Tea, 8 coins");
    assert_string_equal(box->choices.items[1], "common");
    cancel(ana);
    choose(ana, 0);
    assert_string_equal(box_text(ana), "one");
    game_free(ana->game);

    ana = hear("|prompt,map,0,2,1,0,@a,@b,$1|");
    cancel(ana);
    assert_string_equal(box_text(ana), "zero");
    game_free(ana->game);
}

TEST(checktrue_and_checkflag_test_flags_and_lists)
{
    assert_says("|flag,2,true||checktrue,2,1|no", "one");
    assert_says("|checktrue,2,1|no", "no");
    assert_says("|checkflag,2,1|no", "one");
    assert_says("|flag,2,true||checkflag,2,1|no", "no");
    assert_says("|flag,2,true||flag,3,true||checktrue,2@3@-4,1|no", "one");
    assert_says("|flag,2,true||flag,4,true||checktrue,2@-4,1|no", "no");
    assert_says("|flag,4,true||checkflag,2@-4,1|no", "one");
    assert_says("|checktrue,var,5,1,1|no", "one");
    assert_says("|checkflag,var,5,0,1|no", "no");
    assert_says("|setvar,5,9||flag,x,5,true||checktrue,9,1|no", "one");
}

TEST(checkregional_defaults_to_false)
{
    assert_says("|checkregional,2,1|no", "one");
    assert_says("|regionalflag,2,true||checkregional,2,1|no", "no");
    assert_says("|regionalflag,2,true||checkregional,2,1,true|no", "one");
    assert_says("|regionalflag,2,true||resetregion||checkregional,2,1|no", "one");
}

TEST(checkvar_atleast_redirects_when_less)
{
    assert_says("|setvar,5,3||checkvar,5,3,1|no", "one");
    assert_says("|setvar,5,3||checkvar,atleast,5,4,1|no", "one");
    assert_says("|setvar,5,3||checkvar,atleast,5,3,1|no", "no");
    assert_says("|setvar,5,3||checkvar,moreand,5,3,1|no", "one");
    assert_says("|setvar,5,3||checkvar,moreand,5,4,1|no", "no");
}

TEST(variables_do_arithmetic)
{
    assert_says("|var,5,7||setvar,add,5,3||setvar,sub,5,1||var,5|", "9");
    assert_says("|var,5,7||addvar,5,2,*||addvar,5,4,-||addvar,5,3,/||var,5|", "3");
    assert_says("|var,6,2||money,10||addvar,5,v6||addvar,5,var6||addvar,5,money||var,5|", "14");
    assert_says("|var,5,2000000000||addvar,5,2,*||var,5|", "2147483647");
    assert_stopped("|addvar,5,0,/|", "by zero");
}

TEST(money_is_added_taken_clamped_and_checked)
{
    assert_says("|money,5||checkmoney,6,1|no", "one");
    assert_says("|money,5||var,4,5||checkmoney,var,4,1|no", "no");
    assert_says("|var,4,5||money,var,4||money,20||money,var,-,4||addvar,5,money||var,5|", "20");
    assert_says("|money,2000||addvar,5,money||money,-5000||addvar,5,money||var,5|", "999");
}

#define LEAVES_5 "|additem,0,0||additem,0,0||additem,0,0||additem,0,0||additem,0,0|"

TEST(additem_ignores_capacity_and_2_is_storage)
{
    Guest *ana = hear(LEAVES_5 LEAVES_5 "|var,4,1||additem,0,var,4||additem,1,key||additem,2,1|");
    assert_string_equal(saved_items(ana->game, "Ana", "bag"),
                        "leaf,leaf,leaf,leaf,leaf,leaf,leaf,leaf,leaf,leaf,acorn");
    assert_string_equal(saved_items(ana->game, NULL, "key"), "key");
    assert_string_equal(saved_items(ana->game, NULL, "storage"), "acorn");
    game_free(ana->game);
}

TEST(checkinvqtd_counts_but_never_for_key_items)
{
    assert_says(LEAVES_5 "|checkinvqtd,0,5,1|no", "one");
    assert_says(LEAVES_5 "|checkinvqtd,0,full,1|no", "no");
    assert_says(LEAVES_5 LEAVES_5 "|checkinvqtd,0,full,1|no", "one");
    assert_says("|additem,1,key||checkinvqtd,1,1,1|no", "no");
    assert_says("|additem,1,key||checkhas,key,1|yes", "yes");
    assert_says("|checkhas,key,1|yes", "one");
}

TEST(removeitem_goes_by_id_and_removeitemat_by_index)
{
    Guest *ana = hear("|additem,0,1||additem,0,0||additem,0,1||additem,0,0||additem,3,charm|"
                      "|removeitem,0,1||removeitemat,0,2||removeitemat,0,9||removeitem,3,5|");
    assert_string_equal(saved_items(ana->game, "Ana", "bag"), "leaf,acorn");
    assert_string_equal(saved_items(ana->game, NULL, "medal"), "");
    game_free(ana->game);
}

TEST(giveitem_is_saved_with_its_payment_then_waits_and_redirects)
{
    Guest *ana = hear("|money,9||money,-4||giveitem,0,acorn,1|skipped");
    assert_string_equal(box_text(ana), "You got an Acorn!");
    assert_string_equal(saved_items(ana->game, "Ana", "bag"), "acorn");
    assert_int_equal(saved_money(ana->game), 5);
    run(ana->game, 6);
    assert_int_equal(seen(ana, 1)->pose, POSE_ITEM_GET);
    confirm(ana);
    assert_string_equal(box_text(ana), "one");
    run(ana->game, 6);
    assert_int_equal(seen(ana, 1)->pose, POSE_IDLE);
    game_free(ana->game);
    assert_says(LEAVES_5 LEAVES_5 "|giveitem,0,acorn,1|full", "full");
}

TEST(giveitem_gives_money_medals_and_berries)
{
    Guest *ana = hear("|giveitem,-1,30||giveitem,2,5||giveitem,3,8||giveitem,3,8,1|");
    assert_string_equal(box_text(ana), "You got 30 coins!");
    for (int i = 0; i < 3; i++)
        confirm(ana);
    assert_string_equal(box_text(ana), "one");
    assert_int_equal(saved_money(ana->game), 30);
    assert_string_equal(saved_items(ana->game, NULL, "medal"), "charm");
    assert_true(saved_flag(ana->game, 31) && saved_berry(ana->game, 8));
    assert_int_equal(saved_flagvar(ana->game, 14), 1);
    game_free(ana->game);
}

TEST(createitem_makes_a_fixed_pickup_that_lasts_300_frames)
{
    Guest *ana = hear("|createitem,0,leaf,5,3,5||createitem,0,acorn,7,3,7,-1|");
    run(ana->game, 290);
    assert_near(seen_item(ana, "leaf")->position, 5, 3, 5);
    run(ana->game, 15);
    assert_true(!seen_item(ana, "leaf") && seen_item(ana, "acorn"));
    game_free(ana->game);
}

TEST(warp_changes_map_once_the_dialogue_is_over)
{
    Guest *ana = hear("|warp,cave,5,0,6|Off you go|break|");
    assert_string_equal(last_event(ana, EVENT_MAP)->map.id, "field");
    confirm(ana);
    assert_string_equal(last_event(ana, EVENT_MAP)->map.id, "cave");
    assert_near(position_of(ana), 5, 0, 6);
    game_free(ana->game);

    ana = hear("|transfer,cave|");
    assert_near(position_of(ana), 2, 0, 2);
    game_free(ana->game);
}

TEST(kill_sets_the_regional_flag_and_a_speaker_stays_to_the_end)
{
    Guest *ana = hear("|kill,1||kill,caller|Farewell");
    assert_true(!seen_placed(ana, 1) && saved_regional_flag(ana->game, 0, 6));
    assert_non_null(seen_placed(ana, 0));
    confirm(ana);
    assert_null(seen_placed(ana, 0));
    game_free(ana->game);
}

TEST(save_returns_the_player_to_the_callers_point)
{
    Guest *ana = hear("|save||checkitem,a,b||lockmovement|");
    const SaveRecord *record = saved(ana->game, (SaveRecord){RECORD_PLAYER, .player.name = "Ana"});
    assert_near(record->player.respawn, 9, 0, 9);
    game_free(ana->game);
}

TEST(runaway_scripts_are_stopped_and_logged)
{
    assert_stopped("|goto,loop|", "too long");
    assert_stopped("|event,8|", "too long");
    assert_stopped("|call,deep|", "nest");
}

TEST(leaving_ends_even_an_endless_dialogue)
{
    Guest *ana = hear("|goto,nag|");
    leave(ana);
    assert_true(is_free(join(ana->game, "Ana")));
    game_free(ana->game);
}

TEST(leaving_at_any_step_confirms_waits_and_cancels_prompts)
{
    for (int confirms = 0; confirms <= 2; confirms++) {
        Guest *ana = hear("a|next||money,5||giveitem,0,leaf||warp,cave|?|prompt,yesno,nag,0|");
        for (int i = 0; i < confirms; i++)
            confirm(ana);
        leave(ana);
        assert_int_equal(saved_money(ana->game), 5);
        assert_string_equal(saved_items(ana->game, "Ana", "bag"), "leaf");
        assert_string_equal(text_of(&ana->game->warnings), "");
        assert_string_equal(last_event(join(ana->game, "Ana"), EVENT_MAP)->map.id, "cave");
        game_free(ana->game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dialogue_holds_its_player_until_the_last_confirm),
        cmocka_unit_test(presentation_reaches_the_client_as_spans),
        cmocka_unit_test(break_keeps_the_box_and_next_clears_it),
        cmocka_unit_test(end_waives_the_last_confirm_but_does_not_stop_the_script),
        cmocka_unit_test(values_and_lines_are_spliced_in),
        cmocka_unit_test(a_spliced_flagstring_runs_but_a_players_name_stays_text),
        cmocka_unit_test(goto_discards_the_rest_and_appends_its_commands),
        cmocka_unit_test(goto_random_picks_evenly),
        cmocka_unit_test(an_event_starts_once_the_dialogue_is_over_and_holds_inevent),
        cmocka_unit_test(a_yes_no_prompt_cancels_to_no),
        cmocka_unit_test(a_list_prompt_resolves_its_labels),
        cmocka_unit_test(checktrue_and_checkflag_test_flags_and_lists),
        cmocka_unit_test(checkregional_defaults_to_false),
        cmocka_unit_test(checkvar_atleast_redirects_when_less),
        cmocka_unit_test(variables_do_arithmetic),
        cmocka_unit_test(money_is_added_taken_clamped_and_checked),
        cmocka_unit_test(additem_ignores_capacity_and_2_is_storage),
        cmocka_unit_test(checkinvqtd_counts_but_never_for_key_items),
        cmocka_unit_test(removeitem_goes_by_id_and_removeitemat_by_index),
        cmocka_unit_test(giveitem_is_saved_with_its_payment_then_waits_and_redirects),
        cmocka_unit_test(giveitem_gives_money_medals_and_berries),
        cmocka_unit_test(createitem_makes_a_fixed_pickup_that_lasts_300_frames),
        cmocka_unit_test(warp_changes_map_once_the_dialogue_is_over),
        cmocka_unit_test(kill_sets_the_regional_flag_and_a_speaker_stays_to_the_end),
        cmocka_unit_test(save_returns_the_player_to_the_callers_point),
        cmocka_unit_test(runaway_scripts_are_stopped_and_logged),
        cmocka_unit_test(leaving_ends_even_an_endless_dialogue),
        cmocka_unit_test(leaving_at_any_step_confirms_waits_and_cancels_prompts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
