#include "server/prove/prove.h"
#include "server/prove/shorten.h"
#include "server/sim/survey.h"
#include "tests/rules/game.h"

enum { PLENTY = 2 * 1000 * 1000 };

#define WORLD(settings)                                                                         \
    {                                                                                           \
        "world.json",                                                                           \
            "{format: 1, start: {map: 'field', position: [0, 0, 0]}, goal: 'FLAG 1', " settings \
            "}"                                                                                 \
    }
#define YARD "solids: [{min: [-6, -1, -6], max: [6, 0, 6]}]"

/* The key lies about, and a leaf and a berry are far above anyone's reach. */
static Game *errand_world(void)
{
    return game_of(WORLD(""),
                   {"maps/field.json",
                    "{" YARD ", entities: ["
                    "{type: 'item', item: 'key', position: [4, 0, 4]},"
                    "{type: 'item', item: 'leaf', position: [0, 90, 0], fixed: true},"
                    "{type: 'crystal_berry', slot: 2, position: [-4, 0, 4]},"
                    "{type: 'crystal_berry', slot: 3, position: [3, 90, 0], fixed: true},"
                    "{type: 'npc', position: [-4, 0, -4],"
                    " says: '|checkquery,never,BERRY 3||checkquery,won,HAS_ITEM key|No.'}],"
                    "lines: {won: '|flag,1,true|Yes.', never: 'How?'}}"});
}

static void assert_same_routes(const Route *a, const Route *b)
{
    assert_int_equal(a->moves.count, b->moves.count);
    assert_memory_equal(a->moves.items, b->moves.items, a->moves.count * sizeof(Move));
}

typedef struct Searched {
    SearchEnd end;
    SearchStatus status;
    Route route;
} Searched;

static Searched search_with(const World *world, SearchOptions options, int64_t frames)
{
    Route start = route_begin(1, 1);
    options.players = 1;
    Search *search = search_create(world, &start, &options);
    Searched searched = {.end = search_run(search, frames)};
    searched.status = search_status(search);
    searched.route = search_best_route(search);
    search_free(search);
    route_free(&start);
    return searched;
}

TEST(a_proof_replays_and_tells_what_was_reached)
{
    Game *game = errand_world();
    const World *world = game->world;
    Proof proof = prove(
        world,
        &(ProveOptions){.goal = &world->goal, .players = 2, .frames = 60000, .skips_traps = true});
    assert_int_equal(proof.verdict, VERDICT_FINISHABLE);
    assert_int_equal(proof.players, 1);
    assert_true(route_reaches(world, &proof.route, &world->goal));
    assert_in_range(route_duration(world, &proof.route), 1, 15 * FRAMES_PER_SECOND);

    const Coverage *coverage = &proof.coverage;
    const MapDef *field = world->start_map;
    assert_true(coverage_has_pickup(coverage, field, 0));
    assert_false(coverage_has_pickup(coverage, field, 1));
    assert_true(coverage_has_item(coverage, world_item(world, "key")));
    assert_false(coverage_has_item(coverage, world_item(world, "leaf")));
    assert_true(coverage_has_berry(coverage, 2));
    assert_false(coverage_has_berry(coverage, 3));
    assert_true(coverage_has_script(coverage, *lines_named(&field->lines, "won")));
    assert_false(coverage_has_script(coverage, *lines_named(&field->lines, "never")));
    proof_free(&proof);
    game_free(game);
}

TEST(threads_do_not_change_the_answer)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    Searched one = search_with(game->world, (SearchOptions){.seed = 5, .threads = 1}, 40000);
    Searched five = search_with(game->world, (SearchOptions){.seed = 5, .threads = 5}, 40000);
    Searched other = search_with(game->world, (SearchOptions){.seed = 6, .threads = 1}, 40000);
    assert_int_equal(one.end, SEARCH_SPENT);
    assert_int_equal(one.status.frames, five.status.frames);
    assert_int_equal(one.status.cells, five.status.cells);
    assert_same_routes(&one.route, &five.route);
    assert_int_not_equal(one.status.frames, other.status.frames);
    route_free(&one.route);
    route_free(&five.route);
    route_free(&other.route);
    game_free(game);
}

/* Were a session played again any different from the one dropped, its routes would not replay. */
TEST(with_no_memory_to_spare_it_plays_dropped_sessions_again)
{
    Game *game = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    Query goal;
    assert_true(query_parse(&game->world->vocabulary, "FLAG 1, MONEY 8, MAP pond", &game->arena,
                            &goal, &(Error){0}));
    Searched tight = search_with(game->world, (SearchOptions){.goal = &goal, .memory = 1}, PLENTY);
    assert_int_equal(tight.end, SEARCH_FOUND);
    assert_true(route_reaches(game->world, &tight.route, &goal));
    route_free(&tight.route);
    game_free(game);
}

TEST(it_ends_once_nothing_new_turns_up_or_it_is_told_to)
{
    Game *game = game_of(WORLD(""), {"maps/field.json", "{" YARD "}"});
    atomic_bool stop = false;
    SearchOptions options = {.goal = &game->world->goal, .stop = &stop};
    Searched searched = search_with(game->world, options, PLENTY);
    assert_int_equal(searched.end, SEARCH_SETTLED);
    route_free(&searched.route);

    stop = true;
    searched = search_with(game->world, options, PLENTY);
    assert_int_equal(searched.end, SEARCH_STOPPED);
    assert_int_equal(searched.status.frames, 0);
    route_free(&searched.route);
    game_free(game);
}

TEST(shortening_leaves_out_detours_and_what_follows_the_goal)
{
    Game *game = errand_world();
    const World *world = game->world;
    Searched found = search_with(world, (SearchOptions){.goal = &world->goal}, PLENTY);
    Route padded = route_begin(found.route.seed, 1);
    for (int i = 0; i < 40; i++)
        ARRAY_PUSH(padded.moves, (Move){.kind = MOVE_REST, .frames = 60});
    route_append(&padded, found.route.moves.items + 1, found.route.moves.count - 1);
    ARRAY_PUSH(padded.moves, (Move){.kind = MOVE_REST, .frames = 600});

    route_shorten(world, &padded,
                  &(Shortening){arrived_at_goal, &world->goal, 1, .frames = PLENTY});
    assert_true(route_reaches(world, &padded, &world->goal));
    assert_in_range(route_duration(world, &padded), 1, route_duration(world, &found.route));
    route_free(&padded);
    route_free(&found.route);
    game_free(game);
}

TEST(testing_a_goal_of_chance_leaves_the_session_as_it_was)
{
    Game *game = game_with("");
    join(game, "Ana");
    Query goal;
    assert_true(
        query_parse(&game->world->vocabulary, "RANDOM 1", &game->arena, &goal, &(Error){0}));
    uint64_t before = game->session->random.state;
    assert_true(survey_holds(game->session, &goal));
    assert_int_equal(game->session->random.state, before);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_proof_replays_and_tells_what_was_reached),
        cmocka_unit_test(threads_do_not_change_the_answer),
        cmocka_unit_test(with_no_memory_to_spare_it_plays_dropped_sessions_again),
        cmocka_unit_test(it_ends_once_nothing_new_turns_up_or_it_is_told_to),
        cmocka_unit_test(shortening_leaves_out_detours_and_what_follows_the_goal),
        cmocka_unit_test(testing_a_goal_of_chance_leaves_the_session_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
