/* Items in the world: created, bouncing, expiring, trapped and carried. */
#include "server/sim/core/fold.h"
#include "server/sim/features/abilities/beemerang.h"
#include "server/sim/features/pickups/item.h"
#include "tests/rules/game.h"

#define LEAF "{type: 'item', item: 'leaf', "

static Entity *create(Guest *guest, const char *id, Vec3 position, Vec3 velocity, int32_t timer)
{
    const ItemDef *item = world_item(guest->game->world, id);
    return item_create(player_of(guest)->map, pickup_def(item, item->info.type), position, velocity,
                       timer, INSIDE_OUTDOORS);
}

static Vec3 speed(int x, int y, int z)
{
    return (Vec3){x * UNIT_PER_SECOND, y * UNIT_PER_SECOND, z * UNIT_PER_SECOND};
}

static Entity *placed(const Guest *guest, int index)
{
    return map_placed(player_of(guest)->map, (size_t)index);
}

static void throw_east(Guest *guest)
{
    walk_to(guest, 0.5, 0);
    press(guest, BUTTON_THROW);
}

TEST(a_created_item_starts_at_its_velocity_with_its_rise_capped_at_10)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    Entity *leaf = create(ana, "leaf", units(5, 0, 0), speed(2, 12, 0), NO_TIMER);
    run(game, 15); /* 10 / 40 s to an apex of 10 * 10 / 80 */
    assert_near(seen(ana, leaf->id)->position, 5.5, 1.25, 0);
    game_free(game);
}

TEST(a_created_item_cannot_be_collected_for_30_frames)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    create(ana, "MoneySmall", units(0, 0, 0), speed(0, 0, 0), NO_TIMER);
    run(game, 29);
    assert_int_equal(saved_money(game), 0);
    run(game, 1);
    assert_int_equal(saved_money(game), 1);
    game_free(game);
}

TEST(an_item_bounces_three_times_and_then_stops_drifting_and_sleeps)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    Entity *leaf = create(ana, "leaf", units(5, 0, 0), speed(2, 10, 0), NO_TIMER);
    run_until(game, count_cues(ana, "ItemBounce0") == 3);
    double x = (double)leaf->position.x / UNIT;
    assert_true(x > 7.2 && x < 7.45); /* 2 units/s for 0.5 * (1 + 0.75 + 0.75 * 0.75) s */
    run(game, 200);
    assert_near(seen(ana, leaf->id)->position, x, 0, 0);
    assert_int_equal(count_cues(ana, "ItemBounce0"), 3);
    assert_false(leaf->awake);
    game_free(game);
}

TEST(a_berry_bounces_with_a_sound_of_its_own)
{
    Game *game = game_with("{type: 'crystal_berry', slot: 1, position: [5, 3, 0]}");
    Guest *ana = join(game, "Ana");
    run(game, 200);
    assert_int_equal(count_cues(ana, "ItemBounce1"), 3);
    assert_int_equal(count_cues(ana, "ItemBounce0"), 0);
    game_free(game);
}

TEST(a_bounce_in_the_first_15_frames_is_silent)
{
    Game *game = game_with(LEAF "position: [5, 0.8, 0]}"); /* lands at frames 12, 30 and 44 */
    Guest *ana = join(game, "Ana");
    run(game, 200);
    assert_int_equal(count_cues(ana, "ItemBounce0"), 2);
    game_free(game);
}

TEST(a_resting_or_fixed_item_without_a_timer_is_never_awake)
{
    Game *game = game_with(LEAF "position: [5, 0, 0]}," LEAF "fixed: true, position: [5, 4, 0]}");
    Guest *ana = join(game, "Ana");
    assert_int_equal(session_view(game->session, ana->seat).row_count, 1);
    run(game, 1000);
    assert_near(seen_placed(ana, 1)->position, 5, 4, 0);
    game_free(game);
}

TEST(an_item_is_destroyed_the_frame_after_its_timer_runs_out)
{
    Game *game = game_with(LEAF "timer: 200, activationflag: 3, position: [5, 0, 0]}");
    Guest *ana = join(game, "Ana");
    run(game, 199);
    assert_non_null(seen_placed(ana, 0));
    run(game, 1);
    assert_null(seen_placed(ana, 0));
    assert_false(saved_flag(game, 3));
    game_free(game);
}

TEST(an_item_blinks_under_100_frames)
{
    Game *game = game_with(LEAF "timer: 200, position: [5, 0, 0]}");
    Guest *ana = join(game, "Ana");
    run(game, 99);
    assert_int_equal(seen_placed(ana, 0)->marks, 0);
    for (int left = 99; left > 0; left--) {
        run(game, 1);
        assert_int_equal(seen_placed(ana, 0)->marks, MARK_BLINKING);
    }
    game_free(game);
}

