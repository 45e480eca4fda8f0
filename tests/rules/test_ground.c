/* Nothing one-time is destroyed unless a player chose it, and nobody's absence stops the party. */
#include <string.h>

#include "server/sim/core/fold.h"
#include "server/sim/features/pickups/ground.h"
#include "tests/rules/goods.h"

#define ITEMS                                                                            \
    {                                                                                    \
        "items/more.json", "[{id: 'gem'}, {id: 'relic', essential: true},"               \
                           " {id: 'cake', class: 'food', amount: 9, essential: true},"   \
                           " {id: 'iron', class: 'material'},"                           \
                           " {id: 'sword', class: 'weapon', damage: 1, durability: 40}," \
                           " {id: 'box', class: 'chest', is_locked: true, key: 'gem'}]"  \
    }
#define SMALL_BAG                                                                     \
    {                                                                                 \
        "world.json", "{start: {map: 'field', position: [0, 0, 0]}, sizes: {bag: 1}}" \
    }
#define FIELD_OF(solids, entities) \
    game_of(ITEMS, SMALL_BAG,      \
            {"maps/field.json",    \
             "{solids: [" solids "], lines: {no: 'no'}, entities: [" entities "]}"})
#define GEM "{type: 'item', item: 'gem', position: [4, 0, 0], activationflag: 5}"
#define NPC(script) "{type: 'npc', position: [0, 0, 1.5], says: '" script "'}"
#define LEDGE "{min: [-9, -1, -9], max: [1, 0, 9]}"

static const GroundRecord *saved_ground(const Game *game)
{
    const SaveRecord *record =
        saved(game, (SaveRecord){RECORD_GROUND, .ground = {"field", .id = 1}});
    return record ? &record->ground : NULL;
}

/* Throws it east, and steps out of the way. */
static void drop(Guest *guest, const char *item)
{
    walk_to(guest, 0.3, 0);
    assert_string_equal(attempt(guest, about(guest, REQUEST_DROP, "bag", item)), "ok");
    put(guest, -5, 0, 0);
}

static void talk(Guest *guest)
{
    put(guest, 0, 0, 0);
    run(guest->game, 2);
    attempt_interact(guest);
}

TEST(an_undecided_pickup_stays_where_it_was)
{
    for (int confirms = 0; confirms <= 1; confirms++) {
        Game *game = FIELD_OF(FLOOR, GEM);
        Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
        give(ana, "leaf", 1);
        walk_to(ana, 4, 0);
        if (confirms)
            confirm(ana);
        leave(ana);
        run(game, 700);
        assert_false(saved_flag(game, 5));
        assert_near(seen_item(bo, "gem")->position, 4, 0, 0);
        walk_to(bo, 4, 0);
        confirm(bo);
        assert_string_equal(saved_items(game, "Bo", "bag"), "gem");
        game_free(game);
    }
}

TEST(with_nothing_to_toss_the_player_leaves_it_and_can_walk_away)
{
    Game *game = FIELD_OF(FLOOR, GEM);
    Guest *ana = join(game, "Ana");
    give(ana, "relic", 1);
    walk_to(ana, 4, 0);
    confirm(ana);
    assert_string_equal(box_text(ana), "You have no room for it, so you leave it there.");
    confirm(ana);
    run(game, 100);
    assert_true(is_free(ana));
    assert_false(saved_flag(game, 5));
    walk_to(ana, 0, 0);
    walk_to(ana, 4, 0);
    assert_string_equal(box_text(ana), "You found a gem!");
    game_free(game);
}

TEST(a_dropped_item_is_saved_where_it_lies_until_it_is_taken)
{
    Game *game = FIELD_OF(FLOOR, "");
    Guest *ana = join(game, "Ana");
    give_made_of(ana, "sword", 1, "iron");
    drop(ana, "sword");
    assert_near(saved_ground(game)->position, 0.3, 0, 0);
    run(game, 300);
    Vec3 rest = seen_item(ana, "sword")->position;
    assert_true(rest.x > 2 * UNIT && vec_equal(saved_ground(game)->position, rest));

    restart(game);
    Guest *bo = join(game, "Bo");
    run(game, 60);
    assert_true(vec_equal(seen_item(bo, "sword")->position, rest));
    walk_to(bo, (double)rest.x / UNIT, 0);
    confirm(bo);
    assert_string_equal(stack_in(bo, "bag", "sword")->material, "iron");
    assert_null(saved_ground(game));
    restart(game);
    assert_null(seen_item(join(game, "Bo"), "sword"));
    game_free(game);
}

TEST(a_dropped_item_that_is_refused_is_saved_again)
{
    Game *game = FIELD_OF(FLOOR, "");
    Guest *ana = join(game, "Ana");
    give(ana, "gem", 1);
    drop(ana, "gem");
    give(ana, "leaf", 1);
    run(game, 300);
    walk_to(ana, (double)saved_ground(game)->position.x / UNIT, 0);
    confirm(ana);
    cancel(ana);
    put(ana, -40, 0, 0);
    restart(game);
    assert_non_null(seen_item(join(game, "Bo"), "gem"));
    game_free(game);
}

