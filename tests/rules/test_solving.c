/* The search, on a world for each thing that players can do, which cannot be finished without it.
 */
#include "server/prove/search/search.h"
#include "tests/rules/tiny_worlds.h"

enum { BUDGET = 2000000, BUDGET_ALONE = 10000 };

static bool is_finished_by(const Game *game, int players, int64_t frames)
{
    const World *world = game->world;
    Route start = route_begin(1, players);
    Search *search = search_create(
        world, &start,
        &(SearchOptions){.goal = &world->goal, .players = players, .seed = 1, .threads = 1});
    bool found = search_run(search, frames) == SEARCH_FOUND;
    Route route = search_best_route(search);
    assert_int_equal(route_reaches(world, &route, &world->goal), found);
    route_free(&route);
    route_free(&start);
    search_free(search);
    return found;
}

static void solve(Game *game)
{
    assert_true(is_finished_by(game, 1, BUDGET));
    game_free(game);
}

static void solve_only_as_a_pair(Game *game)
{
    assert_true(is_finished_by(game, 2, BUDGET));
    assert_false(is_finished_by(game, 1, BUDGET_ALONE));
    game_free(game);
}

/* clang-format off */
TEST(it_jumps_up_stepping_stones)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" ISLAND ", {min: [6, -1, 0], max: [7, 1, 1]}, {min: [8, -1, 3], max: [9, 2, 4]},"
        " {min: [11, -1, 2], max: [12, 3, 3]}, {min: [15, -1, 2], max: [16, 3, 3]}],"
        "entities: [" GOAL_AT("15.5, 3, 2.5") "]")));
}

TEST(it_steers_from_spring_to_spring)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" ISLAND ", {min: [5, 4, -1], max: [9, 5, 1]}, {min: [7, 9, 3], max: [9, 10, 5]},"
        " {min: [38, 0, -2], max: [42, 1, 2]}],"
        "entities: [{type: 'spring', position: [3, 0, 0], height: 22},"
        " {type: 'spring', position: [8, 5, 0], height: 22},"
        " {type: 'spring', position: [8, 10, 4], jump_to: [39, 1, 0]}, " GOAL_AT("41, 1, 0") "]")));
}

TEST(it_changes_platforms_over_the_void)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" ISLAND ", {min: [20, -1, 22], max: [26, 0, 26]}],"
        "entities: [{type: 'platform', position: [20, -0.5, 0], to: [6, -0.5, 0]},"
        " {type: 'platform', position: [23, -0.5, 20], to: [23, -0.5, 0], speed: 4}, "
        GOAL_AT("23, 0, 25") "]")));
}

TEST(it_rides_a_lift)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" ISLAND ", {min: [8, 11, -2], max: [12, 12, 2]}],"
        "entities: [{type: 'platform', position: [6, 11.5, 0], to: [6, -0.5, 0]}, "
        GOAL_AT("11, 12, 0") "]")));
}

TEST(it_throws_at_what_hangs_out_of_reach)
{
    solve(TINY_WORLD("player: {jump: 0}", THE_MAP(
        "solids: [" ISLAND "], lines: {" WON "},"
        "entities: [{type: 'item', item: 'gem', position: [10.5, 0.5, 1], fixed: true}, "
        WANTS("gem", "-3, 0, 0") "]")));
}

TEST(it_strikes_a_coil)
{
    solve(TINY_WORLD("player: {abilities: {throw: false, horn: false}}", THE_MAP(
        "solids: [" YARD "], lines: {" WON "},"
        "entities: [{type: 'item', name: 'it', item: 'gem', position: [8, 0, 8]},"
        " {type: 'coil', item: 'it', position: [8, 0, 8]}, " WANTS("gem", "-3, 0, 0") "]")));
}

TEST(it_answers_three_riddles_in_a_row)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: [{type: 'npc', position: [5, 0, 5], line: 'one'}],"
        "lines: {" WON ", no: 'No.', one: 'One?|prompt,map,0,3,no,no,two,@a,@b,@c,none|',"
        " two: 'Two?|prompt,map,0,3,no,three,no,@a,@b,@c,none|', three: '?|prompt,yesno,no,won|'}")));
}

TEST(it_sells_in_order_to_buy)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: [{type: 'npc', position: [5, 0, 5], line: 'stall'},"
        " {type: 'item', item: 'ore', count: 3, position: [-9, 0, 4], once: true, name: 'ore'}, "
        WANTS("gem", "-3, 0, -8") "],"
        "lines: {" WON ", stall: {sells: [{item: 'bun', price: 2}, {item: 'gem', price: 6}],"
        " buys: [{item: 'ore', price: 2}]}}")));
}

