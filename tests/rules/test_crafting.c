/* Desks, their fuel and their recipes. */
#include "server/sim/core/map.h"
#include "server/sim/features/health/vitals.h"
#include "tests/rules/trades.h"

static const char *craft(Guest *guest, const char *recipe)
{
    return attempt(guest, (Request){REQUEST_CRAFT, .item = {.recipe = recipe}});
}

static const char *add_fuel(Guest *guest, const char *item, int count)
{
    Request request = about(guest, REQUEST_ADD_FUEL, "bag", item);
    request.item.count = count;
    return attempt(guest, request);
}

static void make(Guest *guest, const char *recipe)
{
    int made = count_events(guest, EVENT_CRAFTED);
    assert_string_equal(craft(guest, recipe), "ok");
    run_until(guest->game, count_events(guest, EVENT_CRAFTED) > made);
}

static Guest *opening(Game *game)
{
    Guest *ana = join(game, "Ana");
    run(game, 1);
    assert_string_equal(attempt_interact(ana), "ok");
    return ana;
}

/* Ana, with 3 ore, at a forge that has that much coal. */
static Guest *smith(Game *game, int coal)
{
    Guest *ana = opening(game);
    give(ana, "ore", 3);
    give(ana, "coal", coal);
    assert_string_equal(add_fuel(ana, "coal", 0), "ok");
    return ana;
}

static void assert_nothing_spent(const Guest *guest)
{
    ARRAY_EACH (const LedgerEntry, entry, guest->game->ledger)
        assert_string_not_equal(entry->reason, "craft");
    assert_int_equal(vitals_stamina(player_of(guest)), 100);
}

static void assert_interrupted(Guest *guest, const char *reason)
{
    run(guest->game, 130);
    assert_int_equal(count_events(guest, EVENT_CRAFT_INTERRUPTED), 1);
    assert_string_equal(last_event(guest, EVENT_CRAFT_INTERRUPTED)->craft.reason, reason);
    assert_nothing_spent(guest);
}

TEST(opening_a_desk_sends_its_recipes_and_needs)
{
    Game *game = yard_with("anvil");
    const DeskInfo *desk = &last_event(opening(game), EVENT_DESK)->desk;
    assert_string_equal(desk->tool, "Hammer");
    assert_false(desk->needs_fuel);
    assert_int_equal(desk->recipes.count, 3);
    const RecipeInfo *sword = &desk->recipes.items[0];
    assert_string_equal(sword->id, "sword");
    assert_int_equal(sword->frames, 60);
    assert_string_equal(sword->ingredients.items[1].item, "iron");
    assert_int_equal(sword->ingredients.items[1].count, 2);
    game_free(game);
}

TEST(a_desk_serves_one_player_until_they_close_it_walk_away_or_leave)
{
    for (int way = 0; way < 3; way++) {
        Game *game = yard_with("anvil");
        Guest *ana = opening(game), *bo = join(game, "Bo");
        run(game, 1);
        assert_string_equal(attempt_interact(bo), "in_use");
        assert_string_equal(craft(bo, "sword"), "not_open");
        if (way == 0)
            ask(ana, (Request){.type = REQUEST_CLOSE});
        else if (way == 1)
            walk_to(ana, 0, -3);
        else
            leave(ana);
        assert_string_equal(attempt_interact(bo), "ok");
        assert_int_equal(count_events(bo, EVENT_DESK), 1);
        game_free(game);
    }
}

TEST(ingredients_and_stamina_go_in_the_step_that_grants_the_product)
{
    Game *game = yard_with("forge");
    Guest *ana = smith(game, 2);
    assert_string_equal(craft(ana, "iron"), "ok");
    assert_int_equal(last_event(ana, EVENT_CRAFTING)->craft.frames, 30);
    run(game, 29);
    assert_nothing_spent(ana);
    run(game, 1);
    assert_string_equal(saved_bag(ana), "ore,iron");
    assert_int_equal(vitals_stamina(player_of(ana)), 60);
    assert_string_equal(last_event(ana, EVENT_CRAFTED)->craft.item, "iron");
    game_free(game);
}

