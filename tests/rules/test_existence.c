/* `requires`, `limit` and regional flags, and the gates that show them off. */
#include "tests/rules/game.h"

#define GATE(keys) "{type: 'gate', position: [4, 0, 0], size: [2, 3, 6]," keys "}"
#define COIN(keys) "{type: 'item', item: 'MoneySmall', " keys "}"

/* Whether the entity exists under each setting of flags 2 and 3: neither, 2, 3, both. */
static void assert_exists(const char *entity, const char *expected)
{
    Game *game = game_with(entity);
    char found[5] = "";
    for (int set = 0; set < 4; set++) {
        restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {0, 2, (set & 1) != 0}});
        restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {0, 3, (set & 2) != 0}});
        found[set] = seen_placed(join(game, "Ana"), 0) ? 'y' : '-';
    }
    assert_string_equal(found, expected);
    game_free(game);
}

TEST(every_required_flag_must_be_set)
{
    assert_exists(GATE("requires: [2, 3]"), "---y");
}

TEST(all_limit_flags_must_be_set_to_hide_it)
{
    assert_exists(GATE("limit: [2, 3]"), "yyy-");
}

TEST(a_negative_limit_hides_it_by_itself)
{
    assert_exists(GATE("limit: [-2, -3]"), "y---");
    assert_exists(GATE("limit: [9, -3]"), "yy--");
}

TEST(a_list_that_starts_negative_is_skipped)
{
    assert_exists(GATE("requires: [-1, 2]"), "yyyy");
    assert_exists(GATE("limit: [-1, 2]"), "yyyy");
}

TEST(the_activation_flag_is_not_tested)
{
    assert_exists(GATE("activationflag: 2"), "yyyy");
}

TEST(a_regional_flag_hides_it_in_its_own_area_only)
{
    Game *game = game_with(GATE("regionalflag: 2"));
    restart_with(game, (SaveRecord){RECORD_REGIONAL_FLAG, .flag = {1, 2, true}});
    assert_non_null(seen_placed(join(game, "Ana"), 0));
    restart_with(game, (SaveRecord){RECORD_REGIONAL_FLAG, .flag = {0, 2, true}});
    assert_null(seen_placed(join(game, "Ana"), 0));
    game_free(game);
}

TEST(a_gate_blocks_until_a_partner_sets_its_flag)
{
    Game *game = game_with(GATE("limit: 2") "," COIN("position: [-3, 0, 0], activationflag: 2"));
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    hold(ana, FULL_STICK, 0, 0);
    run(game, 60);
    assert_near(position_of(ana), 2.5, 0, 0);
    walk_to(ben, -3, 0);
    assert_null(seen_placed(ana, 0));
    walk_to(ana, 8, 0);
    game_free(game);
}

TEST(items_on_a_gate_fall_when_it_goes_unless_they_are_fixed)
{
    Game *game = game_with(GATE("limit: 2") "," COIN("position: [4, 3, 0]") "," COIN(
        "position: [4, 3, 2], fixed: true") "," COIN("position: [-3, 0, 0], activationflag: 2"));
    Guest *ana = join(game, "Ana");
    run(game, 30);
    assert_near(seen_placed(ana, 1)->position, 4, 3, 0);
    walk_to(ana, -3, 0);
    run(game, 200);
    assert_near(seen_placed(ana, 1)->position, 4, 0, 0);
    assert_near(seen_placed(ana, 2)->position, 4, 3, 2);
    game_free(game);
}

TEST(a_gate_appears_only_once_the_player_in_it_is_out)
{
    Game *game = game_with(GATE("requires: 2") "," COIN("position: [-3, 0, 0], activationflag: 2"));
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    walk_to(join(game, "Ben"), -3, 0);
    assert_null(seen_placed(ana, 0));
    walk_to(ana, 8, 0);
    assert_non_null(seen_placed(ana, 0));
    assert_near(position_of(ana), 8, 0, 0);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_required_flag_must_be_set),
        cmocka_unit_test(all_limit_flags_must_be_set_to_hide_it),
        cmocka_unit_test(a_negative_limit_hides_it_by_itself),
        cmocka_unit_test(a_list_that_starts_negative_is_skipped),
        cmocka_unit_test(the_activation_flag_is_not_tested),
        cmocka_unit_test(a_regional_flag_hides_it_in_its_own_area_only),
        cmocka_unit_test(a_gate_blocks_until_a_partner_sets_its_flag),
        cmocka_unit_test(items_on_a_gate_fall_when_it_goes_unless_they_are_fixed),
        cmocka_unit_test(a_gate_appears_only_once_the_player_in_it_is_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
