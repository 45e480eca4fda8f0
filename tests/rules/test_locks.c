/* What `check` says about locks that cannot be opened. */
#include "tests/rules/game.h"

#define ITEMS                                                                                  \
    "[{id: 'key', type: 'key', number: 27}, {id: 'pin'}, {id: 'leaf'},"                        \
    " {id: 'box', class: 'chest'}, {id: 'safe', class: 'chest', is_locked: true, key: 'key'}," \
    " {id: 'purse', class: 'bag', is_locked: true, key: 'pin'},"                               \
    " {id: 'bush', class: 'tree', resource_item: 'pin'},"                                      \
    " {id: 'stump', class: 'tree', resource_item: 'leaf', on_destroy_items: ['key']},"         \
    " {id: 'anvil', class: 'Anvil', crafting_recipe_db: [{product: 'pin', ingredients: "       \
    "['leaf']}]}]"

#define OBJECT(id, item, keys) \
    "{type: 'object', id: '" id "', item: '" item "', position: [4, 0, 0], " keys "},"
#define SAFE OBJECT("safe", "safe", "")
#define LYING(item) "{type: 'item', item: '" item "', position: [9, 0, 0]},"
#define NPC(script) "{type: 'npc', position: [9, 0, 0], says: '" script "'},"
#define NO_KEY(place, key) \
    place ": warning: this is locked, and no player can get its key \"" key "\"\n"

static void assert_faults(const char *entities, const char *expected)
{
    TextBuffer map = {0};
    TextBuffer out = {0};
    text_append_format(&map, "{solids: [" FLOOR "], entities: [%s]}", entities);
    assert_string_equal(
        faults_of(&out, {"items/basics.json", ITEMS}, {"maps/field.json", text_of(&map)}),
        expected);
    ARRAY_FREE(map);
    ARRAY_FREE(out);
}

TEST(a_lock_needs_a_key_that_something_hands_out)
{
    assert_faults(OBJECT("box", "box", "locked: true"),
                  "entities[0]: warning: this is locked and has no \"key\", so it never opens\n");
    assert_faults(SAFE, NO_KEY("entities[0]", "key"));
    assert_faults(SAFE NPC("|removeitem,1,key|"), NO_KEY("entities[0]", "key"));
    assert_faults(LYING("purse"), NO_KEY("[5]", "pin"));
    assert_faults(OBJECT("safe", "safe", "locked: false"), "");
}

TEST(any_source_of_the_key_will_do)
{
    assert_faults(SAFE LYING("key"), "");
    assert_faults(SAFE NPC("|giveitem,1,key|"), "");
    assert_faults(SAFE NPC("|createitem,1,27|"), "");
    assert_faults(SAFE NPC("|additem,1,var,5|"), "");
    assert_faults(SAFE OBJECT("stump", "stump", ""), "");
    assert_faults(LYING("purse") OBJECT("bush", "bush", ""), "");
    assert_faults(LYING("purse") OBJECT("anvil", "anvil", ""), "");
}

#define BOX_WITH_THE_KEY OBJECT("box", "box", "locked: true, key: 'pin', contents: ['key']")

TEST(a_key_in_a_chest_counts_if_that_chest_opens)
{
    assert_faults(SAFE BOX_WITH_THE_KEY LYING("pin"), "");
    assert_faults(OBJECT("safe", "safe", "contents: ['pin']") BOX_WITH_THE_KEY,
                  NO_KEY("entities[0]", "key") NO_KEY("entities[1]", "pin"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lock_needs_a_key_that_something_hands_out),
        cmocka_unit_test(any_source_of_the_key_will_do),
        cmocka_unit_test(a_key_in_a_chest_counts_if_that_chest_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
