/* What `check` says about locks that cannot be opened. */
#include <string.h>

#include "server/prove/reason/reason.h"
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
#define NO_KEY(key) "is never unlocked, because nobody can get \"" key "\""

/* There must be one warning, with both parts in it, or with a NULL `place` none. */
static void assert_warning(const char *entities, const char *place, const char *cause)
{
    TextBuffer map = {0}, out = {0};
    text_append_format(&map, "{solids: [" FLOOR "], entities: [%s]}", entities);
    const WorldFile files[] = {
        {"items/basics.json", ITEMS}, {"maps/field.json", text_of(&map)}, {0}};
    assert_string_equal(faults_of_files(&out, files), "");
    Game *game = game_of(files[0], files[1]);
    Diagnostics diagnostics = {0};
    Reasoning *reasoning = reason_about(game->world);
    reasoning_report(reasoning, &diagnostics);
    diagnostics_append(&out, &diagnostics);
    const char *said = text_of(&out);
    if (diagnostics.warnings != (place != NULL) ||
        (place && !(strstr(said, place) && strstr(said, cause) && strstr(said, "[never-opens]"))))
        fail_msg("of %s it says:\n%s", entities, said);
    reasoning_free(reasoning);
    diagnostics_free(&diagnostics);
    game_free(game);
    ARRAY_FREE(map);
    ARRAY_FREE(out);
}

#define assert_opens(entities) assert_warning(entities, NULL, NULL)

TEST(a_lock_needs_a_key_that_something_hands_out)
{
    assert_warning(OBJECT("box", "box", "locked: true"), "entities[0]",
                   "this is locked and has no \"key\", so it never opens");
    assert_warning(SAFE, "entities[0]", NO_KEY("key"));
    assert_warning(SAFE NPC("|removeitem,1,key|"), "entities[0]", NO_KEY("key"));
    assert_warning(LYING("purse"), "[5]", NO_KEY("pin"));
    assert_opens(OBJECT("safe", "safe", "locked: false"));
}

TEST(any_source_of_the_key_will_do)
{
    assert_opens(SAFE LYING("key"));
    assert_opens(SAFE NPC("|giveitem,1,key|"));
    assert_opens(SAFE NPC("|createitem,1,27|"));
    assert_opens(SAFE NPC("|additem,1,var,5|"));
    assert_opens(SAFE OBJECT("stump", "stump", ""));
    assert_opens(LYING("purse") OBJECT("bush", "bush", ""));
    assert_opens(LYING("purse") LYING("leaf") OBJECT("anvil", "anvil", ""));
    assert_warning(LYING("purse") OBJECT("anvil", "anvil", ""), "[5]", NO_KEY("pin"));
}

#define BOX_WITH_THE_KEY OBJECT("box", "box", "locked: true, key: 'pin', contents: ['key']")

TEST(a_key_in_a_chest_counts_if_that_chest_opens)
{
    assert_opens(SAFE BOX_WITH_THE_KEY LYING("pin"));
    assert_warning(OBJECT("safe", "safe", "contents: ['pin']") BOX_WITH_THE_KEY, "entities[0]",
                   NO_KEY("key"));
    assert_warning(OBJECT("safe", "safe", "contents: ['key']"), "entities[0]", NO_KEY("key"));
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
