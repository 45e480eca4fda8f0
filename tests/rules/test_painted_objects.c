/* The objects of Tiled maps, and the JSON files beside them. */
#include <string.h>

#include "server/content/entities/door.h"
#include "server/content/entities/spring.h"
#include "tests/rules/painted.h"

#define FIELD_WITH(objects)                                               \
    {                                                                     \
        "maps/field.tmx", TMX("", OBJECTS("Things", START_POINT objects)) \
    }
#define COIN PROPERTY("item", "string", "MoneyMedium")
#define EXIT(map, arrive)                 \
    POINT(1, "type='exit' x='40' y='24'", \
          PROPERTY("map", "string", map) PROPERTY("arrive", "string", arrive))

static const EntityDef *placed(const Game *game, int index)
{
    return &game->world->start_map->entities.items[index];
}

#define assert_says(wanted, ...)                                               \
    do {                                                                       \
        TextBuffer out = {0};                                                  \
        assert_holds(faults_of(&out, PAINTED_WORLD(""), __VA_ARGS__), wanted); \
        ARRAY_FREE(out);                                                       \
    } while (0)

/* There is one fault, whose line has each part of `wanted` between stars. */
static void assert_holds(const char *faults, const char *wanted)
{
    Arena arena = {0};
    char *rest = arena_text(&arena, wanted);
    for (const char *part; (part = strsep(&rest, "*"));)
        if (!strstr(faults, part))
            fail_msg("no \"%s\" in: %s", part, faults);
    assert_string_equal(strchr(faults, '\n'), "\n");
    arena_free(&arena);
}

TEST(an_object_is_an_entity_of_its_class)
{
    Game *game =
        game_of(PAINTED_WORLD("tiled: {classes: {Coins: 'item'}}"),
                {"maps/field.tmx",
                 TMX("", OBJECTS("Things", START_POINT POINT(1, "class='Item' x='40' y='24'", COIN))
                             OBJECTS("coins", POINT(2, "x='56' y='24'",
                                                    COIN PROPERTY("look", "string", ""))))});
    walk_to(join(game, "Ana"), 9, -3);
    run(game, 120);
    assert_int_equal(saved_money(game), 10);
    game_free(game);
}

TEST(a_shape_gives_the_size_and_a_ledge_the_height)
{
    Game *game = game_of(
        PAINTED_WORLD("tiled: {tile_size: 4}"),
        FIELD_WITH(
            "<object id='1' type='gate' name='bars' x='32' y='0' width='16' height='8'>" PROPERTIES(
                PROPERTY("height", "int",
                         "3")) "</object>"
                               "<object id='2' x='32' y='0' width='32' height='16'>" PROPERTIES(
                                   PROPERTY("height", "int",
                                            "1")) "</object>" POINT(3, "type='gate' x='56' y='8'",
                                                                    PROPERTY("y", "float", "5"))));
    assert_string_equal(placed(game, 0)->name, "bars");
    assert_near(placed(game, 0)->position, 10, 1, -1);
    assert_near(placed(game, 0)->size, 4, 3, 2);
    assert_near(placed(game, 1)->position, 14, 5, -2);
    assert_near(placed(game, 1)->size, 1, 2, 1);
    game_free(game);
}

TEST(a_reference_gives_a_point_or_an_entity_even_without_a_name)
{
    Game *game = game_of(
        PAINTED_WORLD(""),
        FIELD_WITH(
            POINT(1, "type='spring' x='40' y='24'", PROPERTY("jump_to", "object", "2")) POINT(
                2, "name='twin' x='80' y='8'", "") POINT(3, "name='twin' x='80' y='40'", "")
                POINT(4, "type='coil' x='40' y='56'",
                      PROPERTY("item", "object", "5")) POINT(5, "type='item' x='40' y='56'", COIN)
                    POINT(6, "type='platform' x='16' y='16'",
                          PROPERTY("path", "object", "7")) "<object id='7' x='16' y='16'><polyline "
                                                           "points='0,0 32,0 32,16'/></object>"));
    assert_near(as_spring(placed(game, 0))->launch.target, 10, 0, -1);
    Legs route = game->world->start_map->terrain.moving->route;
    assert_int_equal(route.count, 8);
    assert_near(route.items[2].to, 6, 0, -4);
    game_free(game);
}

TEST(exits_lead_to_names_on_painted_and_written_maps)
{
    Game *game = game_of(
        PAINTED_WORLD(""),
        FIELD_WITH(EXIT("Cave", "mat") POINT(2, "name='Way in' x='80' y='8'", "")),
        {"maps/cave.json",
         "{solids: [" FLOOR "], entities: [{type: 'zone', name: 'mat', position: [7, 0, 7]},"
         "{type: 'exit', position: [12, 0, 7], map: 'field', arrive: 'way_in'}]}"});
    Guest *ana = join(game, "Ana");
    walk_to(ana, 5, -3);
    run_until(game, position_of(ana).z > 0 && is_free(ana));
    assert_near(position_of(ana), 7, 0, 7);
    walk_to(ana, 12, 7);
    run_until(game, position_of(ana).z < 0 && is_free(ana));
    assert_near(position_of(ana), 10, 0, -1);
    game_free(game);
}

