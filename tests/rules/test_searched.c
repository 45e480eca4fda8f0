/* The search as a fuzzer: the routes that it finds, and random play beyond them, under the audit.
 */
#include "server/prove/search/search.h"
#include "tests/rules/game.h"

enum { SEARCH_FRAMES = 150000, AUDITED_ROUTES = 12, FURTHER_MOVES = 60 };

/* A frame that saves nothing is compared now and then: what it failed to save would still differ.
 */
static void audit(void *context, const PlayedFrame *frame)
{
    Game *game = context;
    const SaveBatch *changes = &frame->outcome->changes;
    game->session = (Session *)frame->session;
    if (changes->records.count || changes->ledger.count || session_frame(frame->session) % 16 == 0)
        audit_step(game, changes);
}

/* Returns how many rows the ledger got. */
static size_t play_audited(const World *world, const Route *route, int players, uint64_t seed)
{
    Game books = {0};
    Play play = {.world = world, .watcher = {audit, &books}};
    play.session = route_play(world, route, play.watcher);
    Random random = {seed};
    Move move = route->moves.items[route->moves.count - 1];
    for (int i = 0; i < FURTHER_MOVES; i++) {
        move = move_choose(&play, players, &move, &random);
        move_perform(&play, move);
    }
    size_t rows = books.ledger.count;
    session_free(play.session);
    ARRAY_FREE(books.save);
    ARRAY_FREE(books.ledger);
    arena_free(&books.arena);
    return rows;
}

static void search_and_audit(const char *folder, int players)
{
    Game *game = game_in(folder);
    Route start = route_begin(1, players);
    SearchOptions options = {
        .goal = &game->world->goal, .players = players, .seed = 1, .threads = 2};
    Search *search = search_create(game->world, &start, &options);
    search_run(search, SEARCH_FRAMES);
    size_t stages = search_status(search).stages, rows = 0;
    assert_true(stages > 1);
    for (size_t i = 1; i <= AUDITED_ROUTES; i++) {
        Route route = search_stage_route(search, (stages - 1) * i / AUDITED_ROUTES);
        rows += play_audited(game->world, &route, players, i);
        route_free(&route);
    }
    assert_true(rows > AUDITED_ROUTES);
    search_free(search);
    route_free(&start);
    game_free(game);
}

static void the_ledger_balances_wherever_one_player_gets_in_the_demo(void **state)
{
    (void)state;
    search_and_audit(SOURCE_ROOT "/deploy/worlds/demo", 1);
}

static void the_ledger_balances_wherever_two_get_in_the_starter(void **state)
{
    (void)state;
    search_and_audit(SOURCE_ROOT "/deploy/worlds/starter", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ledger_balances_wherever_one_player_gets_in_the_demo),
        cmocka_unit_test(the_ledger_balances_wherever_two_get_in_the_starter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
