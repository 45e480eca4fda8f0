/* What an author hears after an ordinary slip: a misplaced file, a syntax error, an odd encoding.
 */
#include "tests/unit/content/draft.h"

#define ROWS "name,pos_x,pos_z\ncrab,1,2\n"
#define POINTS "pnt0_x,pnt0_z\n1,1\n2,2\n"
#define PATCH "Action: 'EditData', Target: 'mushymato.TrinketTinker/Tinker'"

TEST(a_file_that_is_not_read_is_told_where_it_belongs)
{
    static const char *const CASES[][3] = {
        {"maps/field/enemies.csv", ROWS, "actors go in maps/field/characterinfo.csv"},
        {"maps/field/charactrinfo.csv", ROWS, "such as maps/field/characterinfo.csv"},
        {"maps/field/characterinfo.xlsx", "PK", "such as maps/field/characterinfo.csv"},
        {"maps/field/tables/railinfo", "name\np\n", "such as maps/field/railinfo.csv"},
        {"maps/feild/characterinfo.csv", ROWS, "named after no map; did you mean \"field\"?"},
        {"maps/characterinfo.csv", ROWS, "such as maps/ID/characterinfo.csv"},
        {"maps/field/paths/p.csv", POINTS, "such as maps/field/path/p.csv"},
        {"maps/field/paths/p", POINTS, "such as maps/field/path/p.csv"},
        {"items/items.csv", "id,name\ngem,Gem\n", "JSON files such as items/items.json"},
        {"items/gems.yaml", "- id: gem", "JSON files such as items/gems.json"},
        {"items.json", "[{id: 'gem'}]", "JSON files such as items/items.json"},
        {"item/gem.json", "{broken", "JSON files such as items/gem.json"},
        {"maps/dungeon/b.json", "{" FLOOR "}", "such as maps/b.json"},
        {"levels/b.json", "{" FLOOR "}", "such as maps/b.json"},
        {"maps/b", "{" FLOOR "}", "such as maps/b.json"},
        {"maps/b.json.txt", "{}", "take \".txt\" off its name"},
        {"pets/moth.json", "{motion: {}}", "such as companions/moth.json"},
        {"recipes.json", "[{product: 'a', ingredients: 'b'}]", "\"crafting_recipe_db\" names"},
        {"world.jsonc", "{" START "}", "a world has one such file"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Draft draft = draft_new();
        draft_write(&draft, CASES[i][0], CASES[i][1]);
        draft_expect(&draft, CASES[i][2]);
        assert_non_null(draft.world);
        draft_free(&draft);
    }
}

TEST(other_files_are_passed_over)
{
    static const char *const FILES[][2] = {
        {"README.md", "# Field"},
        {"maps/notes.txt", "name the cave"},
        {"package.json", "{name: 'tools'}"},
        {"credits.csv", "name,role\nAna,art\n"},
        {"maps/field.json.bak", "{" FLOOR "}"},
        {"maps/field/railinfo.csv", "name\n"},
        {"maps/field/railinfo.xlsx", "PK"},
        {"maps/field/jmp/furnitureinfo", ROWS},
        {"#drafts/cave.json", "{" FLOOR "}"},
    };
    Draft draft = draft_new();
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        draft_write(&draft, FILES[i][0], FILES[i][1]);
    draft_load(&draft);
    draft_write(&draft, "old/world.json", "{" START "}");
    draft_write(&draft, "old/maps/field.json", "{" FLOOR "}");
    draft_expect(&draft, "old: warning: this folder is another world");
    draft_free(&draft);
}

TEST(a_misplaced_file_is_named_beside_the_error_that_it_causes)
{
    Draft draft = draft_new();
    draft_write(&draft, "world.json", "{" START ", item_folders: 'things'}");
    draft_write(&draft, "things/a.json", "[]");
    draft_write(&draft, "items/gem.json", "{id: 'gem'}");
    draft_place(&draft, "{type: 'item', item: 'gem', position: [3, 0, 0]}");
    draft_expect(&draft, "there is no item \"gem\"", "such as things/gem.json");
    draft_free(&draft);
}

/* Each file is named from another. */
static const char *const WOVEN[][2] = {
    {"world.json", "{" START ", actors: {crab: {}}, events: {1: '|actor,pim,path,p||call,hi|"
                   "|kill,pim||companion,me.P_cat||companion,moth||appearpoint,2||warp,7|'}}"},
    {"maps/field.json",
     "{" FLOOR ", entities: [{type: 'exit', position: [5, 0, 0], map: 7, arrive: [0, 0, 0]},"
     " {type: 'item', item: 'gem', position: [3, 0, 0]},"
     " {type: 'object', item: 'desk', id: 'd', position: [8, 0, 0]}]}"},
    {"maps/cave.json", "{" FLOOR ", number: 7, lines: {hi: 'Hi'}}"},
    {"maps/cave/characterinfo.csv", "name,CodeName,appear_point,create_name,path_name,item_table\n"
                                    "crab,pim,0,go,p,1\nluige,,2,,,\n"},
    {"maps/cave/observerinfo.csv", "do_type,string_arg0\n10,go\n"},
    {"maps/cave/eventinfo.csv", "EventNo,CharacterName\n1,crab\n"},
    {"maps/cave/itemappeartable.csv", "item0\ngem\ngem\n"},
    {"maps/cave/railinfo.csv", "name,num_pnt\np,2\n"},
    {"maps/cave/path/p.csv", POINTS},
    {"items/gem.json", "{id: 'gem'}"},
    {"items/desk.json", "{id: 'desk', class: 'crafting_desk', crafting_recipe_db: 'items/r.json'}"},
    {"items/r.json", "[{product: 'gem', ingredients: 'gem'}]"},
    {"companions/moth.json", "{id: 'moth'}"},
    {"companions/p/manifest.json", "{UniqueID: 'me.P'}"},
    {"companions/p/content.json", "{Changes: [{Action: 'Include', FromFile: 'cat.json, cat.json'},"
                                  " {" PATCH ", Fields: {moth: {name: 'Moth'}}}]}"},
    {"companions/p/cat.json", "{Changes: [{" PATCH ", Entries: {'{{ModId}}_cat': {}}}]}"},
};

TEST(a_syntax_error_in_any_file_is_the_only_fault)
{
    Draft draft = draft_new();
    for (size_t i = 0; i < COUNT_OF(WOVEN); i++)
        draft_write(&draft, WOVEN[i][0], WOVEN[i][1]);
    draft_load(&draft);
    for (size_t i = 0; i < COUNT_OF(WOVEN); i++) {
        Arena arena = {0};
        draft_write(&draft, WOVEN[i][0], arena_format(&arena, "%s\"", WOVEN[i][1]));
        draft_expect(&draft, arena_format(&arena, "%s: line ", WOVEN[i][0]));
        draft_write(&draft, WOVEN[i][0], WOVEN[i][1]);
        arena_free(&arena);
    }
    draft_free(&draft);
}

TEST(a_comma_in_a_label_is_explained)
{
    Draft draft = draft_new();
    draft_write(&draft, "world.json",
                "{" START ", common_lines: {a: '|prompt,map,0,2,a,b,@Yes, please,@No|',"
                " b: '|prompt,map,0,2,a,b,@Yes,@No, thanks,none|',"
                " c: '|prompt,map,0,2,a,b,@Yes} please,@No,$1|'}}");
    draft_expect(&draft, "write } for a comma", "write } for a comma");
    draft_free(&draft);
}

TEST(a_table_that_is_not_utf8_names_the_encoding_assumed)
{
    Draft draft = draft_new();
    draft_write(&draft, "maps/field/characterinfo.csv", "name,CodeName\nluige,\x83J\x83j\n");
    draft_expect(&draft, "read as Windows-1252, which may garble its text; save the file as UTF-8");
    draft_free(&draft);
}

TEST(trinket_tinker_s_own_keys_are_not_called_unknown)
{
    Draft draft = draft_new();
    draft_write(&draft, "companions/a.json",
                "{a: {Motion: {}, AbilitiesShared: [], VariantsBase: {TextureSourceRect: {},"
                " Bounding: {}}}}");
    draft_expect(&draft, "ignored: a.VariantsBase.Bounding; a.VariantsBase.TextureSourceRect; "
                         "a.AbilitiesShared");
    draft_free(&draft);
}

TEST(a_bare_patch_edits_its_companion_or_makes_it_up)
{
    Draft draft = draft_new();
    draft_write(&draft, "companions/a.json",
                "{" PATCH ", TargetField: ['{{ModId}}_Sample', 'Motion'], Entries: {AnimClips: {"
                "'Idle.1': {FrameStart: 16, RandomClips: [{ // as above\n},],}, //...\n}}}");
    draft_expect(&draft, "\"{{ModId}}_Sample\" is edited but not defined");
    assert_int_equal(draft.world->companions.items[0].clips.items[0].clip->frame_start, 16);

    draft_write(&draft, "companions/z.json",
                "{Changes: [{" PATCH ", Entries: {'{{ModId}}_Sample': {name: 'Owl'}}}]}");
    draft_write(&draft, "companions/b.json", "[{" PATCH ", Entries: {cat: {}}}]");
    const CompanionDef *owl = world_companion(draft_load(&draft), "{{ModId}}_Sample");
    assert_string_equal(owl->name, "Owl");
    assert_int_equal(owl->clips.items[0].clip->frame_start, 16);
    assert_non_null(world_companion(draft.world, "cat"));
    draft_free(&draft);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_not_read_is_told_where_it_belongs),
        cmocka_unit_test(other_files_are_passed_over),
        cmocka_unit_test(a_misplaced_file_is_named_beside_the_error_that_it_causes),
        cmocka_unit_test(a_syntax_error_in_any_file_is_the_only_fault),
        cmocka_unit_test(a_comma_in_a_label_is_explained),
        cmocka_unit_test(a_table_that_is_not_utf8_names_the_encoding_assumed),
        cmocka_unit_test(trinket_tinker_s_own_keys_are_not_called_unknown),
        cmocka_unit_test(a_bare_patch_edits_its_companion_or_makes_it_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
