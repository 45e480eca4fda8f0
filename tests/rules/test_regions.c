/* What the regions of a map rule out, and that play never does what they rule out. */
#include <string.h>

#include "server/content/entities/item.h"
#include "server/content/entities/puzzle.h"
#include "server/prove/reason/ground/pits.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "tests/rules/game.h"

/* The regions that can be reached from one. Only an entity called "absent" is not there. */
static bool *reached_from(const Regions *regions, const MapDef *map, int32_t start)
{
    bool *reached = NEW_ARRAY(bool, (size_t)regions_count(regions));
    ARRAY(int32_t) queue = {0};
    ARRAY_PUSH(queue, start);
    reached[start] = true;
    for (size_t i = 0; i < queue.count; i++) {
        Ways ways = regions_ways_from(regions, queue.items[i]);
        ARRAY_EACH (const Way, way, ways) {
            const char *name = way->entity < 0 ? NULL : map->entities.items[way->entity].name;
            bool absent = name && strcmp(name, "absent") == 0;
            if (reached[way->to] || absent != (way->kind == WAY_IF_ABSENT))
                continue;
            reached[way->to] = true;
            ARRAY_PUSH(queue, way->to);
        }
    }
    ARRAY_FREE(queue);
    return reached;
}

static bool reaches_first_entity(const Game *game)
{
    const MapDef *map = game->world->start_map;
    Regions *regions = regions_build(game->world, map);
    bool *reached = reached_from(regions, map, regions_at(regions, (Vec3){0}, INSIDE_OUTDOORS));
    bool reaches = reached[regions_of_entity(regions, 0)];
    free(reached);
    regions_free(regions);
    return reaches;
}

static Game *game_on(const char *solids, const char *entities)
{
    Arena arena = {0};
    Game *game = game_of({"maps/field.json", arena_format(&arena, "{solids: [%s], entities: [%s]}",
                                                          solids, entities)});
    arena_free(&arena);
    return game;
}

#define YARD "{min: [-10, -1, -10], max: [10, 0, 10]}"
#define LEDGE(top) YARD ", {min: [4, 0, -3], max: [10, " #top ", 3]}"
#define ISLAND(x) YARD ", {min: [" #x ", -1, -3], max: [40, 0, 3]}"
#define SPOT(x, y) "{type: 'zone', name: 'spot', size: [1, 1, 1], position: [" #x ", " #y ", 0]}"
#define KEY(x, y) "{type: 'item', item: 'key', position: [" #x ", " #y ", 0]}"
#define GATE(name, height, width) \
    ", {type: 'gate', name: '" name "', position: [3, 0, 0], size: [1, " #height ", " #width "]}"
#define SPRING(name, more) ", {type: 'spring', name: '" name "', position: [2, 0, 0], " more "}"

