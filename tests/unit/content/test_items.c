#include "base/text.h"
#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "tests/unit/content/draft.h"

#define SUPPLIES                                                                          \
    "{id: 'iron', class: 'material', max_stack_size: 9, durability_bonus: 5},"            \
    "{id: 'coal', class: 'fuel', energy_duration_per_unit: 2}, {id: 'axe', class: 'Axe'," \
    " durability: 10}, {id: 'key', type: 'key'}, {id: 'box', class: 'chest', max_slots: 2}"

static Draft draft_with(const char *items)
{
    Draft draft = draft_new();
    draft_write(&draft, "items/a.json", items);
    draft_write(&draft, "items/z.json", "[" SUPPLIES "]");
    return draft;
}

static void assert_told(const ItemDef *item, const char *expected)
{
    TextBuffer told = {0};
    ARRAY_EACH (const Asset, asset, item->info.assets)
        text_append_format(&told, "%s=%s ", asset->role, asset->name);
    ARRAY_EACH (const ItemStat, stat, item->info.stats)
        text_append_format(&told, "%s=%d ", stat->name, stat->value);
    assert_string_equal(text_of(&told), expected);
    ARRAY_FREE(told);
}

TEST(mediators_bases_and_examples_all_name_a_class)
{
    static const char *const NAMES[][2] = {
        {"FoodMediator", "food"},
        {"BaseFood", "food"},
        {"CookedRibEye", "food"},
        {"PotionMediator", "potion"},
        {"ChestMediator", "chest"},
        {"ChestItem", "chest"},
        {"A.B.SimpleCraftingDeskMediator, Assembly-CSharp", "crafting_desk"},
        {"BaseCraftingDeskItemMediator<A.B, C>", "crafting_desk"},
        {"Campfire", "crafting_desk"},
        {"ArrowMediator", "arrow"},
        {"BaseProjectile", "arrow"},
        {"SimpleItemMediator", "simple"},
        {"BaseItem", "simple"},
        {"", "simple"},
        {"WeaponMediator", "weapon"},
        {"Hamer", "weapon"},
        {"Bow", "bow"},
        {"TorsoMediator", "torso"},
        {"LeggingsMediator", "leggings"},
        {"shoes_mediator", "shoes"},
        {"OffHandMediator", "off_hand"},
        {"WoodenShield", "off_hand"},
    };
    Draft draft = draft_new();
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char text[128];
        snprintf(text, sizeof text, "{ID: 'it', FullClassName: '%s'}", NAMES[i][0]);
        draft_write(&draft, "items/a.json", text);
        assert_string_equal(world_item(draft_load(&draft), "it")->info.item_class, NAMES[i][1]);
    }
    draft_free(&draft);
}

TEST(a_resource_refers_to_items_of_a_later_file)
{
    Draft draft = draft_with(
        "{ID: 'oak', FullClassName: 'Game.BaseTreeItem', RequiredToolType: 'Game.Tools.AXE',"
        " ResourceItem: 'coal', ResourceAmount: 3, OnDestroyItems: ['iron', 'MoneyBig', 'iron'],"
        " StaminaDrain: 4, GatherChanceFactor: 0.5, regrow_time: 1.5, Icon: '', Prefab: 'Oak',"
        " HitSounds: ['a', 'b'], DestroyedSound: 'fall', MaxStackSize: 0}");
    const World *world = draft_load(&draft);
    const ResourceData *oak = &world_item(world, "oak")->resource;
    assert_string_equal(oak->required_tool, world_item(world, "axe")->equipment.tool);
    assert_ptr_equal(oak->yield, world_item(world, "coal"));
    assert_int_equal(oak->on_destroy.count, 2);
    assert_int_equal(oak->on_destroy.items[0].count, 2);
    assert_int_equal(oak->regrow_frames, 90);
    assert_true(oak->chance == 0.5);
    assert_told(world_item(world, "oak"), "prefab=Oak destroyed_sound=fall hit_sounds=a "
                                          "hit_sounds=b amount=3 stamina_drain=4 ");
    draft_free(&draft);
}

