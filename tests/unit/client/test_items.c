#include "tests/test.h"
#include "tests/unit/client/mock_server.h"

TEST(a_request_describes_the_stack_as_the_mirror_has_it)
{
    Mock mock;
    mock_start(&mock);
    ItemStack stacks[] = {{"sword", 1, "iron", .durability = 7}, {"ore", .count = 5}};
    SaveRecord bag = {RECORD_CONTAINER, .container = {"Ada", "bag", {stacks, 2}}};
    mock_event(&mock, (Event){EVENT_SAVE, .save = {.records = {&bag, 1}}});
    assert_string_equal(sb_stack_at(mock.client, "bag", 0)->material, "iron");
    assert_int_equal(sb_stack_at(mock.client, "bag", 0)->durability, 7);
    assert_int_equal(sb_count(mock.client, "bag", "ore"), 5);

    assert_false(sb_use(mock.client, "bag", 2));
    assert_false(sb_craft(mock.client, "\xff"));
    assert_true(sb_attack(mock.client));
    assert_true(sb_merge(mock.client, "bag", 1, "storage", 3));
    mock_frames(&mock, 2);
    assert_int_equal(mock.request.type, REQUEST_MERGE);
    assert_int_equal(mock.request.item.serial, 2);
    assert_string_equal(mock.request.item.item, "ore");
    assert_int_equal(mock.request.item.held, 5);
    assert_int_equal(mock.request.item.onto, 3);
    mock_stop(&mock);
}

TEST(the_catalogue_has_classes_assets_and_stats)
{
    Mock mock;
    mock_start(&mock);
    ItemInfo axe = {"axe", .item_class = "weapon", .worn = WORN_WEAPON,
                    .assets = {&(Asset){"icon", "axe.png"}, 1},
                    .stats = {&(ItemStat){"damage", 2}, 1}};
    mock_event(&mock, (Event){EVENT_CATALOGUE, .catalogue = {&axe, 1}});
    const SbItem *item = sb_find_item(mock.client, "axe");
    assert_string_equal(item->worn, "weapon");
    assert_int_equal(item->max_stack, 1);
    assert_string_equal(sb_item_asset(item, "icon"), "axe.png");
    assert_int_equal(sb_item_stat(item, "damage"), 2);
    assert_int_equal(sb_item_stat(item, "armor"), 0);
    mock_stop(&mock);
}

TEST(an_open_desk_shows_its_fire_and_its_progress)
{
    Mock mock;
    mock_start(&mock);
    int64_t frame = mock.view.frame;
    RecipeInfo iron = {"iron", "iron", 1, 120, {&(Ingredient){"ore", 2}, 1}};
    mock_event(&mock, (Event){EVENT_DESK, frame,
                              .desk = {20, "forge", .fire = {2, 180}, .recipes = {&iron, 1}}});
    mock_event(&mock, (Event){EVENT_FUEL, frame, .fuel = {21, .change = FUEL_DEPLETED}});
    assert_string_equal(sb_next_event(mock.client)->code, "depleted");
    mock_event(&mock, (Event){EVENT_CRAFTING, frame, .craft = {20, "iron", .frames = 120}});
    mock_frames(&mock, 30);
    const SbOpened *desk = sb_opened(mock.client);
    assert_int_equal(desk->kind, SB_OPENED_DESK);
    assert_string_equal(sb_recipe_at(mock.client, 0)->ingredients[0].item, "ore");
    assert_int_equal(desk->fuel_units, 2);
    assert_float_equal(desk->fuel_seconds, 2.5, 0.1);
    assert_float_equal(desk->progress, 0.25, 0.05);

    mock_event(&mock, (Event){EVENT_CRAFT_INTERRUPTED, frame, .craft = {.entity = 20}});
    assert_string_equal(sb_opened(mock.client)->crafting, "");
    mock_event(&mock, (Event){.type = EVENT_CLOSED});
    assert_null(sb_opened(mock.client));
    assert_null(sb_recipe_at(mock.client, 0));
    mock_stop(&mock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_describes_the_stack_as_the_mirror_has_it),
        cmocka_unit_test(the_catalogue_has_classes_assets_and_stats),
        cmocka_unit_test(an_open_desk_shows_its_fire_and_its_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
