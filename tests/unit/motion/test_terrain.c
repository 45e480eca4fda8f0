#include "base/random.h"
#include "protocol/motion/slide.h"
#include "tests/test.h"
#include "tests/unit/motion/stage.h"

static const Hull CUBE = {{UNIT, UNIT, UNIT}, UNIT / 2, INSIDE_OUTDOORS};

static Vec3 random_vec(Random *random, int32_t least, uint32_t range)
{
    Vec3 v;
    v.x = least + (int32_t)random_below(random, range);
    v.y = least + (int32_t)random_below(random, range);
    v.z = least + (int32_t)random_below(random, range);
    return v;
}

static Box random_box(Random *random, uint32_t spread, uint32_t size)
{
    Vec3 min = random_vec(random, 0, spread);
    return (Box){min, vec_add(min, random_vec(random, 0, size))};
}

TEST(a_query_finds_exactly_what_a_full_scan_does)
{
    enum { MOST = 200 };
    Random random = {1};
    Collider colliders[MOST];
    for (size_t count = 0; count < MOST; count++) {
        Arena arena = {0};
        Terrain terrain = terrain_build(colliders, count, &arena);
        Space space = {.terrain = &terrain};
        Box box = random_box(&random, 20, 20);

        int visits[MOST] = {0};
        SpaceQuery query = space_query(&space, box, INSIDE_EVERYWHERE);
        for (const Collider *found; (found = space_next(&query));)
            visits[found - colliders]++;
        for (size_t i = 0; i < count; i++)
            assert_int_equal(visits[i], box_overlaps(colliders[i].box, box));

        arena_free(&arena);
        colliders[count] = (Collider){.box = random_box(&random, 20, 10)};
    }
}

/* Boxes in a row are visited along it, however they were listed and however wide the row is. */
TEST(a_query_keeps_its_order_across_branches_at_any_scale)
{
    enum { COUNT = 129, STRIDE = 50 };
    Collider colliders[COUNT];
    for (int32_t gap = 1; gap < MAX_COORDINATE / COUNT; gap *= 3) {
        for (int32_t i = 0; i < COUNT; i++) {
            int32_t x = (i - COUNT / 2) * gap;
            colliders[i * STRIDE % COUNT] = (Collider){.box = {{x, 0, 0}, {x + gap, 1, 1}}};
        }
        Arena arena = {0};
        Terrain terrain = terrain_build(colliders, COUNT, &arena);
        Space space = {.terrain = &terrain};
        for (int32_t first = 0; first <= COUNT; first++) {
            Box rest = {{(first - COUNT / 2) * gap, 0, INT32_MIN}, {INT32_MAX, 1, INT32_MAX}};
            SpaceQuery query = space_query(&space, rest, INSIDE_EVERYWHERE);
            for (int32_t i = first; i < COUNT; i++)
                assert_ptr_equal(space_next(&query), &colliders[i * STRIDE % COUNT]);
            assert_null(space_next(&query));
        }
        arena_free(&arena);
    }
}

/* The lowest are in the middle of the list, where pivots are taken. */
TEST(a_query_keeps_its_order_when_every_pivot_is_unlucky)
{
    enum { COUNT = 2000 };
    static Collider colliders[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        int32_t x = i < COUNT / 2 ? COUNT - 1 - 2 * i : 2 * i - COUNT;
        colliders[i] = (Collider){.box = {{x, 0, 0}, {x + 1, 1, 1}}};
    }
    Arena arena = {0};
    Terrain terrain = terrain_build(colliders, COUNT, &arena);
    Space space = {.terrain = &terrain};
    SpaceQuery query = space_query(&space, (Box){{0, 0, 0}, {COUNT, 1, 1}}, INSIDE_EVERYWHERE);
    for (int32_t x = 0; x < COUNT; x++)
        assert_int_equal(space_next(&query)->box.min.x, x);
    arena_free(&arena);
}

TEST(identical_boxes_are_visited_in_their_given_order)
{
    Stage stage;
    stage_open(&stage);
    for (int i = 0; i < 20; i++)
        stage_solid(&stage, at(0, 1, 0), at(1, 2, 1));
    stage_place(&stage, at(0, 0, 0));
    SpaceQuery query = space_query(&stage.space, body_box(&stage.body), INSIDE_OUTDOORS);
    for (int i = 1; i <= 20; i++)
        assert_ptr_equal(space_next(&query), &stage.colliders[i]);
    assert_null(space_next(&query));
    stage_close(&stage);
}

