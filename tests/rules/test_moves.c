/* The search's moves, one at a time. */
#include "server/prove/moves/moves.h"
#include "server/prove/route.h"
#include "server/sim/digest.h"
#include "server/sim/sight.h"
#include "tests/rules/tiny_worlds.h"

enum { TRIES = 24 };

static Play play_on(const Game *game, int players)
{
    Route route = route_begin(1, players);
    Play play = {.world = game->world, .session = route_play(game->world, &route, (Watcher){0})};
    route_free(&route);
    return play;
}

static Move move_at(const Play *play, MoveKind kind, int placed, const char *item)
{
    const World *world = play->world;
    return (Move){.kind = (uint8_t)kind,
                  .target = FIRST_PLACED_ID + placed,
                  .item = item ? (int32_t)(world_item(world, item) - world->items.items) : NO_ITEM};
}

static void make(Play *play, MoveKind kind, int placed, const char *item)
{
    move_perform(play, move_at(play, kind, placed, item));
}

static size_t stacks_in(const Play *play, int seat, const char *container)
{
    Sight sight = sight_of(play->session, seat);
    return sight_stacks(&sight, container).count;
}

static void finish(Game *game, Play *play)
{
    session_free(play->session);
    game_free(game);
}

/* How many of TRIES single moves to the first entity reach the goal. Their bits make them differ in
 * patience, care and how long they look for a path. */
static int arrivals(Game *game)
{
    int arrived = 0;
    for (uint32_t bits = 0; bits < TRIES; bits++) {
        Play play = play_on(game, 1);
        Move move = move_at(&play, MOVE_TOUCH, 0, NULL);
        move.bits = bits;
        move_perform(&play, move);
        arrived += survey_holds(play.session, &game->world->goal);
        session_free(play.session);
    }
    game_free(game);
    return arrived;
}

/* clang-format off */
TEST(one_move_finds_the_way_round_walls)
{
    assert_in_range(arrivals(TINY_WORLD("", THE_MAP(
        "solids: [{min: [-4, -1, -2], max: [4, 0, 12]}, {min: [-5, 0, -2], max: [-4, 9, 12]},"
        " {min: [4, 0, -2], max: [5, 9, 12]}, {min: [-4, 0, 2], max: [2, 9, 3]},"
        " {min: [-2, 0, 5], max: [4, 9, 6]}, {min: [-4, 0, 8], max: [2, 9, 9]}],"
        "entities: [" GOAL_AT("-3, 0, 11") "]"))), TRIES * 3 / 4, TRIES);
}

TEST(one_move_jumps_a_gap_a_ledge_and_spikes)
{
    assert_in_range(arrivals(TINY_WORLD("", THE_MAP(
        "solids: [" ISLAND ", {min: [7, -1, -4], max: [10, 0, 4]}, {min: [10, -1, -4], max: [20, 1, 4]}],"
        "entities: [" GOAL_AT("19, 1, 0") ","
        " {type: 'hazard', hazard: 'spikes', position: [15, 1, 0], size: [1, 0.3, 8]}]"))),
        TRIES * 3 / 4, TRIES);
}

TEST(one_move_waits_for_a_ferry_and_rides_it)
{
    assert_in_range(arrivals(TINY_WORLD("", THE_MAP(
        "solids: [" ISLAND ", {min: [22, -1, -4], max: [26, 0, 4]}],"
        "entities: [" GOAL_AT("25, 0, 0") ","
        " {type: 'platform', position: [20, -0.5, 0], to: [6, -0.5, 0]}]"))), TRIES / 4, TRIES);
}

TEST(one_move_waits_for_a_fire_to_go_out)
{
    assert_in_range(arrivals(TINY_WORLD("", THE_MAP(
        "solids: [{min: [-1, -1, -1], max: [20, 0, 1]}], entities: [" GOAL_AT("19, 0, 0") ","
        " {type: 'hazard', hazard: 'temp_fire', position: [11, 0, 0], size: [2, 6, 2]}]"))),
        TRIES / 4, TRIES);
}

TEST(no_move_crosses_what_cannot_be_crossed)
{
    assert_int_equal(arrivals(TINY_WORLD("", THE_MAP(
        "solids: [" ISLAND ", {min: [12, -1, -4], max: [16, 0, 4]}],"
        "entities: [" GOAL_AT("14, 0, 0") "]"))), 0);
}

