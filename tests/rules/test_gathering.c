/* Trees and ore. */
#include "server/sim/core/map.h"
#include "server/sim/features/health/vitals.h"
#include "server/sim/features/pickups/item.h"
#include "tests/rules/trades.h"

static const char *swing(Guest *guest)
{
    run(guest->game, 31);
    const char *reason = attempt(guest, (Request){.type = REQUEST_ATTACK});
    run(guest->game, 1);
    return reason;
}

static const char *pick(Guest *guest)
{
    run(guest->game, 31);
    return attempt_interact(guest);
}

static int count_lying(const Guest *guest, const char *item)
{
    int count = 0;
    ARRAY_EACH (const EntityInfo, entity, guest->entities)
        count += entity->kind == ENTITY_ITEM && text_equal(entity->item, item);
    return count;
}

TEST(a_swing_yields_and_costs_stamina_and_wear)
{
    Game *game = yard_with("oak");
    Guest *ana = join(game, "Ana");
    put_on(ana, "axe", NULL);
    assert_string_equal(swing(ana), "ok");
    assert_string_equal(saved_bag(ana), "log");
    assert_int_equal(ledger_change(game, "log", "gather"), 1);
    assert_int_equal(vitals_stamina(player_of(ana)), 90);
    assert_int_equal(saved_durability(ana, "weapon"), 2);
    assert_int_equal(saved_fixture(game)->remaining, 1);
    assert_string_equal(last_cue(ana, "hit_sounds")->cue.text, "chop");
    assert_false(is_inert(ana));
    game_free(game);
}

TEST(the_right_tool_must_be_in_hand)
{
    Game *game = yard_with("oak");
    Guest *ana = join(game, "Ana");
    give(ana, "axe", 1);
    assert_string_equal(pick(ana), "wrong_tool");
    put_on(ana, "sword", NULL);
    assert_string_equal(swing(ana), "wrong_tool");
    assert_int_equal(saved_durability(ana, "weapon"), 10);
    assert_int_equal(vitals_stamina(player_of(ana)), 100);
    use_in_bag(ana, "axe");
    assert_string_equal(pick(ana), "ok");
    assert_string_equal(attempt_interact(ana), "too_soon");
    assert_string_equal(saved_bag(ana), "sword,log");
    game_free(game);
}

TEST(a_swing_is_declined_only_if_it_does_nothing)
{
    Game *game = game_of({"world.json", "{format: 1, start: {map: 'field', position: [0, 0, 0]}}"},
                         {"items/basics.json", TRADE_ITEMS},
                         {"maps/field.json",
                          "{solids: [" FLOOR "], entities: ["
                          "{type: 'object', item: 'cliff', id: 'a', position: [-0.5, 0, 1.5]},"
                          "{type: 'object', item: 'cliff', id: 'b', position: [0.5, 0, 1.5]}]}"});
    Guest *ana = join(game, "Ana");
    put_on(ana, "sword", NULL);
    /* The first cliff leaves her too tired for the second. */
    assert_string_equal(swing(ana), "ok");
    assert_string_equal(saved_bag(ana), "ore");
    assert_string_equal(swing(ana), "tired");
    assert_int_equal(count_cues(ana, "swing"), 1);
    assert_string_equal(attempt(ana, (Request){.type = REQUEST_ATTACK}), "tired");
    game_free(game);
}

TEST(a_swing_that_hurts_an_actor_is_not_declined_by_a_tree_beside_it)
{
    Game *game = game_of({"world.json", "{format: 1, start: {map: 'field', position: [0, 0, 0]},"
                                        " actors: {dummy: {health: 100}}}"},
                         {"items/basics.json", TRADE_ITEMS},
                         {"maps/field.json",
                          "{scale: 1, solids: [" FLOOR "], entities: ["
                          "{type: 'object', item: 'oak', id: 'a', position: [-0.5, 0, 1.5]}]}"},
                         {"maps/field/characterinfo.csv", "name,pos_x,pos_z\ndummy,0.5,1\n"});
    Guest *ana = join(game, "Ana");
    put_on(ana, "sword", NULL);
    assert_string_equal(swing(ana), "ok");
    assert_int_equal(saved_durability(ana, "weapon"), 9);
    game_free(game);
}

