/* Scenes happen once and whole, whatever crashes and whatever a partner does. */
#include <string.h>

#include "server/sim/script/background.h"
#include "tests/rules/game.h"

#define FIELD_OF(lines, entities)                                                                \
    {                                                                                            \
        "maps/field.json", "{solids: [" FLOOR "], lines: {" lines "}, entities: [" entities "]}" \
    }
#define NPC(keys) "{type: 'npc', position: [1, 0, 0], " keys "}"
#define TRIGGER(keys) "{type: 'trigger', position: [0, 0, 0], " keys "}"
#define TEA "offer: '|checkmoney,5,poor|Tea?|prompt,yesno,buy,no|', no: 'Bye.', poor: 'No coins.',"

static Guest *talk(Game *game, const char *name)
{
    Guest *guest = join(game, name);
    press(guest, BUTTON_INTERACT);
    return guest;
}

static void read_on(Guest *guest)
{
    for (int boxes = 0; !is_free(guest); confirm(guest))
        assert_in_range(boxes++, 0, 100);
}

static void crash(Game *game)
{
    restart(game);
    run(game, 1);
}

TEST(a_crash_after_the_flag_still_gives_the_reward_before_anyone_joins)
{
    Game *game =
        game_of(FIELD_OF("", TRIGGER("activationflag: 20, says: 'Rumble.|next||giveitem,1,key|'")));
    assert_string_equal(box_text(join(game, "Ana")), "Rumble.");
    assert_true(saved_flag(game, 20));
    crash(game);
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    crash(game);
    assert_true(is_free(join(game, "Ana")));
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    assert_string_equal(text_of(&game->warnings), "");
    game_free(game);
}

TEST(a_crash_cancels_the_prompt_and_keeps_the_warp_the_event_and_the_scratch_values)
{
    Game *game = game_of(
        {"world.json", "{format: 1, start: {map: 'field'}, events: {1: 'Oh.|next||money,var,0|'}}"},
        {"maps/yard.json", "{solids: [" FLOOR "]}"},
        FIELD_OF(
            "yes: '|flag,2,true|', no: '|flag,3,true|'",
            NPC("says: '|flag,1,true||setvar,0,7||event,1||warp,yard|Go?|prompt,yesno,yes,no|'")));
    talk(game, "Ana");
    crash(game);
    assert_true(!saved_flag(game, 2) && saved_flag(game, 3));
    assert_int_equal(saved_money(game), 7);
    assert_string_equal(player_of(join(game, "Ana"))->map->def->id, "yard");
    game_free(game);
}

TEST(a_scene_that_an_edit_has_removed_is_finished_as_it_was_and_logged)
{
    Game *before = game_of(FIELD_OF(
        "gone: 'B.'", TRIGGER("activationflag: 20, says: 'A.|next||additem,0,leaf||goto,gone|'")));
    join(before, "Ana");
    Game *after = game_with("");
    ARRAY_EACH (const SaveRecord, record, before->save)
        save_record(after, record);
    crash(after);
    assert_string_equal(saved_items(after, "Ana", "bag"), "leaf");
    assert_non_null(strstr(text_of(&after->warnings), "the world no longer has the script"));
    assert_non_null(strstr(text_of(&after->warnings), "there is no line \"gone\""));
    game_free(before);
    game_free(after);
}

#define NAMING(flags)                                                     \
    {                                                                     \
        "world.json", "{format: 2, start: {map: 'field'}, flags: [" flags \
                      "], events: {thanks: '|additem,0,leaf|'}}"          \
    }
#define NAMED_SCENE \
    FIELD_OF(       \
        "",         \
        TRIGGER("limit: ['paid'], says: '|flag,met,true||event,thanks|A.|next||flag,paid,true|'"))

TEST(a_saved_scene_goes_by_names_when_their_order_has_changed)
{
    Game *before = game_of(NAMING("'paid', 'met'"), NAMED_SCENE);
    join(before, "Ana");
    Game *after = game_of(NAMING("'met', 'paid'"), NAMED_SCENE);
    ARRAY_EACH (const SaveRecord, record, before->save)
        save_record(after, record);
    const SceneRecord *scene =
        &saved(after, (SaveRecord){RECORD_SCENE, .scene.player = "Ana"})->scene;
    assert_string_equal(scene->parts.items[scene->parts.count - 1].test, "!ANY \"FLAG paid\"");
    crash(after);
    assert_string_equal(saved_items(after, "Ana", "bag"), "leaf");
    assert_string_equal(text_of(&after->warnings), "");
    game_free(before);
    game_free(after);
}