TEST(a_json_file_adds_lines_and_entities)
{
    Game *game = game_of(
        PAINTED_WORLD(""),
        {"maps/field.tmx",
         TMX("", PROPERTIES(PROPERTY("name", "string", "Meadow"))
                     OBJECTS("Things", START_POINT POINT(1, "type='npc' x='16' y='24'",
                                                         PROPERTY("line", "string", "hello"))
                                           POINT(2, "name='stump' x='80' y='8'", "")))},
        {"maps/Field.json",
         "{area: 3, lines: {hello: 'Good day.'}, entities: [{type: 'gate', position: 'stump'}]}"});
    assert_string_equal(game->world->start_map->name, "Meadow");
    assert_int_equal(game->world->start_map->area, 3);
    assert_near(placed(game, 1)->position, 10, 0, -1);
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_INTERACT);
    run_until(game, *box_text(ana));
    assert_string_equal(box_text(ana), "Good day.");
    game_free(game);
}

TEST(a_classs_empty_defaults_are_no_keys)
{
    Game *game = game_of(PAINTED_WORLD(""), FIELD_WITH(POINT(1, "type='item' x='40' y='24'", COIN)),
                         {"game.tiled-project",
                          "{\"propertyTypes\": [{\"type\": \"class\", \"name\": \"item\", "
                          "\"useAs\": [\"object\"], \"members\": ["
                          "{\"name\": \"count\", \"type\": \"int\", \"value\": 0}, {\"name\": "
                          "\"height\", \"type\": \"float\", \"value\": 0},"
                          "{\"name\": \"facing\", \"type\": \"float\", \"value\": 90}, {\"name\": "
                          "\"look\", \"type\": \"string\", \"value\": \"\"}]}]}"});
    assert_null(placed(game, 0)->look);
    assert_int_equal(placed(game, 0)->facing, 8);
    game_free(game);
}

TEST(faults_name_the_layer_and_the_object)
{
    assert_says(
        "layer \"Things\", object 7 \"coin\"*property item: error*did you mean \"MoneyMedium\"",
        FIELD_WITH(POINT(7, "name='coin' type='item' x='40' y='24'",
                         PROPERTY("item", "string", "MoneyMedum"))));
    assert_says(
        "object 7*property hieght: warning*did you mean \"height\"",
        FIELD_WITH(POINT(7, "type='spring' x='40' y='24'", PROPERTY("hieght", "int", "20"))));
    assert_says(
        "object 7*warning: unknown class \"sprinng\"; did you mean \"spring\"",
        FIELD_WITH(POINT(7, "type='sprinng' x='40' y='24'", "") POINT(8, "type='sprinng'", "")));
    assert_says(
        "object 7*property jump_to: error: it refers to object 8",
        FIELD_WITH(POINT(7, "type='spring' x='40' y='24'", PROPERTY("jump_to", "object", "8"))));
    assert_says("object 7*property height: error: expected a number",
                FIELD_WITH(POINT(7, "x='40' y='24'", PROPERTY("height", "string", "tall"))));
    assert_says("object 1*property arrive: error*did you mean \"porch\"",
                FIELD_WITH(EXIT("field", "porsh") POINT(2, "name='porch' x='8' y='8'", "")));
    assert_says("error: 2 objects of the map \"field\" are named \"porch\"",
                FIELD_WITH(EXIT("field", "porch") POINT(2, "name='porch'", "")
                               POINT(3, "name='porch'", "")));
    assert_says("object 7*warning: this has no effect: the map's start is*object 99",
                FIELD_WITH(POINT(7, "type='start' x='40' y='24'", "")));
}

TEST(a_broken_map_is_one_fault)
{
    assert_says("error", FIELD_WITH(EXIT("cave", "porch")), {"maps/cave.tmx", "<map"},
                {"maps/cave.json", "{}"});
    assert_says("error: another file already defines the map \"field\"", FIELD_WITH(""),
                {"maps/field.TMX", TMX("", "")});
    assert_says("warning: this file is not read; a map is a Tiled file directly in maps/",
                FIELD_WITH(""), {"maps/old/cave.tmx", TMX("", "")});
}

#define TMJ                                                                               \
    "{\"type\": \"map\", \"tiledversion\": \"1.10.2\", \"orientation\": \"orthogonal\", " \
    "\"width\": 3, \"height\": 3,"                                                        \
    "\"tilewidth\": 8, \"tileheight\": 8, \"layers\": [], \"tilesets\": []}"

TEST(tileds_json_is_a_map_under_either_ending)
{
    Game *game = game_of(PAINTED_WORLD(""), {"maps/field.json", TMJ}, {"maps/cave.tmj", TMJ});
    assert_near(game->world->start_position, 3, 0, -3);
    assert_near(world_map(game->world, "cave")->start, 3, 0, -3);
    game_free(game);
    assert_says("a map needs no export", FIELD_WITH(""), {"maps/field.json", TMJ});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_is_an_entity_of_its_class),
        cmocka_unit_test(a_shape_gives_the_size_and_a_ledge_the_height),
        cmocka_unit_test(a_reference_gives_a_point_or_an_entity_even_without_a_name),
        cmocka_unit_test(exits_lead_to_names_on_painted_and_written_maps),
        cmocka_unit_test(a_json_file_adds_lines_and_entities),
        cmocka_unit_test(a_classs_empty_defaults_are_no_keys),
        cmocka_unit_test(faults_name_the_layer_and_the_object),
        cmocka_unit_test(a_broken_map_is_one_fault),
        cmocka_unit_test(tileds_json_is_a_map_under_either_ending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
