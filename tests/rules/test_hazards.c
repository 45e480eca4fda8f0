/* Hazards and respawn points. */
#include <stdio.h>
#include <string.h>

#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/features/pickups/item.h"
#include "tests/rules/game.h"

#define HAZARD(type, keys) \
    "{type: 'hazard', hazard: '" type "', position: [10, 0, 0], size: [4, 1, 4]," keys "}"
#define ZONE(keys) "{type: 'respawn_zone', position: [0, 0, 10], size: [4, 2, 4]," keys "}"
#define LEAF(keys) "{type: 'item', item: 'leaf', " keys "}"

static Entity *placed(const Guest *guest, int index)
{
    return map_entity(player_of(guest)->map, FIRST_PLACED_ID + index);
}

static void step_in(Guest *guest)
{
    put(guest, 10, 0, 0);
    run(guest->game, 1);
    assert_false(is_free(guest));
}

static void assert_returns_after(const char *hazard, int frames)
{
    Game *game = game_with(hazard);
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    step_in(ana);
    run(game, frames - 1);
    assert_true(!is_free(ana) && is_free(ben));
    run(game, 1);
    assert_true(is_free(ana));
    assert_near(position_of(ana), 0, 0, 0);
    assert_int_equal(count_cues(ben, "hazard"), 1);
    game_free(game);
}

TEST(a_hazard_returns_its_player_after_a_fade)
{
    assert_returns_after(HAZARD("water", ""), 30);
    assert_returns_after(HAZARD("hole", ""), 30);
    assert_returns_after(HAZARD("honey", ""), 30);
    assert_returns_after(HAZARD("SandFunnel", ""), 30);
}

TEST(spikes_add_a_spin_of_three_quarters_of_a_second)
{
    assert_returns_after(HAZARD("spikes", ""), 30 + 45);
    assert_returns_after(HAZARD("walkable_spike", ""), 30 + 45);
}

TEST(a_fire_starts_off_and_toggles_every_speed_frames)
{
    Game *game = game_with(HAZARD("temp_fire", "speed: 20"));
    Guest *ana = join(game, "Ana");
    put(ana, 10, 0, 0);
    run(game, 18);
    assert_true(is_free(ana) && seen_placed(ana, 0)->marks == MARK_INERT);
    run(game, 1);
    assert_true(!is_free(ana) && seen_placed(ana, 0)->marks == 0);
    assert_int_equal(last_cue(ana, "hazard")->cue.value, 30 + 45);
    run(game, 20);
    assert_int_equal(seen_placed(ana, 0)->marks, MARK_INERT);
    game_free(game);
}

TEST(walking_alone_never_moves_the_respawn_point)
{
    Game *game = game_with(ZONE(""));
    Guest *ana = join(game, "Ana");
    walk_to(ana, -8, 0);
    run(game, 60);
    assert_near(player_of(ana)->respawn, 0, 0, 0);
    game_free(game);
}

TEST(a_zone_with_a_point_sets_it_at_once)
{
    Game *game = game_with(HAZARD("water", "") "," ZONE("point: [1, 0, 12]"));
    Guest *ana = join(game, "Ana");
    put(ana, 0, 1, 10);
    run(game, 1);
    step_in(ana);
    run_until(game, is_free(ana));
    assert_near(position_of(ana), 1, 0, 12);
    game_free(game);
}

TEST(a_zone_without_a_point_needs_more_than_15_grounded_frames)
{
    Game *game = game_with("{objecttype: 'SetPlayerRespawn', position: [0, 0, 10], size: [4, 2, 4],"
                           "vectordata: [[0.05, 0, 0]]}");
    Guest *ana = join(game, "Ana");
    put(ana, 1, 0, 10);
    run(game, 10);
    put(ana, 0, 0, 0);
    run(game, 1);
    put(ana, 1, 0, 10);
    run(game, 15);
    assert_near(player_of(ana)->respawn, 0, 0, 0);
    run(game, 1);
    assert_near(player_of(ana)->respawn, 1, 0, 10);
    game_free(game);
}

TEST(the_fourth_quick_respawn_goes_to_the_entrance)
{
    Game *game = game_with(HAZARD("water", "") "," ZONE("point: [10, 0, 0]"));
    Guest *ana = join(game, "Ana");
    walk_to(ana, 0, 10);
    step_in(ana);
    run_until(game, count_cues(ana, "respawn") == 3);
    assert_near(position_of(ana), 10, 0, 0);
    run_until(game, count_cues(ana, "respawn") == 4);
    assert_near(position_of(ana), 0, 0, 0);
    assert_true(is_free(ana));
    game_free(game);
}

