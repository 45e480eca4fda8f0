/* Coils. A player who has not walked faces +z. */
#include <string.h>

#include "server/sim/core/map.h"
#include "server/sim/features/abilities/beemerang.h"
#include "server/sim/features/pickups/item.h"
#include "server/sim/script/dialogue.h"
#include "tests/rules/game.h"

#define COIN "{type: 'item', item: 'MoneySmall', name: 'prize', position: [20, 0, 0]}"
#define COIL(keys) "{type: 'coil', item: 'prize', position: [0, 0, 4], " keys "}"

static bool is_trapped(const Guest *guest, int index)
{
    return seen_placed(guest, index)->marks & MARK_TRAPPED;
}

static void strike_it(Guest *guest, StrikeKind kind)
{
    put(guest, 0, 0, 2);
    ask(guest, (Request){REQUEST_STRIKE, .strike = kind});
    run(guest->game, 1);
}

TEST(it_pins_its_item_at_the_offset_whichever_comes_first)
{
    const char *orders[] = {COIN "," COIL("offset: [0, 1, 1]"), COIL("offset: [0, 1, 1]") "," COIN};
    for (int item = 0; item < 2; item++) {
        Game *game = game_with(orders[item]);
        Guest *ana = join(game, "Ana");
        walk_to(ana, 0, 5);
        assert_near(seen_placed(ana, item)->position, 0, 1, 5);
        assert_true(is_trapped(ana, 0) && is_trapped(ana, 1));
        assert_int_equal(saved_money(game), 0);
        game_free(game);
    }
}

TEST(horn_and_ice_free_the_item_but_a_dash_does_not)
{
    for (StrikeKind kind = STRIKE_HORN; kind <= STRIKE_ICE; kind++) {
        Game *game = game_with(COIN "," COIL("flag: 0"));
        Guest *ana = join(game, "Ana");
        strike_it(ana, kind);
        walk_to(ana, 0, 4);
        assert_int_equal(saved_money(game), kind != STRIKE_DASH);
        assert_int_equal(saved_flag(game, 0), kind != STRIKE_DASH);
        game_free(game);
    }
}

TEST(it_turns_the_beemerang_back_with_the_item)
{
    Game *game =
        game_with(COIN "," COIL("") ", {type: 'item', item: 'MoneyBig', position: [0, 0, 7]}");
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_THROW);
    run(game, 1 + 12 + 6 + 6); /* it reaches 2.75 in 6 frames, and is back from there in 6 */
    assert_null(beemerang_of(player_of(ana)));
    assert_int_equal(saved_money(game), 1);
    assert_int_equal(count_cues(ana, "uncoil"), 1);
    game_free(game);
}

TEST(once_its_flag_is_set_it_holds_nothing_and_lets_the_beemerang_by)
{
    Game *game = game_with(COIN "," COIL("flag: 7"));
    strike_it(join(game, "Ana"), STRIKE_HORN);
    restart(game);
    Guest *bo = join(game, "Bo");
    assert_false(is_trapped(bo, 0) || is_trapped(bo, 1));
    assert_near(seen_placed(bo, 0)->position, 20, 0, 0);
    press(bo, BUTTON_THROW);
    run(game, 1 + 12 + 47);
    assert_near(beemerang_of(player_of(bo))->position, 0, 0.5, 7.31);
    game_free(game);
}

TEST(without_a_flag_it_is_wound_again_on_the_next_load)
{
    Game *game = game_with(COIN "," COIL(""));
    strike_it(join(game, "Ana"), STRIKE_HORN);
    restart(game);
    assert_true(is_trapped(join(game, "Ana"), 0));
    game_free(game);
}

TEST(it_lets_go_when_a_script_sets_its_flag_or_it_vanishes)
{
    const char *maps[] = {COIN "," COIL("flag: 7"), COIN "," COIL("regionalflag: 7")};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        Game *game = game_with(maps[i]);
        Guest *ana = join(game, "Ana");
        dialogue_start_text(player_of(ana), "Hello|break||flag,7,true||regionalflag,7,true|", NULL);
        confirm(ana);
        run(game, 1);
        assert_false(is_trapped(ana, 0));
        game_free(game);
    }
}

TEST(the_raw_form_reads_data_and_vectordata_and_sets_both_flags)
{
    Game *game = game_with(COIN ", {objecttype: 19, position: [0, 0, 4], data: [0, 9],"
                                " vectordata: [[0, 3, 0]], regionalflag: 2}");
    Guest *ana = join(game, "Ana");
    assert_near(seen_placed(ana, 0)->position, 0, 3, 4);
    strike_it(ana, STRIKE_ICE);
    assert_true(saved_flag(game, 9) && saved_regional_flag(game, 0, 2));
    assert_false(is_trapped(ana, 0));
    game_free(game);
}

TEST(it_must_name_an_item)
{
    TextBuffer out = {0};
    faults_of(&out, {"maps/field.json", "{solids: [" FLOOR "], entities: [" COIL(
                                            "") ","
                                                "{type: 'coil', item: 0, position: [0, 0, 8]}]}"});
    assert_non_null(strstr(text_of(&out), "no entity on this map is named \"prize\""));
    assert_non_null(strstr(text_of(&out), "entities[0] is of the wrong type"));
    ARRAY_FREE(out);
}

TEST(a_coil_that_appears_takes_its_item_off_the_beemerang)
{
    Game *game = game_with("{type: 'item', item: 'leaf', position: [0, 0, 3]},"
                           "{type: 'coil', item: 0, position: [9, 0, 0], requires: [4]},"
                           "{type: 'trigger', position: [20, 0, 0], says: '|flag,4,true|'}");
    Guest *ana = join(game, "Ana");
    Guest *bo = join(game, "Bo");
    const Item *item = item_state(map_entity(player_of(ana)->map, FIRST_PLACED_ID));
    press(ana, BUTTON_THROW);
    run_until(game, item->carrier);
    put(bo, 20, 0, 0);
    run(game, 2);
    assert_true(item->trapped);
    assert_null(item->carrier);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_pins_its_item_at_the_offset_whichever_comes_first),
        cmocka_unit_test(horn_and_ice_free_the_item_but_a_dash_does_not),
        cmocka_unit_test(it_turns_the_beemerang_back_with_the_item),
        cmocka_unit_test(once_its_flag_is_set_it_holds_nothing_and_lets_the_beemerang_by),
        cmocka_unit_test(without_a_flag_it_is_wound_again_on_the_next_load),
        cmocka_unit_test(it_lets_go_when_a_script_sets_its_flag_or_it_vanishes),
        cmocka_unit_test(the_raw_form_reads_data_and_vectordata_and_sets_both_flags),
        cmocka_unit_test(it_must_name_an_item),
        cmocka_unit_test(a_coil_that_appears_takes_its_item_off_the_beemerang),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
