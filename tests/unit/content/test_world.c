#include <unistd.h>

#include "server/content/entities/item.h"
#include "server/content/entities/spring.h"
#include "server/content/source.h"
#include "server/sim/vocabulary.h"
#include "tests/unit/content/draft.h"

static const EntityDef *placed(const World *world, size_t index)
{
    assert_true(index < world->start_map->entities.count);
    return &world->start_map->entities.items[index];
}

static const Collider *collider_of(const MapDef *map, int32_t entity)
{
    const Collider *found = map->terrain.colliders;
    while (found->entity != entity)
        assert_true(++found < map->terrain.colliders + map->terrain.count);
    return found;
}

TEST(first_steps_loads_without_a_fault)
{
    Diagnostics diagnostics = {0};
    World *world = world_load(SOURCE_ROOT "/tests/worlds/first-steps", &diagnostics);
    assert_faults(&diagnostics, NULL);
    assert_string_equal(world->name, "First steps");
    assert_ptr_equal(world->start_map, world_map(world, "meadow"));
    assert_int_equal(world->start_map->y_limit, -50 * UNIT);
    assert_string_equal(world_item_numbered(world, ITEM_STANDARD, 27)->article, "an");
    assert_string_equal(world_item_numbered(world, ITEM_MEDAL, 2)->info.name, "Finder");
    assert_null(world_item_numbered(world, ITEM_KEY, 2));

    assert_int_equal(as_pickup(placed(world, 0))->item->info.money, 5);
    assert_int_equal(placed(world, 0)->activation_flag, 12);
    assert_int_equal(placed(world, 0)->regional_flag, NO_SLOT);
    assert_int_equal(placed(world, 1)->regional_flag, 3);
    assert_int_equal(as_pickup(placed(world, 3))->type, ITEM_KEY);
    assert_ptr_equal(as_pickup(placed(world, 4))->item, world->crystal_berry);
    assert_int_equal(as_pickup(placed(world, 4))->berry_slot, 4);
    assert_int_equal(as_spring(placed(world, 5))->launch.speed, 20 * UNIT_PER_SECOND);

    const Collider *spring = collider_of(world->start_map, FIRST_PLACED_ID + 6);
    assert_int_equal(spring->kind, COLLIDER_SPRING);
    assert_int_equal(spring->inside, INSIDE_OUTDOORS);
    assert_units(spring->box.min, -0.75, 0, 7.25);
    assert_units(spring->spring.target, 0, 4, 15.5);
    assert_int_equal(spring->spring.arc, 12 * UNIT);
    assert_int_equal(spring->spring.multiplier, MULTIPLIER_ONE);
    assert_int_equal(collider_of(world->start_map, 0)->inside, INSIDE_EVERYWHERE);
    world_free(world);
    diagnostics_free(&diagnostics);
}

TEST(sizes_and_slots_have_defaults_that_a_world_can_change)
{
    Draft draft = draft_new();
    WorldSizes usual = {750, 100, 50, 70, 15, 10, 35, 999};
    assert_memory_equal(&draft_load(&draft)->sizes, &usual, sizeof usual);
    assert_int_equal(draft.world->slots.berry_count, 14);

    draft_write(&draft, "world.json", "{" START ", sizes: {flagvars: 8}}");
    draft_expect(&draft, "slots.berry_count: error: the usual slot, 14, does not fit");
    draft_write(&draft, "world.json", "{" START ", sizes: {flagvars: 8}, slots: {BerryCount: 7}}");
    assert_int_equal(draft_load(&draft)->slots.berry_count, 7);
    draft_free(&draft);
}

TEST(what_is_not_a_world_is_refused)
{
    Draft draft = draft_new();
    draft_write(&draft, "world.json", "{format: 3, novelty: 1}");
    draft_expect(&draft, "world.json: format: error: this world has format 3");
    draft_write(&draft, "world.json", "null");
    draft_expect(&draft, "expected an object");
    draft_write(&draft, "world.json", "{}");
    draft_remove(&draft, "maps/field.json");
    draft_expect(&draft, "maps: error: a world needs at least one map", "\"start\" is missing");
    draft_remove(&draft, "world.json");
    draft_expect(&draft, "it has no world.json");
    draft_free(&draft);
}

