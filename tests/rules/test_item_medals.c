/* Mystery medals and the detector. */
#include "tests/rules/game.h"

#define MEDAL(id, x) "{type: 'item', item: '" id "', position: [" #x ", 0, 0]},"

static Game *game_with_medals(const char *entities)
{
    TextBuffer map = {0};
    text_append_format(&map, "{solids: [" FLOOR "], entities: [%s]}", entities);
    Game *game = game_of({"maps/field.json", text_of(&map)},
                         {"items/medals.json",
                          "[{id: 'zero', type: 'medal', number: 0},"
                          " {id: 'radar', type: 'medal', number: 2, name: 'Radar', article: 'the'},"
                          " {id: 'frost', type: 'medal', number: 59, name: 'Frost Medal'}]"});
    ARRAY_FREE(map);
    return game;
}

static void set_flag(Game *game, int slot)
{
    restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {0, slot, true}});
}

static Game *mystery_game(const char *entities, const char *queue)
{
    Game *game = game_with_medals(entities);
    set_flag(game, 681);
    restart_with(game, (SaveRecord){RECORD_FLAGSTRING, .flagstring = {13, queue}});
    return game;
}

static const char *queue_of(const Game *game)
{
    const SaveRecord *record = saved(game, (SaveRecord){RECORD_FLAGSTRING, .flagstring = {13, ""}});
    return record ? record->flagstring.text : "";
}

static Guest *touch(Game *game, const char *name, double x)
{
    Guest *guest = join(game, name);
    put(guest, x, 0, 0);
    run(game, 1);
    return guest;
}

TEST(with_flag_681_a_medal_becomes_the_first_of_the_queue)
{
    Game *game = mystery_game(MEDAL("charm", 4), "2,59,0");
    Guest *ana = touch(game, "Ana", 4);
    assert_string_equal(box_text(ana), "You found the Radar Medal!");
    assert_string_equal(seen_placed(ana, 0)->item, "radar");
    confirm(ana);
    assert_string_equal(saved_items(game, NULL, "medal"), "radar");
    assert_string_equal(queue_of(game), "59,0");
    game_free(game);
}

TEST(medal_59_stays_itself_only_with_flag_696)
{
    for (int new_file = 0; new_file <= 1; new_file++) {
        Game *game = mystery_game(MEDAL("frost", 4), "2");
        if (new_file)
            set_flag(game, 696);
        Guest *ana = touch(game, "Ana", 4);
        assert_string_equal(box_text(ana),
                            new_file ? "You found a Frost Medal!" : "You found the Radar Medal!");
        confirm(ana);
        assert_string_equal(queue_of(game), new_file ? "2" : "");
        game_free(game);
    }
}

TEST(an_empty_queue_is_refilled_with_0_to_9)
{
    Game *game = mystery_game(MEDAL("charm", 4), "");
    confirm(touch(game, "Ana", 4));
    assert_string_equal(saved_items(game, NULL, "medal"), "zero");
    assert_string_equal(queue_of(game), "1,2,3,4,5,6,7,8,9");
    game_free(game);
}

TEST(an_entry_that_names_no_medal_is_passed_over_and_kept)
{
    Game *game = mystery_game(MEDAL("charm", 4), "77,x,2");
    confirm(touch(game, "Ana", 4));
    assert_string_equal(saved_items(game, NULL, "medal"), "radar");
    assert_string_equal(queue_of(game), "77,x");
    game_free(game);
}

TEST(two_players_draw_different_medals_and_a_crash_returns_the_unconfirmed_one)
{
    Game *game = mystery_game(MEDAL("charm", 4) MEDAL("charm", 8), "2,59,0");
    touch(game, "Ana", 4);
    confirm(touch(game, "Bo", 8));
    restart(game);
    assert_string_equal(saved_items(game, NULL, "medal"), "frost");
    assert_string_equal(queue_of(game), "2,0");
    game_free(game);
}

static Game *detector_game(const char *entities)
{
    Game *game = game_with_medals(entities);
    restart_with(
        game, (SaveRecord){RECORD_CONTAINER,
                           .container = {NULL, "medal", {&(ItemStack){"radar", .count = 1}, 1}}});
    return game;
}

static bool beeps(Game *game)
{
    Guest *ana = join(game, "Ana");
    run(game, 100);
    bool beeped = count_cues(ana, "detector");
    game_free(game);
    return beeped;
}

#define HIDDEN_KEY "{type: 'item', item: 'key', activationflag: 7, "
#define FAR "position: [0, 0, 20]}"

TEST(the_detector_shows_for_100_frames_one_second_after_entering)
{
    Game *game = detector_game(HIDDEN_KEY FAR);
    Guest *ana = join(game, "Ana");
    run(game, 59);
    assert_int_equal(count_cues(ana, "detector"), 0);
    run(game, 1);
    assert_int_equal(last_cue(ana, "detector")->cue.value, 100);
    run(game, 200);
    assert_int_equal(count_cues(ana, "detector"), 1);
    game_free(game);
}

TEST(the_detector_needs_its_medal)
{
    assert_false(beeps(game_with_medals(HIDDEN_KEY FAR)));
}

TEST(a_hidden_item_is_a_key_item_or_medal_whose_activation_flag_is_false)
{
    assert_true(beeps(detector_game("{type: 'item', item: 'charm', activationflag: 7, " FAR)));
    assert_false(beeps(detector_game("{type: 'item', item: 'leaf', activationflag: 7, " FAR)));
    assert_false(beeps(detector_game("{type: 'crystal_berry', slot: 1, " FAR)));
    assert_false(beeps(detector_game("{type: 'item', item: 'key', " FAR)));
    Game *found = detector_game(HIDDEN_KEY FAR);
    set_flag(found, 7);
    assert_false(beeps(found));
}

TEST(ndtct_hides_an_item_from_the_detector_and_ddist_does_from_20_along_z)
{
    assert_false(beeps(detector_game(HIDDEN_KEY "name: 'keyNDTCT', " FAR)));
    assert_false(beeps(detector_game(HIDDEN_KEY "detect: 'never', " FAR)));
    assert_false(beeps(detector_game(HIDDEN_KEY "name: 'DDIST key', " FAR)));
    assert_true(beeps(detector_game(HIDDEN_KEY "name: 'DDIST key', position: [40, 0, 19.9]}")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_flag_681_a_medal_becomes_the_first_of_the_queue),
        cmocka_unit_test(medal_59_stays_itself_only_with_flag_696),
        cmocka_unit_test(an_empty_queue_is_refilled_with_0_to_9),
        cmocka_unit_test(an_entry_that_names_no_medal_is_passed_over_and_kept),
        cmocka_unit_test(two_players_draw_different_medals_and_a_crash_returns_the_unconfirmed_one),
        cmocka_unit_test(the_detector_shows_for_100_frames_one_second_after_entering),
        cmocka_unit_test(the_detector_needs_its_medal),
        cmocka_unit_test(a_hidden_item_is_a_key_item_or_medal_whose_activation_flag_is_false),
        cmocka_unit_test(ndtct_hides_an_item_from_the_detector_and_ddist_does_from_20_along_z),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
