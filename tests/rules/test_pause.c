/* One player's menu. */
#include "server/sim/core/player.h"
#include "tests/rules/game.h"

static void set_pause(Guest *guest, bool on)
{
    ask(guest, (Request){REQUEST_PAUSE, .pause = on});
}

static bool sees_beemerang(const Guest *guest)
{
    ARRAY_EACH (const EntityInfo, entity, guest->entities)
        if (entity->kind == ENTITY_BEEMERANG)
            return true;
    return false;
}

TEST(a_pause_stops_that_player_alone)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    set_pause(ana, true);
    hold(ana, FULL_STICK, 0, BUTTON_JUMP);
    walk_to(ben, 0, 5);
    assert_near(position_of(ben), 0, 0, 5);
    assert_near(position_of(ana), 0, 0, 0);
    assert_int_equal(player_locks(player_of(ana)), LOCK_PAUSE);
    set_pause(ana, false);
    assert_true(position_of(ana).x > 0);
    game_free(game);
}

TEST(partners_see_the_paused_mark)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    set_pause(ana, true);
    Guest *ben = join(game, "Ben");
    assert_int_equal(seen(ben, seat_entity(ana->seat))->marks, MARK_PAUSED);
    set_pause(ana, false);
    assert_int_equal(seen(ben, seat_entity(ana->seat))->marks, 0);
    game_free(game);
}

TEST(a_pause_destroys_the_beemerang)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_THROW);
    run_until(game, sees_beemerang(ana));
    set_pause(ana, true);
    assert_false(sees_beemerang(ana));
    game_free(game);
}

TEST(a_door_ignores_a_paused_player)
{
    Game *game = game_with("{type: 'door', position: [3, 0, 0], to_inside: 0, activationflag: 9,"
                           "enter_to: [6, 0, 0], leave_to: [0, 0, 0]}");
    Guest *ana = join(game, "Ana");
    set_pause(ana, true);
    put(ana, 3, 0, 0);
    run(game, 10);
    assert_true(!saved_flag(game, 9) && player_of(ana)->body.inside == INSIDE_OUTDOORS);
    set_pause(ana, false);
    assert_true(saved_flag(game, 9) && player_of(ana)->body.inside == 0);
    game_free(game);
}

TEST(a_fire_spares_a_paused_player_until_they_resume)
{
    Game *game = game_with("{type: 'hazard', hazard: 'temp_fire', position: [3, 0, 0], speed: 50}");
    Guest *ana = join(game, "Ana");
    put(ana, 3, 0, 0);
    set_pause(ana, true);
    run(game, 60);
    assert_int_equal(count_cues(ana, "hazard"), 0);
    set_pause(ana, false);
    assert_int_equal(count_cues(ana, "hazard"), 1);
    game_free(game);
}

TEST(a_pause_does_not_carry_a_falling_player_through_a_hazard)
{
    Game *game = game_with("{type: 'hazard', hazard: 'water', position: [3, 4, 0]}");
    Guest *ana = join(game, "Ana");
    put(ana, 3, 8, 0);
    set_pause(ana, true);
    run(game, 120);
    assert_near(position_of(ana), 0, 0, 0);
    game_free(game);
}

TEST(a_pause_ends_with_the_connection)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    set_pause(ana, true);
    leave(ana);
    assert_true(is_free(join(game, "Ana")));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_stops_that_player_alone),
        cmocka_unit_test(partners_see_the_paused_mark),
        cmocka_unit_test(a_pause_destroys_the_beemerang),
        cmocka_unit_test(a_door_ignores_a_paused_player),
        cmocka_unit_test(a_fire_spares_a_paused_player_until_they_resume),
        cmocka_unit_test(a_pause_does_not_carry_a_falling_player_through_a_hazard),
        cmocka_unit_test(a_pause_ends_with_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