TEST(respawns_60_frames_apart_are_not_in_a_row)
{
    Game *game = game_with(HAZARD("water", "") "," ZONE("point: [0, 0, 10]"));
    Guest *ana = join(game, "Ana");
    walk_to(ana, 0, 10);
    for (int i = 0; i < 5; i++) {
        step_in(ana);
        run_until(game, is_free(ana));
        assert_near(position_of(ana), 0, 0, 10);
        run(game, 59);
    }
    game_free(game);
}

TEST(a_hole_lowers_the_usual_y_limit)
{
    Game *game = game_of({"maps/field.json", "{entities: [" HAZARD("water", "") "]}"},
                         {"maps/pit.json", "{entities: [" HAZARD("hole", "") "]}"},
                         {"maps/well.json", "{y_limit: -9, entities: [" HAZARD("hole", "") "]}"});
    assert_int_equal(world_map(game->world, "field")->y_limit, -50 * UNIT);
    assert_int_equal(world_map(game->world, "pit")->y_limit, -150 * UNIT);
    assert_int_equal(world_map(game->world, "well")->y_limit, -9 * UNIT);
    game_free(game);
}

static void assert_items_left(const char *entities, bool dropped_stays)
{
    Game *game = game_with(entities);
    Guest *ana = join(game, "Ana");
    const Entity *dropped = item_create(player_of(ana)->map, item_state(placed(ana, 0))->what,
                                        units(10, 3, 0), (Vec3){0}, NO_TIMER, INSIDE_OUTDOORS);
    run(game, 200);
    assert_near(seen_placed(ana, 0)->position, 10, 0, 1);
    assert_int_equal(entity_exists(dropped), dropped_stays);
    game_free(game);
}

TEST(a_hazard_destroys_dropped_items_and_keeps_placed_ones)
{
    assert_items_left(LEAF("position: [10, 3, 1]") "," HAZARD("water", ""), false);
}

TEST(walkable_spikes_and_player_only_hazards_spare_dropped_items)
{
    assert_items_left(LEAF("position: [10, 3, 1]") "," HAZARD("walkable_spike", ""), true);
    assert_items_left(LEAF("position: [10, 3, 1]") "," HAZARD("water", "player_only: true"), true);
}

TEST(respawn_entities_go_back_to_their_start)
{
    Game *game = game_with(LEAF("name: 'prize', position: [0, 0, 20]") "," HAZARD(
        "water", "respawn_entities: ['prize']"));
    Guest *ana = join(game, "Ana");
    item_drop(placed(ana, 0), units(0, 0, 30));
    step_in(ana);
    assert_near(seen_placed(ana, 0)->position, 0, 0, 30);
    run(game, 40);
    assert_near(seen_placed(ana, 0)->position, 0, 0, 20);
    game_free(game);
}

TEST(an_item_caught_over_a_hazard_is_held_up_at_the_respawn_point)
{
    Game *game = game_with(LEAF("position: [10, 4, 0], fixed: true") "," HAZARD("water", ""));
    Guest *ana = join(game, "Ana");
    put(ana, 10, 4, 0);
    run_until(game, *box_text(ana));
    assert_near(position_of(ana), 0, 0, 0);
    confirm(ana);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
    game_free(game);
}

TEST(a_player_cut_off_in_a_hazard_resumes_at_the_respawn_point)
{
    for (int cut = 0; cut < 2 * 80; cut++) {
        Game *game = game_with(HAZARD("spikes", "") "," ZONE("point: [0, 0, 10]"));
        Guest *ana = join(game, "Ana");
        put(ana, 0, 0, 10);
        run(game, 1);
        step_in(ana);
        run(game, cut / 2);
        if (cut % 2)
            leave(ana);
        else
            restart(game);
        assert_true(is_free(join(game, "Ana")));
        assert_near(position_of(ana), 0, 0, 10);
        game_free(game);
    }
}

static void assert_rescued(Guest *guest, const char *map)
{
    Game *game = guest->game;
    run_until(game, strstr(text_of(&game->warnings), "'Ana' had no safe place"));
    run(game, 200);
    int respawns = count_cues(guest, "respawn");
    run(game, 600);
    assert_int_equal(count_cues(guest, "respawn"), respawns);
    assert_true(is_free(guest) && player_of(guest)->body.grounded);
    assert_string_equal(player_of(guest)->map->def->id, map);
}

static Guest *join_saved_at(Game *game, const char *map, Vec3 place, int32_t inside)
{
    restart_with(game, (SaveRecord){RECORD_PLAYER, .player = {"Ana", map, place, inside, place,
                                                              .entrance = place}});
    return join(game, "Ana");
}