TEST(only_present_solids_block)
{
    Stage stage;
    stage_open(&stage);
    stage_solid(&stage, at(1, 0, -1), at(2, 5, 1))->kind = COLLIDER_SENSOR;
    stage_solid(&stage, at(3, 0, -1), at(4, 5, 1))->inside = 0;
    stage_solid(&stage, at(5, 0, -1), at(6, 5, 1))->entity = 1;
    stage_place(&stage, at(0, 0, 0));

    Hull indoors = CUBE;
    indoors.inside = 0;
    assert_vec_equal(slide(&stage.space, indoors, at(0, 0, 0), at(9, 0, 0)).position,
                     at(2.5, 0, 0));
    assert_vec_equal(slide(&stage.space, CUBE, at(0, 0, 0), at(9, 0, 0)).position, at(9, 0, 0));
    stage.exists[1] = true;
    assert_vec_equal(slide(&stage.space, CUBE, at(0, 0, 0), at(9, 0, 0)).position, at(4.5, 0, 0));
    stage_close(&stage);
}

TEST(the_nearest_of_many_paper_walls_stops_a_fast_move)
{
    Stage stage;
    stage_open(&stage);
    for (int x = 1; x <= 50; x++)
        stage_solid(&stage, at(x, 0, -1), at(x, 5, 1));
    stage_place(&stage, at(0, 0, 0));
    Slide moved = slide(&stage.space, CUBE, at(90, 0, 0), at(-500, 0, 0));
    assert_vec_equal(moved.position, at(50.5, 0, 0));
    assert_true(moved.hit_x && !moved.hit_z && !moved.hit_floor);
    stage_close(&stage);
}

TEST(a_hull_leaves_the_solid_it_starts_in_but_not_the_world)
{
    Stage stage;
    stage_open(&stage);
    stage_solid(&stage, at(-5, 0, -5), at(5, 5, 5));
    stage_place(&stage, at(0, 0, 0));
    Slide moved = slide(&stage.space, CUBE, at(1, 0, -1), (Vec3){INT32_MAX, 0, INT32_MIN});
    assert_vec_equal(moved.position, ((Vec3){MAX_COORDINATE, 0, -MAX_COORDINATE}));
    stage_close(&stage);
}

TEST(no_move_ends_within_a_solid)
{
    Random random = {2};
    Stage stage;
    stage_open(&stage);
    for (int i = 0; i < 60; i++) {
        Box box = random_box(&random, 10 * UNIT, 2 * UNIT);
        stage_solid(&stage, box.min, box.max);
    }
    stage_place(&stage, at(0, 0, 0));

    for (int i = 0; i < 20000; i++) {
        Vec3 feet = random_vec(&random, 0, 10 * UNIT);
        SpaceQuery before = space_query(&stage.space, box_standing(feet, CUBE.size), CUBE.inside);
        if (space_next(&before))
            continue;
        feet = slide(&stage.space, CUBE, feet, random_vec(&random, -4 * UNIT, 8 * UNIT)).position;
        SpaceQuery after = space_query(&stage.space, box_standing(feet, CUBE.size), CUBE.inside);
        assert_null(space_next(&after));
    }
    stage_close(&stage);
}

TEST(a_moving_solid_blocks_where_it_is_now)
{
    Stage stage;
    stage_open(&stage);
    Collider *crate = stage_solid(&stage, at(2, 0, -1), at(4, 2, 1));
    crate->kind = COLLIDER_MOVING;
    crate->entity = 1;
    stage.exists[1] = true;
    stage_place(&stage, at(0, 0, 0));
    assert_vec_equal(slide(&stage.space, CUBE, at(0, 0, 0), at(9, 0, 0)).position, at(1.5, 0, 0));

    Collider now = stage.terrain.moving[0];
    stage.space.moving = &now;
    collider_stand_at(moving_solid_of(&stage.terrain, &now, 1), at(7, 0, 0));
    assert_vec_equal(slide(&stage.space, CUBE, at(0, 0, 0), at(9, 0, 0)).position, at(5.5, 0, 0));
    stage.exists[1] = false;
    assert_vec_equal(slide(&stage.space, CUBE, at(0, 0, 0), at(9, 0, 0)).position, at(9, 0, 0));
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_finds_exactly_what_a_full_scan_does),
        cmocka_unit_test(a_query_keeps_its_order_across_branches_at_any_scale),
        cmocka_unit_test(a_query_keeps_its_order_when_every_pivot_is_unlucky),
        cmocka_unit_test(identical_boxes_are_visited_in_their_given_order),
        cmocka_unit_test(only_present_solids_block),
        cmocka_unit_test(the_nearest_of_many_paper_walls_stops_a_fast_move),
        cmocka_unit_test(a_hull_leaves_the_solid_it_starts_in_but_not_the_world),
        cmocka_unit_test(no_move_ends_within_a_solid),
        cmocka_unit_test(a_moving_solid_blocks_where_it_is_now),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