TEST(one_that_falls_out_of_reach_comes_back)
{
    Game *games[] = {
        FIELD_OF(LEDGE, ""),
        FIELD_OF(FLOOR,
                 "{type: 'hazard', hazard: 'spikes', position: [7, 0, 0], size: [10, 1, 9]}"),
        FIELD_OF(FLOOR ", {min: [1.5, 0, -50], max: [2, 2.4, 50]}", ""),
    };
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Guest *ana = join(games[i], "Ana");
        give(ana, "gem", 1);
        drop(ana, "gem");
        run(games[i], 900);
        assert_near(seen_item(ana, "gem")->position, 0.3, 0, 0);
        assert_near(saved_ground(games[i])->position, 0.3, 0, 0);
        game_free(games[i]);
    }
}

TEST(one_whose_ground_is_gone_goes_to_a_respawn_point)
{
    Game *game = FIELD_OF(LEDGE, "");
    GroundRecord lost = {"field",
                         1,
                         {"gem", .count = 1},
                         .position = units(20, 0, 0),
                         .home = units(21, 0, 0),
                         .inside = INSIDE_OUTDOORS};
    restart_with(game, (SaveRecord){RECORD_GROUND, .ground = lost});
    put(join(game, "Ana"), -5, 0, 0);
    run(game, 900);
    assert_near(saved_ground(game)->position, 0, 0, 0);
    game_free(game);
}

TEST(a_berry_on_the_ground_goes_by_its_name_when_the_order_has_changed)
{
    Game *game = game_of(
        {"world.json", "{start: {map: 'field', position: [0, 0, 0]}, berries: ['new', 'old']}"},
        {"maps/field.json", "{solids: [" FLOOR "]}"});
    GroundRecord berry = {"field",
                          1,
                          {game->world->crystal_berry->info.id, .count = 1},
                          ITEM_BERRY,
                          FIRST_UNNUMBERED_SLOT,
                          .position = units(4, 0, 0),
                          .inside = INSIDE_OUTDOORS,
                          .berry_name = "old"};
    restart_with(game, (SaveRecord){RECORD_GROUND, .ground = berry});
    put(join(game, "Ana"), 4, 0, 0);
    run(game, 120);
    assert_true(progress_has_berry(&game->session->progress, FIRST_UNNUMBERED_SLOT + 1));
    assert_false(progress_has_berry(&game->session->progress, FIRST_UNNUMBERED_SLOT));
    game_free(game);
}

TEST(one_that_the_world_no_longer_defines_is_kept_and_reported)
{
    Game *game = FIELD_OF(FLOOR, "");
    restart_with(
        game, (SaveRecord){RECORD_GROUND, .ground = {"field", 1, .stack = {"dodo", .count = 1}}});
    assert_null(seen_item(join(game, "Ana"), "dodo"));
    assert_non_null(strstr(text_of(&game->warnings), "dodo"));
    assert_non_null(saved_ground(game));
    game_free(game);
}

TEST(a_map_saves_only_so_many_and_loses_none)
{
    Game *game = FIELD_OF(FLOOR, NPC("|createitem,0,gem,9,0,9,-1|"));
    Guest *ana = join(game, "Ana");
    give(ana, "leaf", 1);
    for (int id = 1; id <= MAX_GROUND_ITEMS; id++)
        save_record(game, &(SaveRecord){RECORD_GROUND,
                                        .ground = {"field", id, .stack = {"leaf", .count = 1},
                                                   .position = units(40, 9, 40), .fixed = true}});
    restart(game);
    ana = join(game, "Ana");
    assert_string_equal(attempt(ana, about(ana, REQUEST_DROP, "bag", "leaf")), "crowded");
    attempt_interact(ana);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf,gem");
    game_free(game);
}

