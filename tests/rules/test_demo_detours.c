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

TEST(nobody_gets_over_the_hollows_south_hedge)
{
    /* From the ground, a stone, a toadstool and the top of each hedge that meets it. */
    const Vec3 starts[] = {units(-5, 0, -9.5),    units(6, 0, -9.5),   units(-12, 0.8, -9),
                           units(-17.5, 1.1, -8), units(-20.5, 2, -8), units(20.5, 2, -8)};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
        Guest *ana = arrive_on(game, "hollow", starts[i]);
        for (int frame = 0; frame < 2 * FRAMES_PER_SECOND; frame++) {
            hold(ana, 0, -FULL_STICK, frame % 2 ? BUTTON_JUMP : 0);
            run(game, 1);
            assert_true(position_of(ana).z > -11 * UNIT);
        }
        assert_true(position_of(ana).z < -10 * UNIT);
        game_free(game);
    }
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
        cmocka_unit_test(nobody_gets_over_the_hollows_south_hedge),
        cmocka_unit_test(the_parlours_ambush_is_beaten_once_and_for_all),
        cmocka_unit_test(both_candles_light_the_parlour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