static const struct {
    const char *what, *solids, *entities;
    bool reached; /* the first entity, from the origin */
} CASES[] = {
    {"a ledge as high as a jump", LEDGE(1.25), SPOT(8, 1.25), true},
    {"a higher ledge", LEDGE(1.3), SPOT(8, 1.3), false},
    {"a crate to climb", LEDGE(2), SPOT(8, 2) ", {type: 'crate', position: [-3, 0, 0]}", true},
    {"too small a crate", LEDGE(3), SPOT(8, 3) ", {type: 'crate', position: [-3, 0, 0]}", false},
    {"a strong spring", LEDGE(6), SPOT(8, 6) SPRING("s", "height: 22"), true},
    {"a weak spring", LEDGE(6), SPOT(8, 6) SPRING("s", "height: 15"), false},
    {"a spring that is not there", LEDGE(6), SPOT(8, 6) SPRING("absent", "height: 22"), false},
    {"a spring with a target", LEDGE(9), SPOT(8, 9) SPRING("s", "jump_to: [6, 9, 0]"), true},
    {"a narrow gap", ISLAND(14), SPOT(30, 0), true},
    {"a wide gap", ISLAND(16), SPOT(30, 0), false},
    {"a ferry", ISLAND(26),
     SPOT(30, 0) ", {type: 'platform', position: [12, -0.5, 0], path: [[24, -0.5, 0]]}", true},
    {"a ferry that stops short", ISLAND(26),
     SPOT(30, 0) ", {type: 'platform', position: [12, -0.5, 0], path: [[15, -0.5, 0]]}", false},
    {"a key behind a gate", YARD, KEY(5, 0) GATE("g", 4, 40), false},
    {"a gate that opens", YARD, KEY(5, 0) GATE("absent", 4, 40), true},
    {"a gate to jump over", YARD, KEY(9, 0) GATE("g", 1, 40), true},
    {"a gate to jump round", YARD, KEY(9, 0) GATE("g", 4, 20), true},
    {"a key to fetch across a gap", ISLAND(16), KEY(17, 0), true},
    {"a key too far to fetch", ISLAND(20), KEY(21, 0), false},
    {"a key too high to fetch", LEDGE(2.5), KEY(6, 2.5), false},
    {"a key that falls", YARD, KEY(5, 20), true},
    {"a gap as wide as a body",
     YARD ", {min: [3, 0, -20], max: [4, 4, 0]}, {min: [3, 0, 1], max: [4, 4, 20]}", SPOT(8, 0),
     true},
    {"a narrower gap",
     YARD ", {min: [3, 0, -20], max: [4, 4, 0]}, {min: [3, 0, 0.9], max: [4, 4, 20]}", SPOT(8, 0),
     false},
    {"a slit too low", YARD ", {min: [3, 1.5, -20], max: [4, 4, 20]}", SPOT(8, 0), false},
    {"a key to fetch through it", YARD ", {min: [3, 1.5, -20], max: [4, 4, 20]}", KEY(8, 0), true},
    {"an inside with no door", YARD, "{type: 'zone', name: 'z', position: [5, 0, 0], inside: 1}",
     false},
    {"an inside with a door", YARD,
     "{type: 'zone', name: 'z', position: [5, 0, 0], inside: 1}, {type: 'door', position: [-5, 0, "
     "0], to_inside: 1, enter_to: [-7, 0, 0], leave_to: [-3, 0, 0]}",
     true},
    {"a respawn point", ISLAND(26),
     SPOT(30, 0) ", {type: 'respawn_zone', position: [5, 0, 0], point: [28, 0, 0]}", true},
};

/* The door's target is on the ground, under a landing. Its stairs have no other way on to them. */
TEST(a_door_may_walk_a_player_up_stairs_far_above_its_target)
{
    TextBuffer solids = {0};
    text_append(&solids,
                "{min: [-10, -1, -10], max: [2, 0, 10]}, {min: [26, -1, -3], max: [34, 0, 3]}");
    for (int step = 0; step < 24; step++)
        text_append_format(&solids, ", {min: [%d, %g, -3], max: [%d, %g, 3], inside: 1}", 2 + step,
                           0.4 * step, step < 23 ? 3 + step : 34, 0.4 * (step + 1));
    Game *game =
        game_on(text_of(&solids),
                "{type: 'zone', name: 'z', size: [1, 1, 1], position: [33, 9.6, 0], inside: 1}, "
                "{type: 'door', position: [1, 0, 0], to_inside: 1, enter_to: [30, 0, 0], "
                "leave_to: [-3, 0, 0]}");
    Guest *ana = join(game, "Ana");
    put(ana, 1, 0, 0);
    run_until(game, player_of(ana)->body.position.x > 29 * UNIT);
    assert_true(player_of(ana)->body.position.y > 9 * UNIT);
    assert_true(reaches_first_entity(game));
    game_free(game);
    ARRAY_FREE(solids);
}

TEST(tells_what_is_out_of_reach)
{
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Game *game = game_on(CASES[i].solids, CASES[i].entities);
        if (reaches_first_entity(game) != CASES[i].reached) {
            print_error("wrong about %s\n", CASES[i].what);
            wrong++;
        }
        game_free(game);
    }
    assert_int_equal(wrong, 0);
}

