/* The walls, ledges and pits of Tiled maps. */
#include "protocol/motion/body.h"
#include "tests/rules/painted.h"

#define EMPTY_ROW "0,0,0,0,0,0"
#define THIRD_COLUMN(gid) \
    "0,0," gid ",0,0,0, 0,0," gid ",0,0,0, 0,0," gid ",0,0,0, 0,0," gid ",0,0,0"
#define ONE_TILE(gid) EMPTY_ROW ", 0,0," gid ",0,0,0," EMPTY_ROW "," EMPTY_ROW
#define HEIGHT(value) PROPERTIES(PROPERTY("height", "float", value))
#define TILE_WITH(id, shapes) "<tile id='" #id "'><objectgroup>" shapes "</objectgroup></tile>"

enum { FLOOR_AND_BORDER = 5 };

static Game *game_on(const char *tmx)
{
    return game_of(PAINTED_WORLD("tiled: {classes: {Rocks: 'collision', decor: null}}"),
                   {"maps/field.tmx", tmx});
}

static size_t solid_count(const Game *game)
{
    return game->world->start_map->terrain.count;
}

/* The highest solid at a pixel, in tenths of a unit. */
enum { WALL = 200000, NOTHING = -1 };
static int top_at(const Game *game, double x, double y)
{
    Space space = {.terrain = &game->world->start_map->terrain};
    Box line = box_standing(units(x / 8, -1, -y / 8), (Vec3){2, MAX_COORDINATE, 2});
    SpaceQuery query = space_query(&space, line, INSIDE_OUTDOORS);
    int top = NOTHING;
    for (const Collider *found; (found = space_next(&query));)
        if (found->box.max.y / (UNIT / 10) > top)
            top = found->box.max.y / (UNIT / 10);
    return top;
}

static void go_right(Guest *guest, int buttons, int frames)
{
    hold(guest, FULL_STICK, 0, buttons);
    run(guest->game, frames);
    hold(guest, 0, 0, 0);
}

TEST(a_player_walks_down_a_corridor_of_one_tile_to_the_edge_of_the_map)
{
    Game *game =
        game_on(TMX("", LAYER("Collision", "", "1,1,1,1,1,1," EMPTY_ROW ",1,2,1,2,1,2, 1,1,1,1,1,1")
                            OBJECTS("Things", START_POINT)));
    assert_int_equal(solid_count(game), FLOOR_AND_BORDER + 2);
    Guest *ana = join(game, "Ana");
    assert_near(position_of(ana), 1, 0, -3);
    go_right(ana, 0, 150);
    assert_near(position_of(ana), 11.5, 0, -3);
    game_free(game);
}

TEST(a_ledge_stops_a_walk_but_not_a_jump)
{
    Game *game = game_on(
        TMX("", LAYER("Ledge", HEIGHT("1"), THIRD_COLUMN("1")) OBJECTS("Things", START_POINT)));
    Guest *ana = join(game, "Ana");
    go_right(ana, 0, 60);
    assert_near(position_of(ana), 3.5, 0, -3);
    go_right(ana, BUTTON_JUMP, 20);
    run(game, 30);
    assert_int_equal(position_of(ana).y, UNIT);
    game_free(game);
}

#define SPRING                                                            \
    OBJECTS("Things", START_POINT POINT(1, "type='spring' x='24' y='24'", \
                                        PROPERTY("height", "float", "20")))

TEST(a_spring_reaches_a_high_ledge_but_clears_no_wall)
{
    Game *game = game_on(TMX("", LAYER("Cliff", HEIGHT("4"), THIRD_COLUMN("1")) SPRING));
    Guest *ana = join(game, "Ana");
    hold(ana, FULL_STICK, 0, 0);
    run_until(game, position_of(ana).x > 5 * UNIT);
    hold(ana, 0, 0, 0);
    run(game, 60);
    assert_int_equal(position_of(ana).y, 4 * UNIT);
    game_free(game);

    game = game_on(TMX("", LAYER("Rocks", "", THIRD_COLUMN("1")) SPRING));
    ana = join(game, "Ana");
    go_right(ana, 0, 200);
    assert_int_equal(position_of(ana).x, 7 * UNIT / 2);
    game_free(game);
}

TEST(a_pit_of_one_tile_puts_back_a_walker_and_can_be_jumped)
{
    Game *game =
        game_on(TMX("", LAYER("pit", "", THIRD_COLUMN("1")) OBJECTS("Things", START_POINT)));
    Guest *ana = join(game, "Ana");
    hold(ana, FULL_STICK, 0, 0);
    run_until(game, position_of(ana).y < -UNIT);
    hold(ana, 0, 0, 0);
    run(game, 60);
    assert_near(position_of(ana), 1, 0, -3);
    walk_to(ana, 3.5, -3);
    go_right(ana, BUTTON_JUMP, 50);
    assert_true(position_of(ana).x > 7 * UNIT && position_of(ana).y == 0);
    game_free(game);
}

