/* The parts of the demo world that the bots' route to the goal leaves out. */
#include <string.h>

#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "tests/rules/game.h"

static Guest *arrive_on(Game *game, const char *map, Vec3 spot)
{
    PlayerRecord ana = {"Ana", map, spot, INSIDE_OUTDOORS, spot, .entrance = spot};
    restart_with(game, (SaveRecord){RECORD_PLAYER, .player = ana});
    return join(game, "Ana");
}

static void read_on(Guest *guest)
{
    for (int frames = 0; !is_free(guest); frames++) {
        assert_in_range(frames, 0, 10 * FRAMES_PER_SECOND);
        confirm(guest);
        choose(guest, 0);
    }
}

static void leap_to(Guest *guest, double x, double z)
{
    press(guest, BUTTON_JUMP);
    walk_to(guest, x, z);
    run(guest->game, 30);
}

static void talk_at(Guest *guest, double x, double z)
{
    walk_to(guest, x, z);
    press(guest, BUTTON_INTERACT);
    assert_string_not_equal(box_text(guest), "");
}

TEST(the_lily_pads_lead_to_a_berry)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    Guest *ana = arrive_on(game, "pond", units(-8.5, 0.02, -7));
    leap_to(ana, -5, -7.3);
    leap_to(ana, -1.7, -8.3);
    leap_to(ana, 2, -7.4);
    leap_to(ana, 5.5, -8.5);
    read_on(ana);
    assert_true(saved_berry(game, 2));
    assert_int_equal(saved_money(game), 3);
    game_free(game);
}

static void pass_flame(Guest *guest, int index, double x)
{
    run_until(guest->game, !(seen_placed(guest, index)->marks & MARK_INERT));
    run_until(guest->game, seen_placed(guest, index)->marks & MARK_INERT);
    walk_to(guest, x, 11.5);
}

TEST(the_bough_leads_to_a_berry_and_a_medal)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    Guest *ana = arrive_on(game, "stair", units(9, 7, 11.5));
    const MapDef *stair = player_of(ana)->map->def;
    pass_flame(ana, map_entity_named(stair, "Slow flame"), 4.75);
    pass_flame(ana, map_entity_named(stair, "Quick flame"), -0.4);
    leap_to(ana, -4, 11.5);
    walk_to(ana, -7.5, 10.3);
    read_on(ana);
    walk_to(ana, -7.5, 12.8);
    read_on(ana);
    assert_true(saved_berry(game, 4));
    assert_string_equal(saved_items(game, NULL, "medal"), "high_hopper");
    game_free(game);
}

TEST(the_frog_trades_a_medal_for_one_bun)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    ItemStack buns = {.item = "acorn_bun", .count = 2};
    restart_with(game, (SaveRecord){RECORD_CONTAINER, .container = {"Ana", "bag", {&buns, 1}}});
    Guest *ana = arrive_on(game, "pond", units(-12, 0.02, 0));
    for (int visit = 0; visit < 2; visit++) {
        talk_at(ana, -11, 2.5);
        read_on(ana);
        run(game, 30);
    }
    assert_string_equal(saved_items(game, "Ana", "bag"), "acorn_bun");
    assert_string_equal(saved_items(game, NULL, "medal"), "lily_knight");
    assert_true(saved_flag(game, 21));
    game_free(game);
}

TEST(the_gate_stays_shut_without_the_key)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    Guest *ana = arrive_on(game, "hollow", units(0, 0.02, 10));
    walk_to(ana, 0, 13);
    assert_non_null(strstr(box_text(ana), "is locked"));
    read_on(ana);
    hold(ana, 0, FULL_STICK, 0);
    run(game, 120);
    assert_true(position_of(ana).z < 13 * UNIT);
    game_free(game);
}

/* Runs and jumps from a spot towards an edge of the map, whose inner face is `away` from there. */
typedef struct Escape {
    const char *map;
    double x, y, z;
    enum { SOUTH, NORTH, WEST, EAST } way;
    double away;
} Escape;