/* How far east a running jump, made at the last moment, carries the feet above `height`. */
static double longest_leap(double height)
{
    Game *game = game_on(YARD, "");
    Guest *ana = join(game, "Ana");
    const Body *body = &player_of(ana)->body;
    hold(ana, FULL_STICK, 0, 0);
    run_until(game, body->air_frames == 2);
    hold(ana, FULL_STICK, 0, BUTTON_JUMP);
    run(game, 1);
    assert_true(body->rise > 0);
    run_until(game, body->rise < 0 && body->position.y < height * UNIT);
    double x = (double)body->position.x / UNIT;
    game_free(game);
    return x;
}

static bool reaches_island(double x, double height)
{
    Arena arena = {0};
    Game *game =
        game_on(arena_format(&arena, YARD ", {min: [%f, -40, -3], max: [70, %f, 3]}", x, height),
                arena_format(&arena, "{type: 'zone', name: 'z', position: [65, %f, 0]}", height));
    bool reached = reaches_first_entity(game);
    game_free(game);
    arena_free(&arena);
    return reached;
}

TEST(the_bound_on_a_jump_is_just_beyond_the_longest)
{
    static const double HEIGHTS[] = {1, 0, -3, -20};
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        double edge = longest_leap(HEIGHTS[i]) + 0.5;
        assert_true(reaches_island(edge, HEIGHTS[i]));
        assert_false(reaches_island(edge + 1, HEIGHTS[i]));
    }
}

static const char *warnings_of(TextBuffer *out, const char *solids, const char *entities)
{
    Arena arena = {0};
    faults_of(out, {"maps/field.json",
                    arena_format(&arena, "{solids: [%s], entities: [%s]}", solids, entities)});
    arena_free(&arena);
    return text_of(out);
}

#define EXIT_TO(x) "{type: 'exit', position: [-5, 0, 0], map: 'field', arrive: [" #x ", 0, 0]}"
#define SPIKES(more) ", {type: 'hazard', hazard: 'spikes', position: [5, 0, 0]" more "}"

TEST(check_warns_of_what_is_badly_placed)
{
    static const struct {
        const char *entities, *said; /* "" for nothing */
    } PLACINGS[] = {
        {"{type: 'crate', position: [30, 0, 0]}", "no ground below this crate [over-nothing]"},
        {"{type: 'plate', name: 'p', position: [30, 0, 0]}", "no ground below this plate"},
        {"{type: 'npc', says: 'Hi', position: [30, 0, 0]}", "no ground below this npc"},
        {"{type: 'npc', says: 'Boo', position: [30, 0, 0], allow: ['over-nothing']}", ""},
        {"{type: 'spring', position: [30, 0, 0]}", ""},
        {"{type: 'crate', position: [3, -1, 0]}", "this crate is inside a solid [buried]"},
        {"{type: 'plate', name: 'p', position: [3, -0.125, 0]}", "this plate is inside a solid"},
        {"{type: 'plate', name: 'p', position: [3, -0.1, 0]}", ""},
        {EXIT_TO(5) SPIKES(""), "would land in a hazard (spikes) [bad-arrival]"},
        {EXIT_TO(5) SPIKES(", limit: [3]"), ""},
        {EXIT_TO(6) SPIKES(""), ""},
        {EXIT_TO(3) GATE("g", 2, 2), "would be inside a gate [bad-arrival]"},
    };
    TextBuffer out = {0};
    for (size_t i = 0; i < COUNT_OF(PLACINGS); i++) {
        const char *said = warnings_of(&out, YARD, PLACINGS[i].entities);
        if (!*PLACINGS[i].said || !strstr(said, PLACINGS[i].said))
            assert_string_equal(said, PLACINGS[i].said);
    }
    ARRAY_FREE(out);
}

/* A walled hole beside the yard, from x = 10 to 16. */
#define HOLE(floor)                                                                           \
    "{min: [-10, -9, -10], max: [10, 0, 10]}, {min: [10, -9, -3], max: [16, " #floor ", 3]}," \
    "{min: [16, -9, -4], max: [17, 0, 4]}, {min: [10, -9, 3], max: [16, 0, 4]},"              \
    "{min: [10, -9, -4], max: [16, 0, -3]}"