TEST(a_player_whose_saved_place_is_lost_resumes_on_safe_ground)
{
    const struct {
        double x, y, z;
        int32_t inside;
    } PLACES[] = {
        {55, 0, 0, INSIDE_OUTDOORS},   /* the floor has shrunk */
        {500, 0, 0, INSIDE_OUTDOORS},  /* far from any */
        {0, -90, 0, INSIDE_OUTDOORS},  /* below the map */
        {0, -0.5, 0, INSIDE_OUTDOORS}, /* in the floor */
        {10, 0, 0, INSIDE_OUTDOORS},   /* in spikes */
        {10, 9, 0, INSIDE_OUTDOORS},   /* above them */
        {0, 0, 0, 3},                  /* in a house that has no door */
    };
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        Game *game = game_with(HAZARD("spikes", ""));
        Guest *ana = join_saved_at(game, "field", units(PLACES[i].x, PLACES[i].y, PLACES[i].z),
                                   PLACES[i].inside);
        assert_rescued(ana, "field");
        assert_int_equal(count_cues(ana, "respawn"), 0);
        assert_int_equal(player_of(ana)->body.inside, INSIDE_OUTDOORS);
        game_free(game);
    }
}

TEST(a_rescue_is_nearby_and_not_beyond_a_wall)
{
    Game *game =
        game_with(HAZARD("spikes", "") ",{type: 'gate', position: [11.5, 0, 0], size: [1, 9, 60]}");
    Guest *ana = join_saved_at(game, "field", units(10.4, 0, 1.9), INSIDE_OUTDOORS);
    assert_rescued(ana, "field");
    assert_true(position_of(ana).x < 11 * UNIT);
    assert_true(vec_closer_than(position_of(ana), units(10.4, 0, 1.9), 2 * UNIT));
    game_free(game);
}

TEST(a_map_with_no_ground_left_sends_its_player_to_the_start)
{
    Game *game = game_of({"maps/field.json", "{solids: [" FLOOR "]}"}, {"maps/void.json", "{}"});
    assert_rescued(join_saved_at(game, "void", units(0, 0, 0), INSIDE_OUTDOORS), "field");
    game_free(game);
}

TEST(every_respawn_loop_ends_somewhere_safe)
{
    const char *const ARRIVALS[] = {"10, 0, 0", "10, 40, 0", "53, 0, 0", "-10, 0, 0"};
    for (size_t i = 0; i < COUNT_OF(ARRIVALS); i++) {
        char field[256];
        snprintf(field, sizeof field,
                 "{solids: [" FLOOR
                 "], entities: [{type: 'exit', position: [3, 0, 0], map: 'isle', arrive: [%s]}]}",
                 ARRIVALS[i]);
        Game *game = game_of(
            {"maps/field.json", field},
            {"maps/isle.json",
             "{y_limit: -5, solids: [" FLOOR "], entities: [" HAZARD(
                 "spikes", "") ",{type: 'spring', position: [-10, 0, 0], jump_to: [10, 0, 0]}]}"});
        Guest *ana = join(game, "Ana");
        walk_to(ana, 3, 0);
        assert_rescued(ana, "isle");
        game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hazard_returns_its_player_after_a_fade),
        cmocka_unit_test(spikes_add_a_spin_of_three_quarters_of_a_second),
        cmocka_unit_test(a_fire_starts_off_and_toggles_every_speed_frames),
        cmocka_unit_test(walking_alone_never_moves_the_respawn_point),
        cmocka_unit_test(a_zone_with_a_point_sets_it_at_once),
        cmocka_unit_test(a_zone_without_a_point_needs_more_than_15_grounded_frames),
        cmocka_unit_test(the_fourth_quick_respawn_goes_to_the_entrance),
        cmocka_unit_test(respawns_60_frames_apart_are_not_in_a_row),
        cmocka_unit_test(a_hole_lowers_the_usual_y_limit),
        cmocka_unit_test(a_hazard_destroys_dropped_items_and_keeps_placed_ones),
        cmocka_unit_test(walkable_spikes_and_player_only_hazards_spare_dropped_items),
        cmocka_unit_test(respawn_entities_go_back_to_their_start),
        cmocka_unit_test(an_item_caught_over_a_hazard_is_held_up_at_the_respawn_point),
        cmocka_unit_test(a_player_cut_off_in_a_hazard_resumes_at_the_respawn_point),
        cmocka_unit_test(a_player_whose_saved_place_is_lost_resumes_on_safe_ground),
        cmocka_unit_test(a_rescue_is_nearby_and_not_beyond_a_wall),
        cmocka_unit_test(a_map_with_no_ground_left_sends_its_player_to_the_start),
        cmocka_unit_test(every_respawn_loop_ends_somewhere_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