TEST(the_most_particular_height_counts)
{
    Game *game = game_on(
        TMX("<tile id='1'>" HEIGHT("2") "</tile><tile id='2'>" HEIGHT("0") "</tile>" TILE_WITH(
                3, "<object id='1' width='8' height='16'>" HEIGHT(
                       "3") "</object>"
                            "<object id='2' x='8' width='4' height='16'/>"),
            LAYER("Hill", HEIGHT("1"), "1,2,3,4,0,0," EMPTY_ROW "," EMPTY_ROW "," EMPTY_ROW)));
    assert_int_equal(top_at(game, 8, 8), 10);
    assert_int_equal(top_at(game, 24, 8), 20);
    assert_int_equal(top_at(game, 40, 8), 0);
    assert_int_equal(top_at(game, 52, 8), 30);
    assert_int_equal(top_at(game, 58, 8), 10);
    assert_int_equal(top_at(game, 62, 8), 0);
    game_free(game);
}

#define CORNER TILE_WITH(0, "<object id='1' x='0' y='0' width='8' height='4'/>")

static void assert_blocks(const char *tmx, double x, double y)
{
    Game *game = game_on(tmx);
    assert_int_equal(top_at(game, x, y), WALL);
    assert_int_equal(solid_count(game), FLOOR_AND_BORDER + 1);
    Box box = game->world->start_map->terrain.colliders[0].box;
    assert_int_equal((box.max.x - box.min.x) * (box.max.z - box.min.z), UNIT * UNIT / 2);
    game_free(game);
}

TEST(a_tiles_shapes_flip_and_move_with_it)
{
    assert_blocks(TMX(CORNER, LAYER("Trees", "", ONE_TILE("1"))), 32 + 7, 16 + 1);
    assert_blocks(TMX(CORNER, LAYER("Trees", "", ONE_TILE("2147483649"))), 32 + 9, 16 + 1);
    assert_blocks(TMX(CORNER, LAYER("Trees", "", ONE_TILE("1073741825"))), 32 + 7, 16 + 15);
    assert_blocks(TMX(CORNER, LAYER("Trees", "", ONE_TILE("536870913"))), 32 + 1, 16 + 7);
    assert_blocks(TMX(CORNER, LAYER("Trees", "", ONE_TILE("2684354561"))), 32 + 15, 16 + 7);
    assert_blocks(
        TMX(CORNER, "<group offsetx='5' offsety='9'>" LAYER("Trees", "", ONE_TILE("1")) "</group>"),
        32 + 12, 16 + 10);
    assert_blocks(
        TMX(CORNER,
            OBJECTS("Trees", "<object id='1' gid='1' x='40' y='40' width='16' height='16'/>")),
        47, 25);
    assert_blocks(
        TMX(CORNER, OBJECTS("Trees", "<object id='1' gid='1' x='40' y='40' width='16' height='16'"
                                     " rotation='90'/>")),
        55, 47);
}

TEST(shapes_that_continue_one_another_become_one_box)
{
    Game *game = game_on(TMX(TILE_WITH(0, "<object id='1' x='4' width='4' height='16'/>"),
                             LAYER("Fence", "", THIRD_COLUMN("1"))));
    assert_int_equal(solid_count(game), FLOOR_AND_BORDER + 1);
    game_free(game);
}

TEST(round_and_slanting_shapes_block_only_where_they_are)
{
    Game *game = game_on(
        TMX("", OBJECTS("collisions",
                        "<object id='1' width='32' height='32'><ellipse/></object>"
                        "<object id='2' x='48'><polygon points='0,0 32,0 0,32'/></object>"
                        "<object id='3' type='decor' y='48' width='16' height='16'/>"
                        "<object id='4' type='pit' x='70' y='42' width='1e7' height='1e7'/>")));
    assert_int_equal(top_at(game, 16, 16), WALL);
    assert_int_equal(top_at(game, 1, 1), 0);
    assert_int_equal(top_at(game, 56, 8), WALL);
    assert_int_equal(top_at(game, 74, 26), 0);
    assert_int_equal(top_at(game, 8, 56), 0);
    assert_int_equal(top_at(game, 65, 50), NOTHING);
    assert_int_equal(top_at(game, 65, 46), 0);
    game_free(game);
}

TEST(a_thin_fence_at_a_shallow_slant_has_no_gap)
{
    Game *game = game_on(TMX(
        "", OBJECTS("collision", "<object id='1' y='20'><polyline points='0,0 96,9'/></object>")));
    for (int x = 1; x < 96; x++)
        assert_int_equal(top_at(game, x, 20 + x * 9 / 96.0), WALL);
    assert_int_equal(top_at(game, 90, 18), 0);
    game_free(game);
}

TEST(without_a_start_a_player_appears_on_open_floor)
{
    Game *game = game_on(
        TMX("", LAYER("collision", "", "1,1,1,1,1,0, 1,1,1,1,1,1, 1,1,1,1,1,1, 1,1,1,1,1,1")));
    assert_near(position_of(join(game, "Ana")), 11, 0, -1);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_walks_down_a_corridor_of_one_tile_to_the_edge_of_the_map),
        cmocka_unit_test(a_ledge_stops_a_walk_but_not_a_jump),
        cmocka_unit_test(a_spring_reaches_a_high_ledge_but_clears_no_wall),
        cmocka_unit_test(a_pit_of_one_tile_puts_back_a_walker_and_can_be_jumped),
        cmocka_unit_test(the_most_particular_height_counts),
        cmocka_unit_test(a_tiles_shapes_flip_and_move_with_it),
        cmocka_unit_test(shapes_that_continue_one_another_become_one_box),
        cmocka_unit_test(round_and_slanting_shapes_block_only_where_they_are),
        cmocka_unit_test(a_thin_fence_at_a_shallow_slant_has_no_gap),
        cmocka_unit_test(without_a_start_a_player_appears_on_open_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