TEST(crafting_is_refused_with_a_reason)
{
    Game *game = yard_with("forge");
    Guest *ana = opening(game);
    assert_string_equal(craft(ana, "sword"), "no_recipe");
    assert_string_equal(craft(ana, NULL), "no_recipe");
    assert_string_equal(craft(ana, "iron"), "no_fuel");
    give(ana, "coal", 9);
    add_fuel(ana, "coal", 0);
    assert_string_equal(craft(ana, "iron"), "no_ingredients");
    give(ana, "ore", 6);
    make(ana, "iron");
    assert_string_equal(craft(ana, "iron"), "ok");
    assert_string_equal(craft(ana, "iron"), "crafting");
    run(game, 30);
    assert_string_equal(craft(ana, "iron"), "tired");
    assert_string_equal(saved_bag(ana), "ore*2,iron*2");
    game_free(game);
}

TEST(the_product_takes_the_material_of_its_ingredients)
{
    Game *game = yard_with("anvil");
    Guest *ana = opening(game);
    give(ana, "log", 2);
    give(ana, "iron", 2);
    assert_string_equal(craft(ana, "sword"), "wrong_tool");
    assert_string_equal(add_fuel(ana, "log", 1), "needs_no_fuel");
    give(ana, "hammer", 1);
    make(ana, "sword");
    assert_string_equal(stack_in(ana, "bag", "sword")->material, "iron");
    make(ana, "spear");
    assert_string_equal(stack_in(ana, "bag", "spear")->material, "iron");
    assert_int_equal(stack_in(ana, "bag", "spear")->durability, 22);
    make(ana, "axe");
    assert_string_equal(stack_in(ana, "bag", "axe")->material, "log");
    game_free(game);
}

TEST(room_counts_the_slots_that_the_ingredients_free)
{
    Game *game = yard_with("forge");
    Guest *ana = smith(game, 2);
    give(ana, "leaf", 3);
    assert_string_equal(craft(ana, "iron"), "full");
    Request drop = about(ana, REQUEST_DROP, "bag", "ore");
    drop.item.count = 1;
    assert_string_equal(attempt(ana, drop), "ok");
    make(ana, "iron");
    assert_string_equal(saved_bag(ana), "leaf,leaf,leaf,iron");
    game_free(game);
}

TEST(walking_away_costs_nothing)
{
    Game *game = yard_with("forge");
    Guest *ana = smith(game, 9);
    craft(ana, "slow");
    walk_to(ana, 0, -3);
    walk_to(ana, 0, 0);
    assert_interrupted(ana, "closed");
    game_free(game);
}

TEST(being_out_of_reach_on_the_last_frame_costs_nothing)
{
    Game *game = yard_with("forge");
    Guest *ana = smith(game, 9);
    craft(ana, "iron");
    run(game, 29);
    put(ana, 0, 0, -9);
    assert_interrupted(ana, "closed");
    game_free(game);
}

TEST(running_out_of_fuel_costs_nothing)
{
    Game *game = yard_with("forge");
    Guest *ana = smith(game, 1);
    craft(ana, "slow");
    assert_interrupted(ana, "no_fuel");
    game_free(game);
}

TEST(fuel_that_lasts_exactly_as_long_as_the_recipe_is_enough)
{
    Game *game = yard_with("forge");
    Guest *ana = smith(game, 1);
    run(game, 29);
    make(ana, "iron");
    assert_true(is_inert(ana));
    game_free(game);
}

TEST(a_bag_that_fills_meanwhile_costs_nothing)
{
    Game *game = yard_with("forge");
    Guest *ana = smith(game, 9);
    craft(ana, "iron");
    give(ana, "leaf", 3);
    assert_interrupted(ana, "full");
    game_free(game);
}

TEST(ingredients_that_go_meanwhile_make_nothing)
{
    Game *game = yard_with("forge");
    Guest *ana = smith(game, 9);
    craft(ana, "iron");
    assert_string_equal(attempt(ana, about(ana, REQUEST_DROP, "bag", "ore")), "ok");
    assert_interrupted(ana, "no_ingredients");
    game_free(game);
}

TEST(a_disconnect_or_a_crash_at_any_frame_leaves_the_ore_or_the_iron)
{
    for (int i = 0; i < 2 * 32; i++) {
        int frames = i / 2;
        Game *game = yard_with("forge");
        Guest *ana = smith(game, 9);
        join(game, "Bo"); /* keeps the map loaded */
        craft(ana, "iron");
        run(game, frames);
        if (i % 2)
            restart(game);
        else
            leave(ana);
        ana = join(game, "Ana");
        run(game, 40);
        assert_string_equal(saved_bag(ana), frames < 30 ? "ore*3" : "ore,iron");
        if (frames < 30)
            assert_nothing_spent(ana);
        game_free(game);
    }
}