static size_t count_pits(const char *solids, const char *entities)
{
    Game *game = game_on(solids, entities);
    Regions *regions = regions_build(game->world, game->world->start_map);
    Diagnostics diagnostics = {0};
    pits_report(game->world, &regions, &diagnostics);
    size_t count = diagnostics.warnings;
    diagnostics_free(&diagnostics);
    regions_free(regions);
    game_free(game);
    return count;
}

TEST(a_pit_is_ground_with_no_way_out)
{
    assert_int_equal(count_pits(HOLE(-4), ""), 1);
    assert_int_equal(count_pits(HOLE(-4), KEY(13, -4)), 1);
    assert_int_equal(count_pits(HOLE(-6) ", {min: [14, -6, -3], max: [16, -4, 3]}", ""), 1);
    assert_int_equal(count_pits(HOLE(-1), ""), 0);
    assert_int_equal(count_pits(HOLE(-4), "{type: 'spring', position: [13, -4, 0], height: 18}"),
                     0);
    assert_int_equal(count_pits(HOLE(-4), "{type: 'spring', position: [13, -4, 0], height: 12}"),
                     1);
    assert_int_equal(
        count_pits(HOLE(-4), "{type: 'hazard', hazard: 'hole', position: [13, -4, 0]}"), 0);
    assert_int_equal(count_pits(HOLE(-4) ", {min: [10, -1, -3], max: [16, 0, 3]}", ""), 0);
    assert_int_equal(count_pits(YARD ", {min: [10, -9, -3], max: [16, -4, 3]}", ""), 0);
}

enum { BLOCKS = 30 };

static double between(Random *random, double least, double most)
{
    return least + 0.25 * random_below(random, (uint32_t)((most - least) * 4) + 1);
}

static void add_random_entity(TextBuffer *out, Random *random, int index, Vec3 on)
{
    double x = (double)on.x / UNIT, y = (double)on.y / UNIT, z = (double)on.z / UNIT;
    double a = between(random, 1, 6), b = between(random, -6, 6), c = between(random, 0.5, 4);
    text_append_format(out, "{name: 'e%d', position: [%g, %g, %g], ", index, x, y, z);
    switch (random_below(random, 16)) {
    case 0:
        text_append_format(out, "type: 'spring', height: %g},", 8 + 3 * a);
        break;
    case 1:
    case 2:
        text_append_format(out, "type: 'gate', size: [%g, %g, 0.5]},", a, c);
        break;
    case 3:
        text_append_format(out, "type: 'platform', speed: %g, path: [[%g, %g, %g]]},", a, x + b,
                           y + c, z);
        break;
    case 4:
        text_append_format(out, "type: '%s'},", index % 3 ? "switch" : "crate");
        break;
    case 5:
    case 6:
        text_append_format(out, "type: 'switch'},");
        break;
    default:
        text_append_format(out, "type: 'item', item: 'MoneySmall'},");
    }
}

/* Blocks adrift at many heights, with something on most. `tops` gets a point on each. */
static Game *random_game(Random *random, Vec3 *tops, int count)
{
    TextBuffer solids = {0}, entities = {0};
    for (int i = 0; i < count; i++) {
        double x = between(random, -14, 14), y = between(random, 0, 7);
        double z = between(random, -14, 14), high = between(random, 0.25, 4);
        double wide = between(random, 1, 6), deep = between(random, 1, 6);
        text_append_format(&solids, "{position: [%g, %g, %g], size: [%g, %g, %g]},", x, y - high, z,
                           wide, high, deep);
        tops[i] = units(x, y, z);
        if (i % 2)
            add_random_entity(&entities, random, i, tops[i]);
    }
    Game *game = game_on(text_of(&solids), text_of(&entities));
    ARRAY_FREE(solids);
    ARRAY_FREE(entities);
    return game;
}

typedef struct Tally {
    int ruled_out, moved, used;
} Tally;