TEST(an_item_needs_more_than_1_frame_left_to_be_collected)
{
    for (int left = 1; left <= 2; left++) {
        Game *game =
            game_with("{type: 'item', item: 'MoneySmall', timer: 50, position: [5, 0, 0]}");
        Guest *ana = join(game, "Ana");
        run(game, 48 - left);
        put(ana, 5, 0, 0);
        run(game, 5);
        assert_int_equal(saved_money(game), left == 2);
        game_free(game);
    }
}

TEST(timers_and_blinking_stop_only_while_every_player_is_minipaused)
{
    Game *game = game_with(LEAF "timer: 90, position: [5, 0, 0]}," LEAF "position: [0, 0, 5]}," LEAF
                                "position: [0, 0, -5]}");
    Guest *ana = join(game, "Ana");
    Guest *bo = join(game, "Bo");
    put(ana, 0, 0, 5);
    run(game, 18);
    put(bo, 0, 0, -5);
    run(game, 500);
    assert_int_equal(item_state(placed(ana, 0))->timer, 69);
    assert_int_equal(seen_placed(ana, 0)->marks, 0);
    confirm(bo);
    run(game, 69);
    assert_null(seen_placed(ana, 0));
    game_free(game);
}

TEST(a_claimed_item_cannot_expire)
{
    Game *game = game_with(LEAF "timer: 20, position: [5, 0, 0]}");
    Guest *ana = join(game, "Ana");
    join(game, "Bo");
    put(ana, 5, 0, 0);
    run(game, 100);
    assert_int_equal(seen_placed(ana, 0)->marks, MARK_HELD);
    confirm(ana);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
    game_free(game);
}

TEST(a_trapped_item_neither_updates_nor_can_be_collected_until_freed)
{
    Game *game = game_with("{type: 'item', item: 'MoneySmall', timer: 20, position: [5, 0, 0]}");
    Guest *ana = join(game, "Ana");
    item_trap(placed(ana, 0), units(0, 1, 0));
    run(game, 100);
    assert_near(seen_placed(ana, 0)->position, 0, 1, 0);
    assert_int_equal(seen_placed(ana, 0)->marks, MARK_TRAPPED);
    assert_int_equal(saved_money(game), 0);
    item_free(placed(ana, 0));
    run(game, 1);
    assert_int_equal(saved_money(game), 1);
    game_free(game);
}

TEST(an_item_of_another_inside_is_neither_collected_nor_caught)
{
    Game *game = game_with(LEAF "inside: 0, position: [4, 0, 0]}");
    Guest *ana = join(game, "Ana");
    throw_east(ana);
    run(game, 120);
    walk_to(ana, 4, 0);
    assert_true(is_free(ana));
    assert_near(seen_placed(ana, 0)->position, 4, 0, 0);
    game_free(game);
}

TEST(a_caught_item_rides_1_above_the_beemerang_with_a_timer_of_300)
{
    Game *game = game_with(LEAF "fixed: true, position: [4, 0.5, 0]}");
    Guest *ana = join(game, "Ana");
    throw_east(ana);
    Entity *leaf = placed(ana, 0);
    run_until(game, item_state(leaf)->timer != NO_TIMER);
    assert_int_equal(item_state(leaf)->timer, 299); /* that frame has been counted */
    run(game, 30);
    Vec3 missile = item_state(leaf)->carrier->position;
    assert_near(leaf->position, (double)missile.x / UNIT, (double)missile.y / UNIT + 1, 0);
    run_until(game, *box_text(ana));
    assert_string_equal(box_text(ana), "You found a Leaf!");
    game_free(game);
}

TEST(a_caught_item_keeps_a_timer_that_is_running)
{
    Game *game = game_with(LEAF "timer: 1000, position: [4, 0, 0]}");
    Guest *ana = join(game, "Ana");
    throw_east(ana);
    run_until(game, item_state(placed(ana, 0))->carrier);
    run(game, 2);
    assert_int_equal(item_state(placed(ana, 0))->timer, 1000 - session_frame(game->session));
    game_free(game);
}

TEST(an_item_drops_when_its_beemerang_is_gone)
{
    Game *game = game_with(LEAF "fixed: true, position: [4, 0.5, 0]}");
    Guest *ana = join(game, "Ana");
    Guest *bo = join(game, "Bo");
    throw_east(ana);
    run_until(game, item_state(placed(bo, 0))->timer != NO_TIMER);
    leave(ana);
    run(game, 200);
    assert_int_equal(seen_placed(bo, 0)->position.y, 0);
    game_free(game);
}