TEST(fuel_is_refused_with_a_reason)
{
    Game *game = yard_with("forge");
    Guest *ana = join(game, "Ana");
    give(ana, "log", 1);
    assert_string_equal(add_fuel(ana, "log", 1), "not_open");
    attempt_interact(ana);
    assert_string_equal(add_fuel(ana, "log", 1), "wrong_fuel");
    game_free(game);

    game = yard_with("campfire");
    ana = opening(game);
    give(ana, "iron", 1);
    give(ana, "log", 1000);
    assert_string_equal(add_fuel(ana, "iron", 1), "wrong_fuel");
    assert_string_equal(add_fuel(ana, "log", 0), "full");
    assert_string_equal(add_fuel(ana, "log", 999), "ok");
    game_free(game);
}

TEST(each_unit_burns_for_its_own_time_and_is_saved_only_when_it_ends)
{
    Game *game = yard_with("campfire");
    Guest *ana = opening(game), *bo = join(game, "Bo");
    give(ana, "coal", 1);
    give(ana, "log", 2);
    assert_true(is_inert(bo));
    add_fuel(ana, "coal", 0);
    int64_t lit = game->saved_frame;
    add_fuel(ana, "log", 0);
    assert_false(is_inert(bo));
    assert_int_equal(last_event(bo, EVENT_FUEL)->fuel.change, FUEL_ADDED);
    assert_int_equal(last_event(bo, EVENT_FUEL)->fuel.fire.frames, 119);
    for (int burnt = 0; burnt < 3; burnt++) {
        int64_t last_saved = game->saved_frame;
        run_until(game, game->saved_frame > last_saved);
        assert_int_equal(game->saved_frame, lit + 60 + 30L * burnt);
        assert_int_equal(last_event(bo, EVENT_FUEL)->fuel.fire.units, 2 - burnt);
    }
    assert_int_equal(count_events(bo, EVENT_FUEL), 2 + 3 + 1);
    assert_int_equal(last_event(bo, EVENT_FUEL)->fuel.change, FUEL_DEPLETED);
    assert_int_equal(ledger_change(game, "log", "burnt"), -2);
    assert_true(is_inert(bo));
    assert_false(map_entity(player_of(bo)->map, FIRST_PLACED_ID)->awake);
    game_free(game);
}

TEST(a_fire_survives_a_restart_and_burns_while_its_map_is_not_loaded)
{
    Game *game = yard_with("forge");
    assert_int_equal(count_cues(smith(game, 5), "active_sound"), 1);
    int64_t out_at = game->saved_frame + 300;
    restart(game);
    Guest *ana = opening(game);
    assert_false(is_inert(ana));
    assert_int_equal(last_event(ana, EVENT_DESK)->desk.fire.units, 5);
    leave(ana);
    run(game, 200);
    ana = join(game, "Ana");
    assert_string_equal(saved_items(game, NULL, "field/it/fuel"), "coal*2");
    run_until(game, is_inert(ana));
    assert_int_equal(game->saved_frame, out_at);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_a_desk_sends_its_recipes_and_needs),
        cmocka_unit_test(a_desk_serves_one_player_until_they_close_it_walk_away_or_leave),
        cmocka_unit_test(ingredients_and_stamina_go_in_the_step_that_grants_the_product),
        cmocka_unit_test(crafting_is_refused_with_a_reason),
        cmocka_unit_test(the_product_takes_the_material_of_its_ingredients),
        cmocka_unit_test(room_counts_the_slots_that_the_ingredients_free),
        cmocka_unit_test(walking_away_costs_nothing),
        cmocka_unit_test(being_out_of_reach_on_the_last_frame_costs_nothing),
        cmocka_unit_test(running_out_of_fuel_costs_nothing),
        cmocka_unit_test(fuel_that_lasts_exactly_as_long_as_the_recipe_is_enough),
        cmocka_unit_test(a_bag_that_fills_meanwhile_costs_nothing),
        cmocka_unit_test(ingredients_that_go_meanwhile_make_nothing),
        cmocka_unit_test(a_disconnect_or_a_crash_at_any_frame_leaves_the_ore_or_the_iron),
        cmocka_unit_test(fuel_is_refused_with_a_reason),
        cmocka_unit_test(each_unit_burns_for_its_own_time_and_is_saved_only_when_it_ends),
        cmocka_unit_test(a_fire_survives_a_restart_and_burns_while_its_map_is_not_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