TEST(the_second_buyer_is_told_what_a_poor_one_is)
{
    const WorldFile SHOPS[] = {
        FIELD_OF(TEA "buy: 'Thanks.|money,-5||giveitem,0,leaf|'", NPC("line: 'offer'")),
        FIELD_OF(TEA "buy: '|giveitem,0,leaf||money,-5|'", NPC("line: 'offer'")),
    };
    for (size_t i = 0; i < COUNT_OF(SHOPS); i++) {
        Game *game = game_of(SHOPS[i]);
        restart_with(game, (SaveRecord){RECORD_MONEY, .money = 5});
        Guest *ana = talk(game, "Ana"), *ben = talk(game, "Ben");
        choose(ana, 0);
        choose(ben, 0);
        assert_string_equal(box_text(ben), "No coins.");
        read_on(ana);
        read_on(ben);
        assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
        assert_string_equal(saved_items(game, "Ben", "bag"), "");
        assert_int_equal(saved_money(game), 0);
        game_free(game);
    }
}

TEST(a_buyer_who_has_paid_gets_the_goods_whatever_a_partner_spends)
{
    Game *game = game_of(
        FIELD_OF(TEA "buy: '|money,-5|Wait.|next||giveitem,0,leaf|'", NPC("line: 'offer'")));
    restart_with(game, (SaveRecord){RECORD_MONEY, .money = 10});
    Guest *ana = talk(game, "Ana"), *ben = talk(game, "Ben");
    choose(ana, 0);
    choose(ben, 0);
    read_on(ana);
    read_on(ben);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
    assert_string_equal(saved_items(game, "Ben", "bag"), "leaf");
    game_free(game);
}

TEST(a_greeting_that_a_partner_has_outdated_gives_way_to_the_new_one)
{
    Game *game =
        game_of(FIELD_OF("", NPC("dialogues: [{says: 'Hi.|next||giveitem,1,key||flag,5,true|'}, "
                                 "{flag: 5, says: 'Again?'}]")));
    Guest *ana = talk(game, "Ana"), *ben = talk(game, "Ben");
    confirm(ana);
    confirm(ben);
    assert_string_equal(box_text(ben), "Again?");
    assert_false(saved_flag(game, 5));
    read_on(ana);
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    game_free(game);
}

TEST(talk_that_changes_nothing_is_neither_saved_nor_cut_short)
{
    Game *game =
        game_of(FIELD_OF("done: 'Done.'", NPC("says: '|checktrue,5,done|One.|next|Two.'")));
    Guest *ana = talk(game, "Ana");
    assert_null(saved(game, (SaveRecord){RECORD_SCENE, .scene.player = "Ana"}));
    ARRAY_PUSH(game->inputs,
               (Input){INPUT_ADMIN, .order = &(Order){ORDER_SET_FLAG, .flag = {5, true}}});
    confirm(ana);
    assert_string_equal(box_text(ana), "Two.");
    game_free(game);
}

TEST(wait_holds_a_script_for_its_seconds)
{
    Game *game = game_of(FIELD_OF("", NPC("says: 'Hm.|wait,0.5||flag,1,true||end|'")));
    Guest *ana = talk(game, "Ana");
    confirm(ana);
    run(game, 27);
    assert_false(saved_flag(game, 1) || is_free(ana));
    run(game, 1);
    assert_true(saved_flag(game, 1) && is_free(ana));
    game_free(game);
}

static void start_in_background(Guest *guest, const char *source)
{
    Game *game = guest->game;
    Script script;
    assert_true(
        script_parse(&game->world->vocabulary, source, &game->arena, &script, (ScriptFaults){0}));
    outbox_begin(&game->session->outbox);
    script_run_at_once(script, player_of(guest)->map, NULL);
    run(game, 1);
}

