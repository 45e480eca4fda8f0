/* Plates, zones, switches, crates, and what they and keys open. */
#include <string.h>

#include "server/sim/core/map.h"
#include "tests/rules/game.h"

#define PLATE(name, x, keys) \
    "{type: 'plate', name: '" name "', position: [" #x ", 0, 0], " keys "},"
#define GATE(keys) "{type: 'gate', position: [0, 0, 6], size: [20, 4, 1], " keys "},"
#define CRATE "{type: 'crate', name: 'box', position: [2, 0, 0]},"
#define KEY "{type: 'item', item: 'key', position: [5, 0, 0], activationflag: 1},"

static void stand(Guest *guest, double x, double z)
{
    put(guest, x, 0, z);
    run(guest->game, 3);
}

static bool is_on(const Guest *guest, int index)
{
    return seen_placed(guest, index)->marks & MARK_ON;
}

static Vec3 place_of(const Guest *guest, int index)
{
    return map_entity(player_of(guest)->map, FIRST_PLACED_ID + index)->position;
}

static void lean(Guest *guest, int x, int z, int frames)
{
    hold(guest, x, z, 0);
    run(guest->game, frames);
    hold(guest, 0, 0, 0);
    run(guest->game, 20);
}

TEST(two_plates_hold_a_gate_open_and_a_disconnect_lets_go)
{
    Game *game = game_with(GATE("condition: '!PRESSED left Right'") PLATE("left", -5, "")
                               PLATE("right", 5, ""));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    stand(ana, -5, 0);
    assert_true(is_on(bo, 1) && !is_on(bo, 2) && seen_placed(bo, 0));
    stand(bo, 5, 0);
    assert_null(seen_placed(ana, 0));
    leave(bo);
    assert_true(seen_placed(ana, 0) && !is_on(ana, 2));
    ARRAY_EACH (const SaveRecord, record, game->save)
        assert_int_equal(record->type, RECORD_PLAYER);
    game_free(game);
}

TEST(a_heavy_plate_takes_that_many_players)
{
    Game *game = game_with(PLATE("big", 5, "players: 2"));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    stand(ana, 5, 0);
    assert_false(is_on(ana, 0));
    stand(bo, 5, 0);
    assert_true(is_on(ana, 0));
    game_free(game);
}

TEST(a_gate_waits_for_whoever_stands_in_it)
{
    Game *game = game_with(GATE("condition: '!PRESSED a'") PLATE("a", 5, ""));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    stand(ana, 5, 0);
    stand(bo, 0, 6);
    stand(ana, 0, 0);
    run(game, 30);
    assert_null(seen_placed(bo, 0));
    stand(bo, 0, 8);
    assert_non_null(seen_placed(bo, 0));
    game_free(game);
}

TEST(heads_are_counted_in_the_party_on_the_map_and_in_a_zone)
{
    Game *game = game_of(
        {"maps/field.json",
         "{solids: [" FLOOR
         "], entities: [" GATE("condition: 'PLAYERS 2'") GATE("condition: 'PLAYERS_HERE 1 1'")
             GATE("condition: 'PLAYERS_IN porch'") GATE("condition: 'EVERYONE_IN porch'") GATE(
                 "condition: 'EVERYONE_HERE'") "{type: 'zone', name: 'porch', position: [5, 0, 0]},"
                                               "{type: 'zone', name: 'porch', position: [9, 0, 0]},"
                                               "{type: 'exit', position: [-9, 0, 0], map: 'cave', "
                                               "arrive: [0, 0, 0]}]}"},
        {"maps/cave.json", "{solids: [" FLOOR "]}"});
    Guest *ana = join(game, "Ana");
    assert_true(!seen_placed(ana, 0) && seen_placed(ana, 1) && !seen_placed(ana, 2));
    Guest *bo = join(game, "Bo");
    stand(ana, 5, 0);
    assert_true(seen_placed(ana, 0) && !seen_placed(ana, 1));
    assert_true(seen_placed(ana, 2) && !seen_placed(ana, 3) && seen_placed(ana, 4));
    stand(bo, 9, 0);
    assert_non_null(seen_placed(ana, 3));
    stand(bo, -9, 0);
    run_until(game, player_of(bo)->map != player_of(ana)->map);
    assert_true(seen_placed(ana, 0) && seen_placed(ana, 1));
    assert_true(!seen_placed(ana, 3) && !seen_placed(ana, 4));
    game_free(game);
}

TEST(a_switch_is_saved_and_two_hands_at_once_throw_it_once)
{
    Game *game = game_with(GATE(
        "condition: '!SWITCHED lever'") "{type: 'switch', name: 'lever', position: [1, 0, 0]}");
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    hold(bo, 0, 0, BUTTON_INTERACT);
    press(ana, BUTTON_INTERACT);
    assert_true(is_on(bo, 1) && !seen_placed(bo, 0));
    restart(game);
    ana = join(game, "Ana");
    assert_true(is_on(ana, 1) && !seen_placed(ana, 0));
    press(ana, BUTTON_INTERACT);
    assert_true(!is_on(ana, 1) && seen_placed(ana, 0));
    game_free(game);
}