TEST(an_oversized_file_is_refused)
{
    Draft draft = draft_new();
    char path[300];
    snprintf(path, sizeof path, "%s/maps/field.json", draft.folder);
    assert_int_equal(truncate(path, MAX_CONTENT_FILE_BYTES + 1), 0);
    draft_expect(&draft, "field.json: error: it has 16777217 bytes, and the limit is 16777216");
    draft_free(&draft);
}

TEST(files_are_found_in_any_case_and_backups_are_skipped)
{
    static const char *const SKIPPED[] = {"maps/.field.json", "maps/field.json~",
                                          "maps/#field.json", "maps/field.json.bak",
                                          "Items/.git/a.json"};
    Draft draft = draft_new();
    draft_remove(&draft, "world.json");
    draft_write(&draft, "World.JSON", "{" START "}");
    draft_write(&draft, "maps/field-2.Json", "{}");
    draft_write(&draft, "Items/b.JSON", "{id: 'second'}");
    draft_write(&draft, "Items/a/z.jsonc", "[{id: 'first'}]");
    for (size_t i = 0; i < COUNT_OF(SKIPPED); i++)
        draft_write(&draft, SKIPPED[i], "broken");
    const World *world = draft_load(&draft);
    assert_int_equal(world->maps.count, 2);
    assert_string_equal(world->maps.items[1].id, "field-2");
    assert_string_equal(world->items.items[4].info.id, "first");
    assert_string_equal(world->items.items[5].info.id, "second");

    draft_write(&draft, "maps/cave.json.txt", "{}");
    draft_write(&draft, "maps/Field_2.json", "{}");
    draft_expect(&draft, "another file already defines the map \"Field_2\"",
                 "cave.json.txt: warning: this file is not read");
    draft_free(&draft);
}

TEST(item_folders_stay_within_the_world_and_are_read_once)
{
    Draft draft = draft_new();
    char link[300];
    snprintf(link, sizeof link, "%s/gear/loop", draft.folder);
    draft_write(&draft, "gear/tools/axe.json", "{id: 'axe'}");
    assert_int_equal(symlink(".", link), 0);
    draft_write(&draft, "world.json", "{" START ", item_folders: ['gear\\\\tools', 'gear/']}");
    assert_non_null(world_item(draft_load(&draft), "axe"));

    draft_write(&draft, "world.json", "{" START ", item_folders: ['gear/../../none', 'loot']}");
    draft_expect(&draft, "item_folders[0]: error: expected a folder within",
                 "item_folders[1]: error: there is no folder \"loot\"",
                 "axe.json: warning: this file is not read");
    draft_free(&draft);
}

TEST(built_in_items_can_be_renamed_and_any_item_can_be_money)
{
    Draft draft = draft_new();
    draft_write(&draft, "items/a.json",
                "[{id: 'MoneyBig', name: 'Ruby', colour: '#f00'}, {id: 'gem', money: 50}]");
    const World *world = draft_load(&draft);
    const ItemDef *ruby = world_item_numbered(world, ITEM_STANDARD, 186);
    assert_ptr_equal(ruby, world_item(world, "MoneyBig"));
    assert_string_equal(ruby->info.name, "Ruby");
    assert_string_equal(ruby->info.color, "#ff0000");
    assert_int_equal(ruby->info.money, 20);
    assert_int_equal(world_item(world, "gem")->info.money, 50);
    assert_string_equal(world_item(world, "gem")->info.name, "gem");
    draft_free(&draft);
}

