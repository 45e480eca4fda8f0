/* Resting items take no Entity until something needs one, and that changes nothing else. */
#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/map.h"
#include "server/sim/digest.h"
#include "tests/rules/game.h"

#define COIN(keys) "{type: 'item', item: 'MoneySmall', " keys "},"

/* For each placed entity: 'E' if the map keeps an Entity for it. */
static void assert_kept(const Guest *guest, const char *expected)
{
    char kept[8] = "";
    const Map *map = player_of(guest)->map;
    for (size_t i = 0; i < map->placed.count && i + 1 < sizeof kept; i++)
        kept[i] = map->placed.items[i] ? 'E' : '-';
    assert_string_equal(kept, expected);
}

static uint64_t hash_of(const Game *game)
{
    Arena scratch = {0};
    uint64_t hash = session_hash(game->session, 0, &scratch);
    arena_free(&scratch);
    return hash;
}

TEST(items_that_rest_or_never_appeared_are_not_kept)
{
    Game *game = game_with(COIN("position: [20, 0, 0]") COIN("position: [20, 3, 4]") COIN(
        "position: [20, 0, 8], timer: 500") COIN("position: [20, 0, 12], requires: [2]"));
    Guest *ana = join(game, "Ana");
    assert_near(seen_placed(ana, 0)->position, 20, 0, 0);
    assert_string_equal(seen_placed(ana, 0)->item, "MoneySmall");
    assert_null(seen_placed(ana, 3));
    hash_of(game);
    assert_kept(ana, "-EE-");
    game_free(game);
}

TEST(walking_unfolds_what_is_in_reach_but_not_what_is_overhead)
{
    Game *game =
        game_of({"maps/field.json",
                 "{solids: [" FLOOR ", {min: [2, 5, -2], max: [6, 6, 2]}], entities: [" COIN(
                     "position: [4, 6, 0]") COIN("position: [8, 0, 0]") "]}"});
    Guest *ana = join(game, "Ana");
    assert_kept(ana, "--");
    walk_to(ana, 4, 0);
    press(ana, BUTTON_INTERACT);
    walk_to(ana, 8, 0);
    assert_int_equal(saved_money(game), 1);
    assert_kept(ana, "-E");
    game_free(game);
}

TEST(unfolding_leaves_the_hash_as_it_was)
{
    Game *game =
        game_with(COIN("position: [20, 0, 0]") COIN("position: [20, 0, 4], requires: [2]"));
    Guest *ana = join(game, "Ana");
    uint64_t before = hash_of(game);
    map_placed(player_of(ana)->map, 0);
    map_placed(player_of(ana)->map, 1);
    assert_kept(ana, "EE");
    assert_int_equal(hash_of(game), before);
    game_free(game);
}

TEST(an_unfolded_item_is_just_as_one_that_was_never_folded)
{
    Game *game = game_with(COIN("position: [20, 0, 0]"));
    Guest *ana = join(game, "Ana");
    Map *map = player_of(ana)->map;
    StandIn room;
    uint64_t peeked = layout_hash(0, entity_layout(NULL), map_peek(map, FIRST_PLACED_ID, &room));
    assert_kept(ana, "-");
    assert_int_equal(layout_hash(0, entity_layout(NULL), map_entity(map, FIRST_PLACED_ID)), peeked);
    Entity *item = map_entity(map, FIRST_PLACED_ID);
    entity_remove(item);
    item->spent = false;
    map_apply_conditions(map); /* which places it afresh */
    run(game, 1);
    assert_int_equal(layout_hash(0, entity_layout(NULL), map_entity(map, FIRST_PLACED_ID)), peeked);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_that_rest_or_never_appeared_are_not_kept),
        cmocka_unit_test(walking_unfolds_what_is_in_reach_but_not_what_is_overhead),
        cmocka_unit_test(unfolding_leaves_the_hash_as_it_was),
        cmocka_unit_test(an_unfolded_item_is_just_as_one_that_was_never_folded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