TEST(it_unlocks_a_chest_with_the_key_from_another)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], lines: {" WON "}, entities: ["
        " {type: 'object', id: 'a', item: 'chest', position: [8, 0, 0], contents: ['brass_key']},"
        " {type: 'object', id: 'b', item: 'chest', position: [-8, 0, 0], contents: ['bun', 'gem'],"
        "  locked: true, key: 'brass_key'}, " WANTS("gem", "0, 0, 8") "]")));
}

TEST(it_stores_what_it_may_not_carry_and_fetches_it_beyond)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], lines: {" WON "}, entities: ["
        " {type: 'item', item: 'urn', position: [0, 0, 0], activationflag: 2},"
        " {type: 'gate', position: [0, 0, 4], size: [40, 9, 3], condition: 'HAS_ITEM urn'},"
        " {type: 'object', id: 'a', item: 'chest', position: [8, 0, -6], storage: true},"
        " {type: 'object', id: 'b', item: 'chest', position: [8, 0, 10], storage: true}, "
        WANTS("urn", "0, 0, 11") "]")));
}

TEST(it_drops_what_it_must_be_rid_of)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: ["
        " {type: 'item', item: 'gem', position: [0, 0, 0], activationflag: 2},"
        " {type: 'gate', position: [0, 0, 4], size: [40, 9, 1], condition: 'HAS_ITEM gem'}, "
        GOAL_AT("0, 0, 11") "]")));
}

TEST(it_packs_a_pouch_to_make_room)
{
    solve(TINY_WORLD("sizes: {bag: 2}", THE_MAP(
        "solids: [" YARD "], entities: ["
        " {type: 'item', item: 'pouch', position: [3, 0, 0], activationflag: 2},"
        " {type: 'item', item: 'gem', position: [6, 0, 0], activationflag: 3},"
        " {type: 'item', item: 'brass_key', position: [9, 0, 0], activationflag: 4}, "
        WANTS("gem", "0, 0, 8") "], lines: {won: '|checkquery,both,HAS_ITEM brass_key|No.',"
        " both: '|checkquery,all,HAS_ITEM pouch|No.', all: '|flag,1,true|Yes.'}")));
}

TEST(it_mines_stokes_and_smelts)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], lines: {" WON "}, entities: ["
        " {type: 'item', item: 'pick', position: [-8, 0, 0], activationflag: 2},"
        " {type: 'item', item: 'log', count: 3, position: [-8, 0, 8], activationflag: 3},"
        " {type: 'object', id: 'v', item: 'vein', position: [8, 0, 0]},"
        " {type: 'object', id: 'f', item: 'forge', position: [0, 0, -8]}, "
        WANTS("gem", "0, 0, 8") "]")));
}

#define ROOM "scale: 1, rooms: [{number: 1, min: [-30, -1, -30], max: [30, 9, 30]}], "
#define ACTOR(kind, x) {"maps/field/characterinfo.csv", "name,room_no,pos_x,pos_y,pos_z,CodeName\n" kind ",1," x ",0,0,foe\n"}
#define GUARDED_GOAL \
    "{type: 'npc', position: [0, 0, -3], says: '|checkquery,won,!EXISTS foe|No.'}"

TEST(it_takes_up_a_weapon_and_fights)
{
    solve(TINY_WORLD(ONLY_FEET, ACTOR("golem", "9"), THE_MAP(
        ROOM "solids: [" YARD "], lines: {" WON "}, entities: [" GUARDED_GOAL ","
        " {type: 'item', item: 'pick', position: [-8, 0, 0], activationflag: 2}]")));
}

TEST(it_shoots_across_a_chasm)
{
    solve(TINY_WORLD(ONLY_FEET, ACTOR("vase", "15"), THE_MAP(
        ROOM "solids: [" ISLAND ", {min: [14, -1, -1], max: [16, 0, 1]}], lines: {" WON "},"
        "entities: [" GUARDED_GOAL ", {type: 'item', item: 'bow', position: [-3, 0, 0]},"
        " {type: 'item', item: 'arrow', count: 4, position: [-3, 0, 3]}]")));
}

TEST(it_pushes_two_crates_onto_plates)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], " WHEN("PRESSED a b c") ", entities: ["
        " {type: 'crate', position: [-3, 0, 3]}, {type: 'crate', position: [3, 0, -3]},"
        " {type: 'plate', name: 'a', position: [-8, 0, -7]},"
        " {type: 'plate', name: 'b', position: [9, 0, 8]},"
        " {type: 'plate', name: 'c', position: [-8, 0, 9]}]")));
}

TEST(it_runs_for_a_gate_on_a_timer)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: ["
        " {type: 'switch', name: 'lever', position: [-9, 0, -10], stays_on: true},"
        " {type: 'gate', position: [0, 0, 9], size: [40, 9, 1], condition: '!TIMER gate'}, "
        GOAL_AT("-9, 0, 11") "],"
        "rules: [{when: 'SWITCHED lever', do: '|timer,gate,2.8|'},"
        " {when: 'TIMER_DONE gate', do: '|switch,lever,false|'}]")));
}