TEST(carried_items_have_their_numbers)
{
    Draft draft = draft_with(
        "[{id: 'pie', class: 'food', Amount: 9}, {id: 'tonic', class: 'potion', Amount: 9},"
        " {id: 'tea', class: 'potion', Amount: 9, stamina: 4},"
        " {id: 'gold', class: 'Ingot', Color: {r: 1, g: 0.5, b: 0, a: 1}, DefenseBonus: -1},"
        " {id: 'vest', class: 'torso', Armor: 2, MaterialData: 'gold', EquipSound: 'zip'},"
        " {id: 'dart', class: 'arrow', LifeTime: 0.5, Damage: 3, MaterialData: ''}]");
    const World *world = draft_load(&draft);
    assert_told(world_item(world, "pie"), "health=4 stamina=9 ");
    assert_told(world_item(world, "tonic"), "health=9 ");
    assert_told(world_item(world, "tea"), "stamina=4 ");
    assert_told(world_item(world, "gold"), "defense_bonus=-1 ");
    assert_told(world_item(world, "vest"), "equip_sound=zip armor=2 ");
    assert_string_equal(world_item(world, "gold")->info.color, "#ff8000");
    assert_ptr_equal(world_item(world, "vest")->made_of, world_item(world, "gold"));
    assert_int_equal(world_item(world, "vest")->info.worn, WORN_TORSO);
    assert_int_equal(world_item(world, "dart")->projectile.life_frames, 30);
    assert_int_equal(world_item(world, "coal")->material.burn_frames, 120);
    draft_free(&draft);
}

TEST(recipes_may_be_in_a_file_among_the_items)
{
    Draft draft = draft_with("{id: 'forge', class: 'Forge', CraftingRecipeDB: 'Items\\\\DB.json',"
                             " FuelData: 'coal', ActiveSuound: 'roar'}");
    draft_write(&draft, "items/db.json",
                "[{product: 'axe', ingredients: {iron: 2, coal: 1}, time: 2},"
                " {id: 'melt', product: 'iron', count: 2, ingredients: [{item: 'axe'}]}]");
    const ItemDef *forge = world_item(draft_load(&draft), "forge");
    assert_true(forge->desk.needs_fuel);
    assert_told(forge, "active_sound=roar ");
    assert_int_equal(forge->desk.recipes.count, 2);
    const Recipe *recipes = forge->desk.recipes.items;
    assert_string_equal(recipes[0].id, "axe");
    assert_int_equal(recipes[0].frames, 120);
    assert_int_equal(recipes[0].ingredients.items[0].count, 2);
    assert_int_equal(recipes[1].product.count, 2);
    assert_ptr_equal(recipes[1].ingredients.items[0].item, recipes[0].product.item);
    draft_free(&draft);
}

TEST(an_unknown_class_is_one_fault)
{
    Draft draft = draft_with("[{id: 'a', class: 'Game.Materiall', damage_bonus: 1},"
                             " {id: 'b', class: 'weapon', material_data: 'a'},"
                             " {id: 'c', class: 'Spaceship'}]");
    draft_expect(&draft, "no item class \"Materiall\"; did you mean \"material\"?",
                 "no item class \"Spaceship\"; the classes are simple, material");
    draft_free(&draft);
}