static bool is_used(const Map *map, size_t index)
{
    const Entity *entity = map_entity(map, FIRST_PLACED_ID + (int32_t)index);
    const EntityDef *def = &map->def->entities.items[index];
    return as_pickup(def) ? !entity : as_switch(def) && (entity->marks & MARK_ON);
}

static void act_at_random(Guest *guest, Random *random)
{
    int x = (int)guest->held.x, z = (int)guest->held.z;
    if (random_below(random, 40) == 0 || (!x && !z)) {
        x = (int)random_below(random, 201) - 100;
        z = (100 - abs(x)) * (random_below(random, 2) ? 1 : -1);
        x = clamp_int(2 * (int64_t)x, -100, 100);
        z = clamp_int(2 * (int64_t)z, -100, 100);
    }
    uint32_t roll = random_below(random, 60);
    bool leaps = player_of(guest)->body.air_frames == 2 || roll < 2;
    hold(guest, x, z,
         leaps       ? BUTTON_JUMP
         : roll == 2 ? BUTTON_THROW
         : roll < 9  ? BUTTON_INTERACT
                     : 0);
}

/* Plays from one spot until the player falls away. */
static void play_from(Game *game, const Regions *regions, Vec3 top, Random *random, Tally *tally)
{
    int32_t start = regions_at(regions, top, INSIDE_OUTDOORS);
    if (start == regions_everywhere(regions))
        return;
    const MapDef *def = game->world->start_map;
    bool *reached = reached_from(regions, def, start);
    for (size_t i = 0; i < def->entities.count; i++)
        tally->ruled_out += !reached[regions_of_entity(regions, i)];
    restart_with(game, (SaveRecord){RECORD_PLAYER, .player = {"Ana", "field", top, INSIDE_OUTDOORS,
                                                              top, .entrance = top}});
    Guest *ana = join(game, "Ana");
    const Body *body = &player_of(ana)->body;
    bool was_used[BLOCKS] = {0};
    for (size_t i = 0; i < def->entities.count; i++)
        was_used[i] = is_used(player_of(ana)->map, i);
    for (int frame = 0; frame < 240 && body->position.y > -5 * UNIT; frame++) {
        act_at_random(ana, random);
        run(game, 1);
        int32_t region = regions_at(regions, body->position, INSIDE_OUTDOORS);
        if (body->grounded && region != regions_everywhere(regions)) {
            assert_true(reached[region]);
            tally->moved += region != start;
        }
    }
    for (size_t i = 0; i < def->entities.count; i++) {
        if (is_used(player_of(ana)->map, i) != was_used[i]) {
            assert_true(reached[regions_of_entity(regions, i)]);
            tally->used++;
        }
    }
    free(reached);
}

TEST(play_does_nothing_that_is_ruled_out)
{
    const char *more = getenv("SPRINGBERRY_REGION_WORLDS");
    long worlds = more ? strtol(more, NULL, 10) : 25;
    Tally tally = {0};
    for (long seed = 0; seed < worlds; seed++) {
        Random random = {(uint64_t)seed};
        Vec3 tops[BLOCKS];
        Game *game = random_game(&random, tops, BLOCKS);
        Regions *regions = regions_build(game->world, game->world->start_map);
        for (int i = 0; i < BLOCKS; i++)
            play_from(game, regions, tops[i], &random, &tally);
        regions_free(regions);
        game_free(game);
    }
    print_message("%d ruled out, %d frames elsewhere, %d used\n", tally.ruled_out, tally.moved,
                  tally.used);
    assert_true(tally.ruled_out > 100 && tally.moved > 100 && tally.used > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_may_walk_a_player_up_stairs_far_above_its_target),
        cmocka_unit_test(tells_what_is_out_of_reach),
        cmocka_unit_test(the_bound_on_a_jump_is_just_beyond_the_longest),
        cmocka_unit_test(check_warns_of_what_is_badly_placed),
        cmocka_unit_test(a_pit_is_ground_with_no_way_out),
        cmocka_unit_test(play_does_nothing_that_is_ruled_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