TEST(what_is_created_once_has_no_timer_unless_it_is_given_one)
{
    const struct {
        Game *game;
        bool lasts;
    } cases[] = {
        {FIELD_OF(FLOOR, NPC("|flag,5,true|Look!|next||createitem,0,gem,9,0,9|")), true},
        {FIELD_OF(FLOOR, NPC("|createitem,1,gem,9,0,9|")), true},
        {FIELD_OF(FLOOR, "{type: 'trigger', position: [0, 0, 0], size: [1, 1, 1],"
                         " activationflag: 5, says: '|createitem,0,gem,9,0,9|'}"),
         true},
        {FIELD_OF(FLOOR, NPC("|createitem,0,gem,9,0,9|")), false},
        {FIELD_OF(FLOOR, NPC("|flag,5,true||createitem,0,gem,9,0,9,60|")), false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Game *game = cases[i].game;
        Guest *ana = join(game, "Ana");
        talk(ana);
        confirm(ana);
        assert_non_null(seen_item(ana, "gem"));
        run(game, 400);
        restart(game);
        assert_int_equal(seen_item(join(game, "Ana"), "gem") != NULL, cases[i].lasts);
        game_free(game);
    }
}

TEST(a_one_time_item_that_the_beemerang_drops_goes_back_to_its_place)
{
    Game *game =
        FIELD_OF(FLOOR, "{type: 'item', item: 'gem', position: [6, 0, 0], activationflag: 5}");
    Guest *ana = join(game, "Ana");
    walk_to(ana, 0.3, 0);
    press(ana, BUTTON_THROW);
    const Entity *gem = map_placed(player_of(ana)->map, 0);
    run_until(game, gem->position.x > 7 * UNIT);
    ask(ana, (Request){.type = REQUEST_PAUSE, .pause = true});
    ask(ana, (Request){.type = REQUEST_PAUSE, .pause = false});
    run(game, 400);
    assert_near(seen_item(ana, "gem")->position, 6, 0, 0);
    game_free(game);
}

TEST(an_essential_item_is_not_dropped_eaten_or_tossed)
{
    Game *game =
        FIELD_OF(FLOOR, "{type: 'item', item: 'relic', position: [4, 0, 0], activationflag: 5}");
    Guest *ana = join(game, "Ana");
    give(ana, "cake", 1);
    give(ana, "leaf", 1);
    assert_string_equal(attempt(ana, about(ana, REQUEST_DROP, "bag", "cake")), "essential");
    assert_string_equal(attempt(ana, about(ana, REQUEST_USE, "bag", "cake")), "essential");
    walk_to(ana, 4, 0);
    confirm(ana);
    assert_int_equal(last_event(ana, EVENT_DIALOGUE)->dialogue.choices.count, 1);
    cancel(ana);
    run(game, 700);
    assert_false(saved_flag(game, 5));
    assert_near(seen_item(ana, "relic")->position, 4, 0, 0);
    game_free(game);
}

TEST(what_an_absent_player_carries_counts_and_can_be_taken)
{
    Game *game =
        FIELD_OF(FLOOR, NPC("|checkhas,gem,no||checkquery,no,!HAS_ITEM gem||removeitem,0,gem|yes"));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    give(ana, "gem", 1);
    talk(bo);
    assert_string_equal(box_text(bo), "no");
    confirm(bo);
    leave(ana);
    run(game, 30);
    talk(bo);
    assert_string_equal(box_text(bo), "yes");
    assert_string_equal(saved_items(game, "Ana", "bag"), "");
    game_free(game);
}

TEST(an_absent_players_key_opens_a_lock)
{
    Game *game = FIELD_OF(FLOOR, "{type: 'item', item: 'box', id: 'box', position: [0, 0, 1.5]}");
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    give(ana, "gem", 1);
    assert_string_equal(attempt_interact(bo), "locked");
    leave(ana);
    assert_string_equal(attempt_interact(bo), "ok");
    game_free(game);
}

TEST(essential_items_pass_to_whoever_is_here)
{
    Game *game = FIELD_OF(FLOOR, "");
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    give(ana, "relic", 1);
    give(ana, "gem", 1);
    give(bo, "leaf", 1);
    leave(ana);
    assert_string_equal(saved_items(game, "Ana", "bag"), "gem");
    assert_string_equal(saved_items(game, "Bo", "bag"), "leaf,relic");
    leave(bo);
    join(game, "Cy");
    assert_string_equal(saved_items(game, "Cy", "bag"), "relic");
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undecided_pickup_stays_where_it_was),
        cmocka_unit_test(with_nothing_to_toss_the_player_leaves_it_and_can_walk_away),
        cmocka_unit_test(a_dropped_item_is_saved_where_it_lies_until_it_is_taken),
        cmocka_unit_test(a_dropped_item_that_is_refused_is_saved_again),
        cmocka_unit_test(one_that_falls_out_of_reach_comes_back),
        cmocka_unit_test(one_whose_ground_is_gone_goes_to_a_respawn_point),
        cmocka_unit_test(a_berry_on_the_ground_goes_by_its_name_when_the_order_has_changed),
        cmocka_unit_test(one_that_the_world_no_longer_defines_is_kept_and_reported),
        cmocka_unit_test(a_map_saves_only_so_many_and_loses_none),
        cmocka_unit_test(what_is_created_once_has_no_timer_unless_it_is_given_one),
        cmocka_unit_test(a_one_time_item_that_the_beemerang_drops_goes_back_to_its_place),
        cmocka_unit_test(an_essential_item_is_not_dropped_eaten_or_tossed),
        cmocka_unit_test(what_an_absent_player_carries_counts_and_can_be_taken),
        cmocka_unit_test(an_absent_players_key_opens_a_lock),
        cmocka_unit_test(essential_items_pass_to_whoever_is_here),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