TEST(data_2_keeps_the_beemerang_from_catching_an_item)
{
    Game *game =
        game_with("{objecttype: 'Item', animid: 6, data: [0, -1, 1], position: [3, 0, 0]},"
                  "{type: 'item', item: 'MoneyMedium', catchable: false, position: [4, 0, 0]},"
                  "{objecttype: 'Item', animid: 186, data: [0, -1, 0], position: [5, 0, 0]}");
    throw_east(join(game, "Ana"));
    run(game, 200);
    assert_int_equal(saved_money(game), 20);
    game_free(game);
}

TEST(a_pickup_cancels_the_beemerang_unless_it_is_money)
{
    for (int money = 0; money <= 1; money++) {
        Game *game = game_with(LEAF "position: [0, 0, 9]},"
                                    "{type: 'item', item: 'MoneySmall', position: [0, 0, -9]}");
        Guest *ana = join(game, "Ana");
        throw_east(ana);
        run(game, 30);
        put(ana, 0, 0, money ? -9 : 9);
        run(game, 1);
        assert_int_equal(seen(ana, ability_of(player_of(ana))->beemerang) != NULL, money);
        game_free(game);
    }
}

TEST(a_paused_player_collects_nothing_and_stops_the_timers)
{
    Game *game = game_with("{type: 'item', item: 'MoneySmall', timer: 20, position: [5, 0, 0]}");
    Guest *ana = join(game, "Ana");
    ask(ana, (Request){REQUEST_PAUSE, .pause = true});
    put(ana, 5, 0, 0);
    run(game, 100);
    assert_int_equal(saved_money(game), 0);
    ask(ana, (Request){REQUEST_PAUSE, .pause = false});
    assert_int_equal(saved_money(game), 1);
    game_free(game);
}

TEST(a_created_berry_counts_once)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    for (int i = 0; i < 2; i++) {
        item_state(create(ana, "CrystalBerry", units(0, 0, 0), speed(0, 0, 0), NO_TIMER))
            ->what.berry_slot = 7;
        run_until(game, *box_text(ana));
        while (*box_text(ana))
            confirm(ana);
    }
    assert_true(saved_berry(game, 7));
    assert_int_equal(saved_flagvar(game, 14), 1);
    game_free(game);
}

TEST(a_hazard_destroys_a_created_item_but_not_a_placed_one)
{
    Game *game =
        game_with("{type: 'hazard', hazard: 'water', size: [4, 1, 4], position: [9, 0, 0]}," LEAF
                  "position: [9, 3, 0]}");
    Guest *ana = join(game, "Ana");
    create(ana, "acorn", units(9, 3, 0), speed(0, 0, 0), NO_TIMER);
    run(game, 200);
    assert_null(seen_item(ana, "acorn"));
    assert_near(seen_item(ana, "leaf")->position, 9, 0, 0);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_created_item_starts_at_its_velocity_with_its_rise_capped_at_10),
        cmocka_unit_test(a_created_item_cannot_be_collected_for_30_frames),
        cmocka_unit_test(an_item_bounces_three_times_and_then_stops_drifting_and_sleeps),
        cmocka_unit_test(a_berry_bounces_with_a_sound_of_its_own),
        cmocka_unit_test(a_bounce_in_the_first_15_frames_is_silent),
        cmocka_unit_test(a_resting_or_fixed_item_without_a_timer_is_never_awake),
        cmocka_unit_test(an_item_is_destroyed_the_frame_after_its_timer_runs_out),
        cmocka_unit_test(an_item_blinks_under_100_frames),
        cmocka_unit_test(an_item_needs_more_than_1_frame_left_to_be_collected),
        cmocka_unit_test(timers_and_blinking_stop_only_while_every_player_is_minipaused),
        cmocka_unit_test(a_claimed_item_cannot_expire),
        cmocka_unit_test(a_trapped_item_neither_updates_nor_can_be_collected_until_freed),
        cmocka_unit_test(an_item_of_another_inside_is_neither_collected_nor_caught),
        cmocka_unit_test(a_caught_item_rides_1_above_the_beemerang_with_a_timer_of_300),
        cmocka_unit_test(a_caught_item_keeps_a_timer_that_is_running),
        cmocka_unit_test(an_item_drops_when_its_beemerang_is_gone),
        cmocka_unit_test(data_2_keeps_the_beemerang_from_catching_an_item),
        cmocka_unit_test(a_pickup_cancels_the_beemerang_unless_it_is_money),
        cmocka_unit_test(a_paused_player_collects_nothing_and_stops_the_timers),
        cmocka_unit_test(a_created_berry_counts_once),
        cmocka_unit_test(a_hazard_destroys_a_created_item_but_not_a_placed_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