TEST(clashes_in_the_catalogue_are_all_listed)
{
    Draft draft = draft_new();
    draft_write(&draft, "items/a.json",
                "[{id: 'leaf', number: 1}, {id: 'Leaf'}, {id: 'key', type: 'key', number: 1},"
                " {id: 'badge', type: 'medal', number: 1, money: 5},"
                " {id: 'MoneySmall', number: 9}, {name: 'x'}, {id: 12}]");
    draft_expect(&draft, "[1].id: error: \"Leaf\" is already defined in",
                 "[2].number: error: number 1 already belongs to \"leaf\"",
                 "[3].money: error: only a standard or key item can be money",
                 "[4]: error: MoneySmall is built in", "[5]: error: \"id\" is missing",
                 "[6].id: error: expected an id that is not a number");
    draft_free(&draft);
}

TEST(an_item_is_named_by_id_or_number)
{
    Draft draft = draft_new();
    draft_write(&draft, "items/a.json", "{id: 'finder', type: 'medal', number: 7}");
    draft_place(&draft, "{type: 'item', item: 'money_small', position: '0,0,0', facing: -90},"
                        "{type: 'item', item: '7', item_type: 'key', position: '0,0,0'},"
                        "{type: 'item', item: 7, item_type: 2, position: '0,0,0'}");
    const World *world = draft_load(&draft);
    assert_string_equal(as_pickup(placed(world, 0))->item->info.id, "MoneySmall");
    assert_int_equal(placed(world, 0)->facing, 24);
    assert_string_equal(as_pickup(placed(world, 1))->item->info.id, "MoneyMedium");
    assert_int_equal(as_pickup(placed(world, 1))->type, ITEM_KEY);
    assert_string_equal(as_pickup(placed(world, 2))->item->info.id, "finder");
    draft_free(&draft);
}

TEST(dangling_references_are_errors)
{
    Draft draft = draft_new();
    draft_write(&draft, "world.json", "{start: {map: 'feild'}}");
    draft_place(&draft, "{type: 'item', item: 'MoneySmal', position: '0,0,0'},"
                        "{type: 'item', item: 3, position: '0,0,0'}, {type: 'sprng'}");
    draft_expect(&draft,
                 "entities[0].item: error: there is no item \"MoneySmal\"; did you mean "
                 "\"MoneySmall\"?",
                 "entities[1].item: error: there is no item 3", "entities[2].type: error: expected",
                 "start.map: error: there is no map \"feild\"; did you mean \"field\"?");
    draft_free(&draft);
}

TEST(an_unreadable_file_causes_no_further_faults)
{
    Draft draft = draft_new();
    draft_write(&draft, "items/a.json", "[{id: 'leaf'}");
    draft_place(&draft, "{type: 'item', item: 'leaf', position: '0,0,0'}");
    draft_expect(&draft, "a.json: line 1");
    draft_write(&draft, "maps/field.json", "{");
    draft_expect(&draft, "a.json: line 1", "field.json: line 1");
    draft_free(&draft);
}

TEST(slots_must_fit_and_a_berry_slot_is_used_once)
{
    Draft draft = draft_new();
    draft_write(&draft, "maps/cave.json",
                "{entities: {type: 'CrystalBerry', slot: 49, position: '0,0,0', fixed: true}}");
    draft_place(
        &draft,
        "{type: 'item', item: 'CrystalBerry', slot: 49, position: '0,0,0'},"
        "{type: 'crystal_berry', slot: 50, position: '0,0,0'},"
        "{type: 'item', item: 6, position: '0,0,0', regionalflag: 100, activationflag: 750},"
        "{type: 'item', item: 6, position: '0,0,0', regionalflag: -1, activationflag: 0}");
    draft_expect(&draft, "entities[0].slot: error: berry slot 49 is already used in", "0 to 49",
                 "to 99, but found 100", "to 749, but found 750", "warning: 0 means no flag");
    draft_free(&draft);
}