TEST(it_waits_out_a_long_timer)
{
    solve(TINY_WORLD("", THE_MAP(
        "solids: [" ISLAND "], rules: [{when: 'TRUE', do: '|timer,kettle,90|'},"
        " {when: 'TIMER_DONE kettle', do: '|flag,1,true|'}]")));
}

TEST(a_pair_stands_on_two_plates)
{
    solve_only_as_a_pair(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], " WHEN("PRESSED a b") ", entities: ["
        " {type: 'plate', name: 'a', position: [-9, 0, -7]},"
        " {type: 'plate', name: 'b', position: [9, 0, 8]}]")));
}

TEST(a_pair_holds_two_flags_that_crossing_the_middle_clears)
{
    solve_only_as_a_pair(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: ["
        " {type: 'trigger', position: [-5, 0, 0], says: '|flag,2,true||end|'},"
        " {type: 'trigger', position: [5, 0, 0], says: '|flag,3,true||end|'},"
        " {type: 'trigger', position: [0, 0, 0], size: [6, 8, 40],"
        "  says: '|flag,2,false||flag,3,false||end|'},"
        " {type: 'gate', position: [0, 0, 4], size: [40, 8, 1], limit: [2, 3]}, "
        GOAL_AT("6, 0, 10") "]")));
}

TEST(one_holds_a_gate_for_the_other_who_brings_the_gem)
{
    solve_only_as_a_pair(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], lines: {" WON "}, entities: ["
        " {type: 'plate', name: 'a', position: [-9, 0, -9]},"
        " {type: 'item', item: 'gem', position: [9, 0, -9], activationflag: 2},"
        " {type: 'gate', position: [0, 0, 4], size: [40, 9, 1], condition: '!PRESSED a'}, "
        WANTS("gem", "0, 0, 10") "]")));
}

TEST(a_pair_votes_in_a_scene)
{
    solve_only_as_a_pair(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: [{type: 'plate', name: 'a', players: 2, position: [8, 0, 8]},"
        " {type: 'npc', position: [8, 0, 9], says: '|checkquery,ask,PRESSED a|Both of you.'}],"
        "lines: {" WON ", no: 'No.', ask: '|gather|Well.|next|Stay?|prompt,yesno,no,won|'}")));
}

TEST(a_partner_leaves_and_comes_back)
{
    solve_only_as_a_pair(TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], rules: [{when: 'PLAYERS 2', do: '|flag,2,true|'},"
        " {when: 'FLAG 2, PLAYERS 1 1', do: '|flag,3,true|'},"
        " {when: 'FLAG 3, PLAYERS 2', do: '|flag,1,true|'}]")));
}
/* clang-format on */

TEST(it_finishes_the_starter)
{
    solve(game_in(SOURCE_ROOT "/deploy/worlds/starter"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_jumps_up_stepping_stones),
        cmocka_unit_test(it_steers_from_spring_to_spring),
        cmocka_unit_test(it_changes_platforms_over_the_void),
        cmocka_unit_test(it_rides_a_lift),
        cmocka_unit_test(it_throws_at_what_hangs_out_of_reach),
        cmocka_unit_test(it_strikes_a_coil),
        cmocka_unit_test(it_answers_three_riddles_in_a_row),
        cmocka_unit_test(it_sells_in_order_to_buy),
        cmocka_unit_test(it_unlocks_a_chest_with_the_key_from_another),
        cmocka_unit_test(it_stores_what_it_may_not_carry_and_fetches_it_beyond),
        cmocka_unit_test(it_drops_what_it_must_be_rid_of),
        cmocka_unit_test(it_packs_a_pouch_to_make_room),
        cmocka_unit_test(it_mines_stokes_and_smelts),
        cmocka_unit_test(it_takes_up_a_weapon_and_fights),
        cmocka_unit_test(it_shoots_across_a_chasm),
        cmocka_unit_test(it_pushes_two_crates_onto_plates),
        cmocka_unit_test(it_runs_for_a_gate_on_a_timer),
        cmocka_unit_test(it_waits_out_a_long_timer),
        cmocka_unit_test(a_pair_stands_on_two_plates),
        cmocka_unit_test(a_pair_holds_two_flags_that_crossing_the_middle_clears),
        cmocka_unit_test(one_holds_a_gate_for_the_other_who_brings_the_gem),
        cmocka_unit_test(a_pair_votes_in_a_scene),
        cmocka_unit_test(a_partner_leaves_and_comes_back),
        cmocka_unit_test(it_finishes_the_starter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
