/* A map with no room for another loose item loses nothing. */
#include "server/sim/features/abilities/beemerang.h"
#include "server/sim/features/pickups/item.h"
#include "tests/rules/trades.h"

static Guest *join_crowded(Game *game)
{
    Guest *ana = join(game, "Ana");
    PickupDef litter = pickup_def(world_item(game->world, "MoneySmall"), ITEM_STANDARD);
    litter.fixed = true;
    int count = 0;
    while (item_create(player_of(ana)->map, litter, units(40, 9, 40), (Vec3){0}, NO_TIMER,
                       INSIDE_OUTDOORS))
        count++;
    assert_int_equal(count, 2048);
    return ana;
}

#define NPC_WHO_SAYS(script) "{type: 'npc', position: [1, 0, 0], says: '" script "'}"

TEST(both_the_tossed_and_the_found_item_are_kept)
{
    for (int swaps = 0; swaps <= 1; swaps++) {
        Game *game = game_with("{type: 'item', item: 'acorn', position: [4, 0, 0]}");
        Guest *ana = join_crowded(game);
        give(ana, "leaf", 10);
        walk_to(ana, 4, 0);
        confirm(ana);
        if (swaps)
            choose(ana, 0);
        else
            cancel(ana);
        assert_int_equal(container_count(container_named(ana, "bag"), "leaf"), 10);
        assert_int_equal(container_count(container_named(ana, "bag"), "acorn"), 1);
        assert_int_equal(ledger_change(game, swaps ? "leaf" : "acorn", "crowded"), 1);
        assert_true(is_free(ana));
        game_free(game);
    }
}

TEST(a_drop_is_declined)
{
    Game *game = game_with("");
    Guest *ana = join_crowded(game);
    give(ana, "leaf", 1);
    assert_string_equal(attempt(ana, about(ana, REQUEST_DROP, "bag", "leaf")), "crowded");
    assert_string_equal(saved_bag(ana), "leaf");
    game_free(game);
}

TEST(what_a_script_creates_goes_to_its_player)
{
    Game *game = game_with(NPC_WHO_SAYS("|createitem,1,key||createitem,2,charm||createitem,3,7|"
                                        "|createitem,0,MoneyMedium||makeitem,leaf,12|"));
    Guest *ana = join_crowded(game);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    assert_string_equal(saved_items(game, NULL, "medal"), "charm");
    assert_true(saved_berry(game, 7));
    assert_int_equal(saved_money(game), 5);
    assert_int_equal(ledger_change(game, "leaf", "crowded"), 12);
    game_free(game);
}

TEST(what_no_container_could_hold_is_logged)
{
    Game *game = game_with(NPC_WHO_SAYS("|makeitem,leaf,4097|"));
    Guest *ana = join_crowded(game);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(text_of(&game->warnings),
                        "neither 'Ana' nor the map \"field\" has room for a \"leaf\"\n");
    game_free(game);
}

TEST(an_actors_drop_goes_to_the_victor)
{
    Game *game = game_of(
        {"world.json", "{start: {map: 'field', position: [0, 0, 0]}, actors: {vase: {health: 1}}}"},
        {"maps/field.json", "{scale: 1, solids: [" FLOOR "]}"},
        {"maps/field/characterinfo.csv", "name,pos_x,pos_z,item_table\nvase,0,1,1"},
        {"maps/field/itemappeartable.csv",
         "item0,item1,item2,item3,item4,item5,item6,item7,item8,item9,item10,item11,item12,item13,"
         "item14,item15,item16,item17,item18,item19\n"
         "key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key\n"
         "key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key,key"});
    Guest *ana = join_crowded(game);
    ask(ana, (Request){REQUEST_STRIKE, .strike = STRIKE_HORN});
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    game_free(game);
}

TEST(a_yield_stays_in_its_resource_and_what_that_leaves_is_handed_over)
{
    Game *game = yard_with("oak");
    Guest *ana = join_crowded(game);
    put_on(ana, "axe", NULL);
    give(ana, "hammer", 4);
    assert_string_equal(attempt_interact(ana), "ok");
    assert_int_equal(saved_fixture(game)->remaining, 2);
    give(ana, "log", 1);
    for (int i = 0; i < 2; i++) {
        run(game, 31);
        assert_string_equal(attempt_interact(ana), "ok");
    }
    assert_string_equal(saved_bag(ana), "hammer,hammer,hammer,hammer,log*3,leaf,leaf");
    game_free(game);
}

TEST(the_beemerang_still_flies)
{
    Game *game = game_with("");
    Guest *ana = join_crowded(game);
    press(ana, BUTTON_THROW);
    run(game, 20);
    assert_non_null(beemerang_of(player_of(ana)));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_the_tossed_and_the_found_item_are_kept),
        cmocka_unit_test(a_drop_is_declined),
        cmocka_unit_test(what_a_script_creates_goes_to_its_player),
        cmocka_unit_test(what_no_container_could_hold_is_logged),
        cmocka_unit_test(an_actors_drop_goes_to_the_victor),
        cmocka_unit_test(a_yield_stays_in_its_resource_and_what_that_leaves_is_handed_over),
        cmocka_unit_test(the_beemerang_still_flies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