TEST(a_tired_player_gathers_nothing)
{
    Game *game = yard_with("cliff");
    Guest *ana = join(game, "Ana");
    assert_string_equal(pick(ana), "ok");
    assert_string_equal(pick(ana), "tired");
    assert_string_equal(saved_bag(ana), "ore");
    game_free(game);
}

TEST(two_who_race_for_the_last_log_get_one_and_it_falls_once)
{
    Game *game = yard_with("oak");
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    put_on(ana, "axe", NULL);
    put_on(bo, "axe", NULL);
    swing(ana);
    run(game, 31);
    queue_request(ana, (Request){.type = REQUEST_ATTACK});
    ask(bo, (Request){.type = REQUEST_ATTACK});
    run(game, 1);
    assert_string_equal(last_refusal(bo), "spent");
    assert_int_equal(ledger_change(game, "log", "gather"), 2);
    assert_int_equal(count_lying(bo, "leaf"), 2);
    assert_int_equal(count_cues(bo, "destroyed_sound"), 1);
    assert_true(is_inert(bo));

    restart(game);
    ana = join(game, "Ana");
    assert_true(is_inert(ana));
    assert_int_equal(count_lying(ana, "leaf"), 2);
    assert_string_equal(attempt(ana, (Request){.type = REQUEST_ATTACK}), "spent");
    game_free(game);
}

TEST(what_a_full_bag_cannot_hold_falls_to_the_ground)
{
    Game *game = yard_with("lode");
    Guest *ana = join(game, "Ana");
    give(ana, "leaf", 4);
    pick(ana);
    assert_int_equal(count_lying(ana, "ore"), 1);
    assert_int_equal(saved_fixture(game)->remaining, 2);
    assert_int_equal(
        item_state(map_entity(player_of(ana)->map, seen_item(ana, "ore")->id))->what.instance.count,
        3);
    game_free(game);
}

TEST(a_factor_above_1_yields_several_but_no_more_than_is_left)
{
    Game *game = yard_with("lode");
    Guest *ana = join(game, "Ana");
    pick(ana);
    assert_string_equal(saved_bag(ana), "ore*3");
    pick(ana);
    assert_string_equal(saved_bag(ana), "ore*5");
    assert_true(is_inert(ana));
    game_free(game);
}

TEST(a_factor_below_1_is_the_chance_of_a_yield)
{
    Game *game = yard_with("vein");
    Guest *ana = join(game, "Ana");
    for (int i = 0; i < 400; i++)
        pick(ana);
    int gathered = ledger_change(game, "log", "gather");
    assert_in_range(gathered, 70, 130);
    assert_int_equal(saved_fixture(game)->remaining, 999 - gathered);
    game_free(game);
}

TEST(it_grows_back_at_its_frame_across_a_restart)
{
    Game *game = yard_with("bush");
    pick(join(game, "Ana"));
    int64_t due = saved_fixture(game)->until;
    assert_int_equal(due, game->saved_frame + 300);
    restart(game);
    Guest *ana = join(game, "Ana");
    assert_true(is_inert(ana));
    run_until(game, saved_fixture(game)->remaining == 1);
    assert_int_equal(game->saved_frame, due);
    assert_false(is_inert(ana));
    assert_string_equal(pick(ana), "ok");
    game_free(game);
}

TEST(it_grows_back_while_its_map_is_not_loaded)
{
    Game *game = yard_with("bush");
    Guest *ana = join(game, "Ana");
    pick(ana);
    leave(ana);
    run(game, 300);
    assert_int_equal(game->session->maps.count, 0);
    assert_false(is_inert(join(game, "Ana")));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swing_yields_and_costs_stamina_and_wear),
        cmocka_unit_test(the_right_tool_must_be_in_hand),
        cmocka_unit_test(a_swing_is_declined_only_if_it_does_nothing),
        cmocka_unit_test(a_swing_that_hurts_an_actor_is_not_declined_by_a_tree_beside_it),
        cmocka_unit_test(a_tired_player_gathers_nothing),
        cmocka_unit_test(two_who_race_for_the_last_log_get_one_and_it_falls_once),
        cmocka_unit_test(what_a_full_bag_cannot_hold_falls_to_the_ground),
        cmocka_unit_test(a_factor_above_1_yields_several_but_no_more_than_is_left),
        cmocka_unit_test(a_factor_below_1_is_the_chance_of_a_yield),
        cmocka_unit_test(it_grows_back_at_its_frame_across_a_restart),
        cmocka_unit_test(it_grows_back_while_its_map_is_not_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