TEST(a_spring_has_a_default_height_and_a_clamped_multiplier)
{
    Draft draft = draft_new();
    draft_place(&draft, "{type: 'spring', position: '5,0,0', height: 1, falling_only: true},"
                        "{type: 'spring', position: '5,0,0', jump_to: '9,0,0', multiplier: 0.5},"
                        "{type: 'spring', position: '5,0,0', jump_to: '9,0,0', multiplier: 200},"
                        "{type: 'spring', position: '5,0,0', multiplier: 2}");
    draft_expect(&draft, "acts as 1", "acts as 99", "no effect without \"jump_to\"");
    assert_int_equal(as_spring(placed(draft.world, 0))->launch.speed, 0);
    assert_int_equal(as_spring(placed(draft.world, 0))->launch.trigger, SPRING_WHEN_FALLING);
    assert_int_equal(as_spring(placed(draft.world, 1))->launch.multiplier, MULTIPLIER_ONE);
    assert_int_equal(as_spring(placed(draft.world, 2))->launch.multiplier, 99 * MULTIPLIER_ONE);
    draft_free(&draft);
}

TEST(a_solid_is_two_corners_or_a_standing_box)
{
    Draft draft = draft_new();
    draft_write(&draft, "maps/field.json",
                "{solids: [{position: [0, -2, 0], size: [4, 2, 6], look: 'sand', inside: -1}]}");
    const Collider *solid = collider_of(draft_load(&draft)->start_map, 0);
    assert_units(solid->box.min, -2, -2, -3);
    assert_units(solid->box.max, 2, 0, 3);
    assert_string_equal(solid->look, "sand");
    assert_int_equal(solid->inside, INSIDE_OUTDOORS);

    draft_write(&draft, "maps/field.json",
                "{solids: [{min: '0,1,0', max: '1,0,1'}, {min: '0,0,0', size: '1,1,1'},"
                " {position: '0,0,0', size: '1,0,1'}, {position: '1e5,0,0', size: '2,2,2'}]}");
    draft_expect(&draft, "solids[0]: error: \"min\" must be less than \"max\", but in y",
                 "solids[1]: error: a solid has either", "solids[2].size: error: each part",
                 "solids[3]: error: it reaches more than 100000");
    draft_free(&draft);
}

TEST(places_without_room_or_ground_get_warnings)
{
    Draft draft = draft_new();
    draft_write(&draft, "world.json", "{start: {map: 'field', position: [0, -0.5, 0]}}");
    draft_place(&draft, "{type: 'spring', position: '5,0,0', jump_to: '40,0,0'},"
                        "{type: 'spring', position: '5,0,0', jump_to: '0,-60,0'},"
                        "{type: 'item', item: 6, position: '0,-1,0'},"
                        "{type: 'item', item: 6, position: '40,0,0'},"
                        "{type: 'item', item: 6, position: '40,0,0', fixed: true}");
    draft_expect(&draft, "entities[0].jump_to: warning: there is no ground below",
                 "entities[1].jump_to: warning: this is below the y_limit",
                 "entities[2].position: warning: this item is inside a solid",
                 "entities[3].position: warning: there is no ground below",
                 "start.position: warning: a player here would be inside a solid");
    draft_free(&draft);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(first_steps_loads_without_a_fault),
        cmocka_unit_test(sizes_and_slots_have_defaults_that_a_world_can_change),
        cmocka_unit_test(what_is_not_a_world_is_refused),
        cmocka_unit_test(an_oversized_file_is_refused),
        cmocka_unit_test(files_are_found_in_any_case_and_backups_are_skipped),
        cmocka_unit_test(item_folders_stay_within_the_world_and_are_read_once),
        cmocka_unit_test(built_in_items_can_be_renamed_and_any_item_can_be_money),
        cmocka_unit_test(clashes_in_the_catalogue_are_all_listed),
        cmocka_unit_test(an_item_is_named_by_id_or_number),
        cmocka_unit_test(dangling_references_are_errors),
        cmocka_unit_test(an_unreadable_file_causes_no_further_faults),
        cmocka_unit_test(slots_must_fit_and_a_berry_slot_is_used_once),
        cmocka_unit_test(a_spring_has_a_default_height_and_a_clamped_multiplier),
        cmocka_unit_test(a_solid_is_two_corners_or_a_standing_box),
        cmocka_unit_test(places_without_room_or_ground_get_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