TEST(an_item_is_handed_to_a_partner)
{
    Game *game = TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: [{type: 'item', item: 'gem', position: [5, 0, 0]}]"));
    Play play = play_on(game, 2);
    make(&play, MOVE_TOUCH, 0, NULL);
    assert_int_equal(stacks_in(&play, 0, "bag"), 1);
    Move give = move_at(&play, MOVE_GIVE, 0, "gem");
    give.target = 1;
    move_perform(&play, give);
    assert_int_equal(stacks_in(&play, 0, "bag"), 0);
    assert_int_equal(stacks_in(&play, 1, "bag"), 1);
    finish(game, &play);
}

TEST(a_tool_is_worn_for_its_work_and_food_eaten_after_it)
{
    Game *game = TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: [{type: 'object', id: 'v', item: 'vein', position: [8, 0, 0]},"
        " {type: 'object', id: 'c', item: 'chest', position: [0, 0, 8], contents: ['pick', 'bun']}]"));
    Play play = play_on(game, 1);
    make(&play, MOVE_TAKE, 1, NULL);
    make(&play, MOVE_GATHER, 0, "pick");
    assert_int_equal(stacks_in(&play, 0, "weapon"), 1);
    assert_int_equal(stacks_in(&play, 0, "bag"), 2);
    make(&play, MOVE_USE, 0, "bun");
    assert_int_equal(stacks_in(&play, 0, "bag"), 1);
    make(&play, MOVE_USE, 0, "pick");
    assert_int_equal(stacks_in(&play, 0, "weapon"), 0);
    finish(game, &play);
}

TEST(a_party_scene_waits_for_nobody)
{
    Game *game = TINY_WORLD("", THE_MAP(
        "solids: [" YARD "], entities: [{type: 'npc', position: [1, 0, 0], line: 'ask'}],"
        "lines: {" WON ", no: 'No.', ask: '|gather|Well.|next|Stay?|prompt,yesno,no,won|'}"));
    Play play = play_on(game, 3);
    make(&play, MOVE_INTERACT, 0, NULL);
    move_perform(&play, (Move){.kind = MOVE_ANSWER, .target = 1});
    assert_true(survey_holds(play.session, &game->world->goal));
    assert_in_range(session_frame(play.session), 0, FRAMES_PER_SECOND);
    finish(game, &play);
}
/* clang-format on */

/* Shortening a route does this: it takes moves to states that they were not chosen for. */
TEST(any_move_can_be_made_in_any_state_and_again_with_the_same_result)
{
    enum { MOVES = 160, PLAYERS = 2 };
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    Play play = play_on(game, PLAYERS);
    Random random = {7};
    Arena scratch = {0};
    for (int i = 0; i < MOVES; i++) {
        Move move = move_choose(&play, PLAYERS, NULL, &random);
        if (i % 2) {
            move.kind = (uint8_t)(i / 2 % MOVE_KIND_COUNT);
            move.item = (int32_t)random_below(&random, 60) - 1;
            move.frames %= FRAMES_PER_SECOND;
        }
        Play again = {.world = play.world, .session = session_copy(play.session)};
        int64_t before = session_frame(play.session);
        move_perform(&play, move);
        move_perform(&again, move);
        assert_true(session_frame(play.session) > before);
        assert_int_equal(session_hash(play.session, 0, &scratch),
                         session_hash(again.session, 0, &scratch));
        session_free(again.session);
    }
    arena_free(&scratch);
    finish(game, &play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_move_finds_the_way_round_walls),
        cmocka_unit_test(one_move_jumps_a_gap_a_ledge_and_spikes),
        cmocka_unit_test(one_move_waits_for_a_ferry_and_rides_it),
        cmocka_unit_test(one_move_waits_for_a_fire_to_go_out),
        cmocka_unit_test(no_move_crosses_what_cannot_be_crossed),
        cmocka_unit_test(an_item_is_handed_to_a_partner),
        cmocka_unit_test(a_tool_is_worn_for_its_work_and_food_eaten_after_it),
        cmocka_unit_test(a_party_scene_waits_for_nobody),
        cmocka_unit_test(any_move_can_be_made_in_any_state_and_again_with_the_same_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