/* The first of each map start on what is there. A y of 6 is above every hedge and wall. */
static const Escape ESCAPES[] = {
    {"hollow", -5, 0, -9.5, SOUTH, 1.5},    {"hollow", 6, 0, -9.5, SOUTH, 1.5},
    {"hollow", -12, 0.8, -9, SOUTH, 2},     {"hollow", -17.5, 1.1, -8, SOUTH, 3},
    {"hollow", -17.5, 1.1, -8, WEST, 2.5},  {"hollow", 18, 0.84, 5.5, EAST, 2},
    {"hollow", 6, 3, 10.9, NORTH, 2.1},     {"hollow", -19, 6, 5, WEST, 1},
    {"hollow", 19, 6, -3, EAST, 1},         {"hollow", -3.5, 6, 12, NORTH, 1},
    {"pond", -14, 0, -10, SOUTH, 1},        {"pond", 15, 0, -10, SOUTH, 1},
    {"pond", 4.5, 0, -9.8, SOUTH, 1.2},     {"pond", -17, 0.96, -8, WEST, 3},
    {"pond", 18.5, 0.8, -8.5, EAST, 1.5},   {"pond", -19, 6, 5, WEST, 1},
    {"pond", 14, 6, 13, NORTH, 1},          {"weir", -12, 0, -6, SOUTH, 1},
    {"weir", -4, 0, -6, SOUTH, 1},          {"weir", 15, 0, -6, SOUTH, 1},
    {"weir", -17.5, 1.1, -5, WEST, 1.5},    {"weir", -4, 1.6, 6, NORTH, 2},
    {"weir", 20, 6, -2, EAST, 1},           {"weir", -18, 6, 7, NORTH, 1},
    {"workshop", -12, 0, -9, SOUTH, 1},     {"workshop", 3, 0, -9, SOUTH, 1},
    {"workshop", -15, 6, -2, WEST, 1},      {"workshop", 15, 6, 0, EAST, 1},
    {"workshop", -12, 6, 8, NORTH, 1},      {"house", 15, 0, -6, SOUTH, 1},
    {"house", -18.8, 1.4, -5.8, WEST, 1.2}, {"house", 19, 6, -5, EAST, 1},
    {"house", 19, 6, 5, EAST, 1},           {"house", 19, 6, 7, NORTH, 1},
    {"summit", -6, 0, -10, SOUTH, 1.3},     {"summit", 5, 0, -10, SOUTH, 1.3},
    {"summit", -13, 1.1, -1, WEST, 2.3},    {"summit", 14, 6, 3, EAST, 1.3},
    {"summit", 0, 1.2, 11.8, NORTH, 2.2},
};

TEST(nobody_gets_over_the_edge_of_a_map)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    for (const Escape *escape = ESCAPES; escape < ESCAPES + COUNT_OF(ESCAPES); escape++) {
        Vec3 start = units(escape->x, escape->y, escape->z);
        int east = (escape->way == EAST) - (escape->way == WEST);
        int north = (escape->way == NORTH) - (escape->way == SOUTH);
        Guest *ana = arrive_on(game, escape->map, start);
        double left = escape->away;
        for (int frame = 0; frame < FRAMES_PER_SECOND && left > 0; frame++) {
            hold(ana, east * FULL_STICK, north * FULL_STICK, frame % 2 ? BUTTON_JUMP : 0);
            run(game, 1);
            Vec3 at = position_of(ana);
            double gone = (double)(east * (at.x - start.x) + north * (at.z - start.z)) / UNIT;
            if (escape->away - gone < left)
                left = escape->away - gone;
        }
        if (left <= 0 || left > 0.6)
            fail_msg("from %g, %g, %g on %s, Ana came within %g of the edge", escape->x, escape->y,
                     escape->z, escape->map, left);
    }
    game_free(game);
}

static Entity *first_of_kind(const Guest *guest, const char *kind)
{
    const Map *map = player_of(guest)->map;
    for (size_t i = 0; i < map->def->tables.actor_count; i++) {
        Entity *entity = map_placed(map, map->def->tables.first_actor + i);
        if (entity_exists(entity) && text_equal(as_actor(entity->def)->kind->id, kind))
            return entity;
    }
    return NULL;
}

TEST(the_parlours_ambush_is_beaten_once_and_for_all)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    Guest *ana = arrive_on(game, "house", units(5, 0.02, 0));
    run(game, 60);
    assert_null(first_of_kind(ana, "ghost"));
    walk_to(ana, 1.5, 0);
    run_until(game, first_of_kind(ana, "ghost"));
    for (int blows = 0; !saved_flag(game, 11); blows++) {
        assert_in_range(blows, 0, 30);
        ask(ana, (Request){REQUEST_STRIKE, .strike = STRIKE_HORN});
        run(game, 31);
        Entity *ghost = first_of_kind(ana, "ghost");
        if (ghost)
            hold(ana, ghost->position.x < position_of(ana).x ? -FULL_STICK : FULL_STICK, 0, 0);
        run(game, 2);
        hold(ana, 0, 0, 0);
    }
    run_until(game, strstr(box_text(ana), "parlour is quiet"));
    read_on(ana);
    assert_int_equal(count_cues(ana, "defeated"), 2);

    leave(ana);
    arrive_on(game, "house", units(1.5, 0.02, 0));
    run(game, 60);
    assert_true(is_free(ana) && !first_of_kind(ana, "ghost"));
    game_free(game);
}

TEST(both_candles_light_the_parlour)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    Guest *ana = arrive_on(game, "house", units(3, 0.02, 4.5));
    press(ana, BUTTON_INTERACT);
    walk_to(ana, 2, 6);
    walk_to(ana, -2, 6);
    assert_string_equal(last_cue(ana, "lights")->cue.text, "off");
    press(ana, BUTTON_INTERACT);
    run(game, 2);
    assert_int_equal(count_cues(ana, "turned_on"), 2);
    assert_string_equal(last_cue(ana, "lights")->cue.text, "on");
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lily_pads_lead_to_a_berry),
        cmocka_unit_test(the_bough_leads_to_a_berry_and_a_medal),
        cmocka_unit_test(the_frog_trades_a_medal_for_one_bun),
        cmocka_unit_test(the_gate_stays_shut_without_the_key),
        cmocka_unit_test(nobody_gets_over_the_edge_of_a_map),
        cmocka_unit_test(the_parlours_ambush_is_beaten_once_and_for_all),
        cmocka_unit_test(both_candles_light_the_parlour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