TEST(faulty_references_are_all_listed)
{
    Draft draft = draft_with(
        "[{id: 'a', class: 'ore_mine', resource_item: 'irn', required_tool_type: 'Drill',"
        "  on_destroy_items: ['box']},"
        " {id: 'b', class: 'Anvil', fuel_data: 'iron', crafting_recipe_db: ["
        "  {product: 'axe', ingredients: {MoneyBig: 1}}, {product: 'axe', ingredients: []}]},"
        " {id: 'c', class: 'Anvil', crafting_recipe_db: '../db.json'},"
        " {id: 'd', class: 'bow', max_stack_size: 5, material_data: 'key', max_slots: 1}]");
    draft_expect(&draft, "no item has the tool type \"Drill\"",
                 "there is no item \"irn\"; did you mean \"iron\"?",
                 "\"box\" is not something that a player can be given",
                 "\"MoneyBig\" is not something that goes in a bag", "at least one ingredient",
                 "already has a recipe with the id \"axe\"", "\"iron\" is not a fuel",
                 "the path of a file in the world's folder", "warning: equipment and containers",
                 "\"key\" is not a material", "[3].max_slots: warning: unknown key");
    draft_free(&draft);
}

TEST(placed_items_are_stacks_or_objects)
{
    Draft draft = draft_with("[]");
    draft_place(&draft, "{type: 'item', item: 'axe', material: 'iron', position: [0, 0, 0]},"
                        "{type: 'item', item: 'iron', count: 9, position: [2, 0, 0]},"
                        "{type: 'item', item: 'box', name: 'Loot', position: [4, 0, 0],"
                        " locked: true, key: 'key', contents: {iron: 18}},"
                        "{type: 'object', item: 'box', id: 'bank', storage: true, solid: false,"
                        " position: [6, 0, 0]}, {type: 'item', item: 'key', position: [8, 0, 0]}");
    const World *world = draft_load(&draft);
    const EntityDef *placed = world->start_map->entities.items;
    assert_string_equal(as_pickup(&placed[0])->instance.material, "iron");
    assert_int_equal(as_pickup(&placed[0])->instance.durability, 15);
    assert_int_equal(as_pickup(&placed[1])->instance.count, 9);
    assert_non_null(as_object(&placed[2]));
    assert_string_equal(as_object(&placed[2])->container, "field/Loot");
    assert_true(as_object(&placed[2])->locked);
    assert_ptr_equal(as_object(&placed[2])->key, world_item(world, "key"));
    assert_string_equal(as_object(&placed[3])->container, "storage");
    assert_int_equal(world->start_map->terrain.count, 2); /* the floor and the solid chest */
    draft_free(&draft);
}

TEST(faulty_placements_are_all_listed)
{
    Draft draft = draft_with("[]");
    draft_place(&draft, "{type: 'item', item: 'box', position: [0, 0, 5]},"
                        "{type: 'item', item: 'box', id: 'a/b', position: [0, 0, 5]},"
                        "{type: 'item', item: 'box', id: 'a', position: [0, 0, 5]},"
                        "{type: 'item', item: 'box', id: 'A', contents: {iron: 19},"
                        " position: [0, 0, 5]},"
                        "{type: 'object', item: 'axe', id: 'b', position: [0, 0, 5]},"
                        "{type: 'item', item: 'coal', count: 2, material: 'iron',"
                        " position: [4, 0, 0]},"
                        "{type: 'npc', says: '|additem,0,box|', position: [8, 0, 0]}");
    draft_expect(&draft, "\"id\" is missing", "an id without a slash", "\"A\" is already used in",
                 "these take 3 slots, and \"box\" has 2", "\"axe\" is not a chest",
                 "a stack of \"coal\" holds at most 1", "only equipment and arrows",
                 "\"box\" stands in a map");
    draft_free(&draft);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mediators_bases_and_examples_all_name_a_class),
        cmocka_unit_test(a_resource_refers_to_items_of_a_later_file),
        cmocka_unit_test(carried_items_have_their_numbers),
        cmocka_unit_test(recipes_may_be_in_a_file_among_the_items),
        cmocka_unit_test(an_unknown_class_is_one_fault),
        cmocka_unit_test(faulty_references_are_all_listed),
        cmocka_unit_test(placed_items_are_stacks_or_objects),
        cmocka_unit_test(faulty_placements_are_all_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