TEST(a_key_opens_a_gate_for_good)
{
    Game *game = game_with(GATE("name: 'vault', key: 'key', takes_key: true") KEY);
    Guest *ana = join(game, "Ana");
    lean(ana, 0, FULL_STICK, 150);
    assert_non_null(seen_placed(ana, 0));
    assert_int_equal(count_events(ana, EVENT_NOTICE), 1);
    stand(ana, 5, 0);
    run_until(game, *box_text(ana));
    confirm(ana);
    run_until(game, is_free(ana));
    lean(ana, 0, FULL_STICK, 90);
    assert_true(position_of(ana).z > 7 * UNIT);
    assert_string_equal(saved_items(game, NULL, "key"), "");
    restart(game);
    assert_null(seen_placed(join(game, "Bo"), 0));
    game_free(game);
}

TEST(a_locked_door_lets_through_only_with_its_key)
{
    Game *game = game_with("{type: 'door', name: 'hut', key: 'key', position: [0, 0, 6], "
                           "to_inside: 0, enter_to: [0, 0, 8], leave_to: [0, 0, 4]}," KEY);
    Guest *ana = join(game, "Ana");
    stand(ana, 0, 6);
    assert_true(is_free(ana));
    stand(ana, 5, 0);
    run_until(game, *box_text(ana));
    confirm(ana);
    run_until(game, is_free(ana));
    stand(ana, 0, 6);
    run_until(game, player_of(ana)->body.inside == 0);
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    game_free(game);
}

TEST(a_pushed_crate_presses_a_plate_and_comes_out_of_a_corner)
{
    Game *game = game_with(CRATE PLATE("a", 5, "") "{type: 'gate', position: [6, 0, 0]}");
    Guest *ana = join(game, "Ana");
    lean(ana, FULL_STICK, 0, 150);
    assert_near(place_of(ana, 0), 5, 0, 0);
    stand(ana, 3.5, 0);
    assert_true(is_on(ana, 1));
    press(ana, BUTTON_INTERACT);
    run(game, 2);
    assert_near(place_of(ana, 0), 2, 0, 0);
    assert_false(is_on(ana, 1));
    game_free(game);
}

TEST(a_crate_that_falls_off_comes_back_and_none_runs_a_partner_over)
{
    Game *game = game_of({"maps/field.json", "{y_limit: -5, solids: [{min: [-5, -1, -5], "
                                             "max: [4.4, 0, 5]}], entities: [" CRATE "]}"});
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    stand(bo, 3, 0);
    lean(ana, FULL_STICK, 0, 60);
    assert_near(place_of(ana, 0), 2, 0, 0);
    stand(bo, 0, 3);
    hold(ana, FULL_STICK, 0, 0);
    run_until(game, place_of(ana, 0).x > 9 * UNIT / 2);
    hold(ana, 0, 0, 0);
    run_until(game, place_of(ana, 0).y < 0);
    run_until(game, place_of(ana, 0).x == 2 * UNIT);
    game_free(game);
}

TEST(check_finds_a_misspelt_plate_and_a_lock_without_a_name)
{
    TextBuffer out = {0};
    const char *faults =
        faults_of(&out, {"maps/field.json",
                         "{solids: [" FLOOR "], entities: [" GATE("condition: 'PRESSED lefy'")
                             GATE("key: 'key'") PLATE("left", 5, "condition: 'PLAYERS 2'") "]}"});
    assert_non_null(strstr(faults, "no plate \"lefy\" on this map; did you mean \"left\"?"));
    assert_non_null(strstr(faults, "needs a \"name\""));
    assert_non_null(strstr(faults, "cannot decide whether a plate exists"));
    ARRAY_FREE(out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_plates_hold_a_gate_open_and_a_disconnect_lets_go),
        cmocka_unit_test(a_heavy_plate_takes_that_many_players),
        cmocka_unit_test(a_gate_waits_for_whoever_stands_in_it),
        cmocka_unit_test(heads_are_counted_in_the_party_on_the_map_and_in_a_zone),
        cmocka_unit_test(a_switch_is_saved_and_two_hands_at_once_throw_it_once),
        cmocka_unit_test(a_key_opens_a_gate_for_good),
        cmocka_unit_test(a_locked_door_lets_through_only_with_its_key),
        cmocka_unit_test(a_pushed_crate_presses_a_plate_and_comes_out_of_a_corner),
        cmocka_unit_test(a_crate_that_falls_off_comes_back_and_none_runs_a_partner_over),
        cmocka_unit_test(check_finds_a_misspelt_plate_and_a_lock_without_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