TEST(a_script_in_the_background_ends_by_itself_with_its_map_or_after_a_crash)
{
    for (int ending = 0; ending < 3; ending++) {
        Game *game = game_with("");
        Guest *ana = join(game, "Ana");
        start_in_background(ana, "|flag,1,true||wait,1||addvar,5,1|");
        assert_true(is_free(ana) && saved_flag(game, 1) && !saved_flagvar(game, 5));
        if (ending == 0)
            run(game, FRAMES_PER_SECOND);
        else if (ending == 1)
            leave(ana);
        else
            crash(game);
        assert_int_equal(saved_flagvar(game, 5), 1);
        crash(game);
        assert_int_equal(saved_flagvar(game, 5), 1);
        game_free(game);
    }
}

/* ---- Party scenes ---- */

static Game *council(Guest *guests[3])
{
    Game *game =
        game_of({"maps/yard.json", "{solids: [" FLOOR "]}"},
                FIELD_OF("stay: '|flag,1,true||end|', go: '|warp,yard|'",
                         NPC("says: '|gather|One.|next|Two.|next|Go?|prompt,yesno,go,stay|'")));
    guests[1] = join(game, "Ben");
    guests[2] = join(game, "Cy");
    guests[0] = talk(game, "Ana");
    return game;
}

static void all_confirm(Guest *guests[3])
{
    for (int i = 0; i < 3; i++)
        confirm(guests[i]);
}

TEST(a_gathered_party_reads_together_votes_and_warps_together)
{
    Guest *guests[3];
    Game *game = council(guests);
    confirm(guests[0]);
    confirm(guests[1]);
    assert_string_equal(box_text(guests[2]), "One.");
    assert_false(is_free(guests[1]));
    confirm(guests[2]);
    assert_string_equal(box_text(guests[1]), "Two.");
    all_confirm(guests);
    choose(guests[0], 1);
    choose(guests[1], 0);
    choose(guests[2], 0);
    assert_int_equal(last_cue(guests[0], "vote_won")->cue.value, 0);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(player_of(guests[i])->map->def->id, "yard");
        assert_true(is_free(guests[i]));
    }
    game_free(game);
}

TEST(an_idle_player_holds_the_party_once_and_a_tie_goes_to_the_leader)
{
    Guest *guests[3];
    Game *game = council(guests);
    confirm(guests[0]);
    confirm(guests[1]);
    run(game, 5 * FRAMES_PER_SECOND - 2);
    assert_string_equal(box_text(guests[0]), "One.");
    run(game, 1);
    confirm(guests[0]);
    confirm(guests[1]);
    assert_string_equal(box_text(guests[0]), "Go?");
    choose(guests[0], 1);
    choose(guests[1], 0);
    run_until(game, is_free(guests[2]));
    assert_true(saved_flag(game, 1));
    game_free(game);
}

TEST(whoever_leaves_a_party_scene_holds_nobody)
{
    Guest *guests[3];
    Game *game = council(guests);
    confirm(guests[0]);
    confirm(guests[1]);
    leave(guests[2]);
    assert_string_equal(box_text(guests[1]), "Two.");
    leave(guests[0]);
    assert_true(is_free(guests[1]) && saved_flag(game, 1));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_after_the_flag_still_gives_the_reward_before_anyone_joins),
        cmocka_unit_test(
            a_crash_cancels_the_prompt_and_keeps_the_warp_the_event_and_the_scratch_values),
        cmocka_unit_test(a_scene_that_an_edit_has_removed_is_finished_as_it_was_and_logged),
        cmocka_unit_test(a_saved_scene_goes_by_names_when_their_order_has_changed),
        cmocka_unit_test(the_second_buyer_is_told_what_a_poor_one_is),
        cmocka_unit_test(a_buyer_who_has_paid_gets_the_goods_whatever_a_partner_spends),
        cmocka_unit_test(a_greeting_that_a_partner_has_outdated_gives_way_to_the_new_one),
        cmocka_unit_test(talk_that_changes_nothing_is_neither_saved_nor_cut_short),
        cmocka_unit_test(wait_holds_a_script_for_its_seconds),
        cmocka_unit_test(a_script_in_the_background_ends_by_itself_with_its_map_or_after_a_crash),
        cmocka_unit_test(a_gathered_party_reads_together_votes_and_warps_together),
        cmocka_unit_test(an_idle_player_holds_the_party_once_and_a_tie_goes_to_the_leader),
        cmocka_unit_test(whoever_leaves_a_party_scene_holds_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
