/* Collecting money, items, medals and crystal berries. */
#include <string.h>

#include "tests/rules/game.h"

#define AT_4 "position: [4, 0, 0]"

TEST(money_is_worth_1_5_and_20)
{
    Game *game = game_with("{type: 'item', item: 'MoneySmall', position: [3, 0, 0]},"
                           "{type: 'item', item: 'MoneyMedium', position: [6, 0, 0]},"
                           "{type: 'item', item: 'MoneyBig', position: [9, 0, 0]}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 3, 0);
    assert_int_equal(saved_money(game), 1);
    walk_to(ana, 6, 0);
    assert_int_equal(saved_money(game), 6);
    walk_to(ana, 9, 0);
    assert_int_equal(saved_money(game), 26);
    assert_int_equal(count_events(ana, EVENT_DIALOGUE), 0);
    game_free(game);
}

TEST(money_is_clamped_at_999)
{
    Game *game = game_with("{type: 'item', item: 'MoneyBig', " AT_4 "}");
    restart_with(game, (SaveRecord){RECORD_MONEY, .money = 990});
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    assert_int_equal(saved_money(game), 999);
    assert_int_equal(last_event(ana, EVENT_COLLECTED)->collected.money, 9);
    assert_null(seen_placed(ana, 0));
    game_free(game);
}

TEST(money_sets_its_flags_sounds_and_shows_the_hud_for_150_frames)
{
    Game *game = game_with(
        "{type: 'item', item: 'MoneySmall', activationflag: 12, regionalflag: 0, " AT_4 "}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    assert_true(saved_flag(game, 12) && saved_regional_flag(game, 0, 0));
    assert_int_equal(count_cues(ana, "Money"), 1);
    assert_int_equal(last_cue(ana, "showmoney")->cue.value, 150);
    game_free(game);
}

TEST(activation_flag_0_is_never_set)
{
    Game *game = game_with("{type: 'item', item: 'MoneySmall', activationflag: 0, " AT_4 "}");
    walk_to(join(game, "Ana"), 4, 0);
    assert_int_equal(saved_money(game), 1);
    assert_false(saved_flag(game, 0));
    game_free(game);
}

TEST(an_item_and_its_flags_are_granted_together_on_confirm)
{
    Game *game =
        game_with("{type: 'item', item: 'acorn', activationflag: 13, regionalflag: 2, " AT_4 "}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    run(game, 100);
    assert_string_equal(box_text(ana), "You found an Acorn!");
    assert_int_equal(seen(ana, 1)->pose, POSE_ITEM_GET);
    assert_false(saved_flag(game, 13) || *saved_items(game, "Ana", "bag") || is_free(ana));

    confirm(ana);
    assert_string_equal(saved_items(game, "Ana", "bag"), "acorn");
    assert_true(saved_flag(game, 13) && saved_regional_flag(game, 0, 2) && is_free(ana));
    assert_null(seen_placed(ana, 0));
    game_free(game);
}

TEST(key_items_and_medals_belong_to_the_party)
{
    Game *game = game_with("{type: 'item', item: 'key', " AT_4 "},"
                           "{type: 'item', item: 'charm', position: [8, 0, 0]}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    confirm(ana);
    walk_to(ana, 8, 0);
    confirm(ana);
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    assert_string_equal(saved_items(game, NULL, "medal"), "charm");
    assert_string_equal(saved_items(game, "Ana", "bag"), "");
    game_free(game);
}

TEST(a_berry_sets_its_slot_and_counts_in_flagvar_14)
{
    Game *game = game_with("{type: 'crystal_berry', slot: 4, " AT_4 "}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    assert_string_equal(box_text(ana), "You found a Crystal Berry!");
    assert_true(saved_berry(game, 4));
    assert_int_equal(saved_flagvar(game, 14), 1);
    game_free(game);
}

TEST(a_found_berry_is_gone_even_after_a_crash_mid_dialogue)
{
    Game *game = game_with("{type: 'crystal_berry', slot: 4, " AT_4 "}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    restart(game);
    join(game, "Ana");
    run(game, 10);
    assert_null(seen_placed(ana, 0));
    assert_int_equal(saved_flagvar(game, 14), 1);
    game_free(game);
}

TEST(a_pickup_waits_for_its_player_to_land)
{
    Game *game = game_with("{type: 'item', item: 'leaf', fixed: true, position: [0, 3, 0]}");
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_JUMP);
    run_until(game, !is_free(ana));
    hold(ana, FULL_STICK, 0, 0);
    assert_int_equal(seen_placed(ana, 0)->marks, MARK_HIDDEN);
    while (!player_of(ana)->body.grounded) {
        assert_string_equal(box_text(ana), "");
        run(game, 1);
    }
    assert_string_equal(box_text(ana), "You found a Leaf!");
    assert_near(position_of(ana), 0, 0, 0);
    game_free(game);
}

TEST(of_two_players_on_one_item_the_nearer_takes_it)
{
    Game *game = game_with("{type: 'item', item: 'leaf', " AT_4 "}");
    Guest *ana = join(game, "Ana");
    Guest *bo = join(game, "Bo");
    put(ana, 3.2, 0, 0);
    put(bo, 4.5, 0, 0);
    run(game, 5);
    assert_true(is_free(ana));
    confirm(bo);
    run(game, 5);
    assert_string_equal(saved_items(game, "Bo", "bag"), "leaf");
    assert_string_equal(saved_items(game, "Ana", "bag"), "");
    assert_true(is_free(ana));
    game_free(game);
}

TEST(at_equal_distance_the_lower_seat_takes_it)
{
    Game *game = game_with("{type: 'item', item: 'MoneyMedium', " AT_4 "}");
    Guest *ana = join(game, "Ana");
    Guest *bo = join(game, "Bo");
    put(ana, 4.5, 0, 0);
    put(bo, 3.5, 0, 0);
    run(game, 5);
    assert_int_equal(saved_money(game), 5);
    assert_int_equal(count_events(bo, EVENT_COLLECTED), 1);
    assert_string_equal(last_event(bo, EVENT_COLLECTED)->collected.player, "Ana");
    game_free(game);
}

TEST(a_stale_confirm_is_ignored)
{
    Game *game = game_with("{type: 'item', item: 'leaf', " AT_4 "}");
    Guest *ana = join(game, "Ana");
    confirm(ana);
    walk_to(ana, 4, 0);
    int32_t box = last_event(ana, EVENT_DIALOGUE)->dialogue.box;
    ask(ana, (Request){REQUEST_CONFIRM, .answer = {.box = box + 1}});
    assert_false(is_free(ana));
    ask(ana, (Request){REQUEST_CONFIRM, .answer = {.box = box}});
    assert_true(is_free(ana));
    game_free(game);
}

TEST(leaving_mid_pickup_finishes_it)
{
    Game *game = game_with("{type: 'item', item: 'leaf', activationflag: 9, " AT_4 "}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    leave(ana);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
    assert_true(saved_flag(game, 9));
    game_free(game);
}

TEST(after_a_crash_an_unconfirmed_pickup_is_still_there)
{
    Game *game = game_with("{type: 'item', item: 'leaf', activationflag: 9, " AT_4 "}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    restart(game);
    join(game, "Ana");
    assert_non_null(seen_placed(ana, 0));
    assert_string_equal(saved_items(game, "Ana", "bag"), "");
    game_free(game);
}

TEST(only_an_item_without_flags_returns_when_its_map_loads_again)
{
    Game *game = game_with("{type: 'item', item: 'MoneySmall', activationflag: 1, " AT_4 "},"
                           "{type: 'item', item: 'MoneySmall', regionalflag: 1, " AT_4 "},"
                           "{type: 'item', item: 'MoneySmall', " AT_4 "}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 8, 0);
    assert_int_equal(saved_money(game), 3);
    leave(ana);
    join(game, "Ana");
    assert_true(!seen_placed(ana, 0) && !seen_placed(ana, 1) && seen_placed(ana, 2));
    game_free(game);
}

#define TOOLS                                                                                \
    {                                                                                        \
        "items/tools.json", "[{id: 'hatchet', class: 'Game.Items.AxeItem'}, {id: 'katana', " \
                            "class: 'weapon'}, {id: 'box', class: 'WoodenChest'}]"           \
    }
#define PLACED(keys)                                                                           \
    {                                                                                          \
        "maps/field.json",                                                                     \
            "{solids: [" FLOOR "], entities: [{type: 'item', position: [9, 0, 0], " keys "}]}" \
    }

TEST(item_class_name_picks_a_placed_item)
{
    const struct {
        WorldFile map;
        const char *item;
    } CASES[] = {{PLACED("ItemClassName: 'Game.Items.AxeItem, Assembly-CSharp'"), "hatchet"},
                 {PLACED("ItemClassName: 'Game.Katana'"), "katana"},
                 {PLACED("ItemClassName: 'WoodenChestMediator', id: 'a'"), "box"},
                 {PLACED("ItemClassName: 'Axe', item: 'katana'"), "katana"}};
    TextBuffer faults = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_string_equal(faults_of(&faults, TOOLS, CASES[i].map), "");
        Game *game = game_of(TOOLS, CASES[i].map);
        assert_string_equal(seen_placed(join(game, "Ana"), 0)->item, CASES[i].item);
        game_free(game);
    }
    assert_non_null(strstr(faults_of(&faults, TOOLS, PLACED("ItemClassName: 'Weapon'")),
                           "both \"hatchet\" and \"katana\""));
    assert_non_null(strstr(faults_of(&faults, TOOLS, PLACED("ItemClassName: 'Bow'")),
                           "no item is of the class \"Bow\""));
    assert_non_null(
        strstr(faults_of(&faults, TOOLS, PLACED("ItemClassName: 'Bow', item: 'katana'")),
               "is of the class weapon"));
    ARRAY_FREE(faults);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(money_is_worth_1_5_and_20),
        cmocka_unit_test(money_is_clamped_at_999),
        cmocka_unit_test(money_sets_its_flags_sounds_and_shows_the_hud_for_150_frames),
        cmocka_unit_test(activation_flag_0_is_never_set),
        cmocka_unit_test(an_item_and_its_flags_are_granted_together_on_confirm),
        cmocka_unit_test(key_items_and_medals_belong_to_the_party),
        cmocka_unit_test(a_berry_sets_its_slot_and_counts_in_flagvar_14),
        cmocka_unit_test(a_found_berry_is_gone_even_after_a_crash_mid_dialogue),
        cmocka_unit_test(a_pickup_waits_for_its_player_to_land),
        cmocka_unit_test(of_two_players_on_one_item_the_nearer_takes_it),
        cmocka_unit_test(at_equal_distance_the_lower_seat_takes_it),
        cmocka_unit_test(a_stale_confirm_is_ignored),
        cmocka_unit_test(leaving_mid_pickup_finishes_it),
        cmocka_unit_test(after_a_crash_an_unconfirmed_pickup_is_still_there),
        cmocka_unit_test(only_an_item_without_flags_returns_when_its_map_loads_again),
        cmocka_unit_test(item_class_name_picks_a_placed_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
