/* How an item is written in a map, and the special slots of world.json. */
#include <string.h>

#include "server/content/entities/item.h"
#include "tests/rules/game.h"

#define AT_4 "position: [4, 0, 0]}"
#define MAP(entities)                                                        \
    {                                                                        \
        "maps/field.json", "{solids: [" FLOOR "], entities: [" entities "]}" \
    }
#define WORLD(keys)                                       \
    {                                                     \
        "world.json", "{start: {map: 'field'}, " keys "}" \
    }

static const PickupDef *def_of(const Game *game, int index)
{
    return as_pickup(&game->world->start_map->entities.items[index]);
}

TEST(animid_is_the_item_id_and_data_0_its_type)
{
    Game *game = game_with("{objecttype: 'Item', animid: 1, data: [1], " AT_4 ","
                           "{objecttype: 6, animid: 5, data: [2], " AT_4);
    assert_string_equal(def_of(game, 0)->item->info.id, "acorn");
    assert_int_equal(def_of(game, 0)->type, ITEM_KEY);
    assert_string_equal(def_of(game, 1)->item->info.id, "charm");
    assert_true(def_of(game, 1)->event == NO_EVENT && !def_of(game, 1)->uncatchable);
    game_free(game);
}

TEST(data_3_is_the_slot_of_a_berry)
{
    Game *game = game_with("{objecttype: 'Item', animid: 0, data: [3, -1, 0, 17], " AT_4);
    walk_to(join(game, "Ana"), 4, 0);
    assert_true(saved_berry(game, 17));
    game_free(game);
}

TEST(money_placed_as_a_key_item_is_still_money)
{
    Game *game = game_with("{objecttype: 'Item', animid: 7, data: [1], " AT_4);
    walk_to(join(game, "Ana"), 4, 0);
    assert_int_equal(saved_money(game), 5);
    game_free(game);
}

TEST(the_modifiers_fixed_and_fxdcol_pin_an_item_and_mind_their_case)
{
    Game *game = game_with("{objecttype: 6, animid: 0, name: 'leafFixed', " AT_4 ","
                           "{objecttype: 6, animid: 0, name: 'FxdCol leaf', " AT_4 ","
                           "{objecttype: 6, animid: 0, name: 'fixed leaf', " AT_4);
    assert_true(def_of(game, 0)->fixed && def_of(game, 1)->fixed && !def_of(game, 2)->fixed);
    game_free(game);
}

TEST(a_faulty_item_is_reported_with_its_place)
{
    TextBuffer out = {0};
    const char *faults = faults_of(&out, MAP("{objecttype: 6, data: [3], " AT_4 ","
                                             "{objecttype: 6, animid: 0, data: [4], " AT_4 ","
                                             "{objecttype: 6, data: [0], " AT_4 ","
                                             "{type: 'item', item: 'leaf', timer: -2, " AT_4));
    assert_non_null(strstr(faults, "needs its slot in data[3]"));
    assert_non_null(strstr(faults, "entities[1].data[0]: error"));
    assert_non_null(strstr(faults, "animid"));
    assert_non_null(strstr(faults, "entities[3].timer: error"));
    ARRAY_FREE(out);
}

TEST(a_world_with_too_few_flags_for_a_tutorial_has_none)
{
    Game *game = game_of(WORLD("sizes: {flags: 20}"), MAP("{type: 'item', item: 'charm', " AT_4));
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    confirm(ana);
    assert_true(is_free(ana));
    game_free(game);
}

TEST(a_world_may_move_a_tutorial_flag)
{
    Game *game =
        game_of(WORLD("slots: {medal_tutorial: 3}"), MAP("{type: 'item', item: 'charm', " AT_4));
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    confirm(ana);
    assert_true(saved_flag(game, 3) && !saved_flag(game, 31));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(animid_is_the_item_id_and_data_0_its_type),
        cmocka_unit_test(data_3_is_the_slot_of_a_berry),
        cmocka_unit_test(money_placed_as_a_key_item_is_still_money),
        cmocka_unit_test(the_modifiers_fixed_and_fxdcol_pin_an_item_and_mind_their_case),
        cmocka_unit_test(a_faulty_item_is_reported_with_its_place),
        cmocka_unit_test(a_world_with_too_few_flags_for_a_tutorial_has_none),
        cmocka_unit_test(a_world_may_move_a_tutorial_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
