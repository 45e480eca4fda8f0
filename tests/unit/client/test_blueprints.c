#include <sodium.h>
#include <string.h>
#include <zlib.h>

#include "client-sample/lib/client.h"
#include "tests/test.h"

static Arena arena;
static BlueprintShelf shelf;
static Error error;

static BlueprintEvent with_data(const char *data)
{
    uint8_t hash[BLUEPRINT_HASH_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)data, strlen(data), NULL, 0);
    char *text = ARENA_NEW(&arena, BlueprintHash)->text;
    sodium_bin2hex(text, sizeof(BlueprintHash), hash, sizeof hash);
    return (BlueprintEvent){BLUEPRINT_EVENT, .hash = text, .data = data};
}

static BlueprintEvent packed(const Blueprint *blueprint)
{
    Bytes plain = {0};
    message_encode(&plain, &BLUEPRINT_SHAPE, blueprint);
    uint8_t deflated[256];
    uLongf size = sizeof deflated;
    assert_int_equal(compress(deflated, &size, plain.items, plain.count), Z_OK);
    ARRAY_FREE(plain);
    size_t room = 2 * sizeof deflated;
    return with_data(sodium_bin2base64(arena_alloc(&arena, room, 1), room, deflated, size,
                                       sodium_base64_VARIANT_ORIGINAL));
}

static BlueprintEvent of_entities(const int32_t *rows, size_t count)
{
    return packed(
        &(Blueprint){.entity_patterns = {&(EntityInfo){0}, 1}, .entities = {rows, count}});
}

/* A map of two entities, with the ids `first` and the next. */
static BlueprintEvent pair_from(int32_t first)
{
    int32_t rows[] = {0, first, 0, 0, 0, 0, 1, 0, 0, 0};
    return of_entities(rows, COUNT_OF(rows));
}

static BlueprintEvent without_data(BlueprintEvent event)
{
    event.data = NULL;
    return event;
}

/* The first entity of the map that follows the event, or 0 if either is refused. */
static int32_t first_entity(BlueprintEvent event)
{
    Bytes bytes = {0};
    message_encode(&bytes, &BLUEPRINT_EVENT_SHAPE, &event);
    Blueprint blueprint;
    bool sound = blueprint_shelf_take(&shelf, (Slice){bytes.items, bytes.count}, &error) &&
                 blueprint_shelf_unpack(&shelf, &blueprint, &arena, &error);
    ARRAY_FREE(bytes);
    return sound ? blueprint_entity(&blueprint, 0).id : 0;
}

static int tidy_up(void **state)
{
    (void)state;
    blueprint_shelf_free(&shelf);
    arena_free(&arena);
    return 0;
}

TEST(the_eight_used_last_are_held)
{
    for (int32_t id = 21; id <= 28; id++)
        assert_int_equal(first_entity(pair_from(id)), id);
    assert_int_equal(first_entity(without_data(pair_from(21))), 21);
    assert_int_equal(first_entity(pair_from(29)), 29);
    assert_int_equal(first_entity(without_data(pair_from(22))), 0);
    assert_non_null(strstr(error.message, "never sent"));
    assert_int_equal(first_entity(without_data(pair_from(21))), 21);
    for (int32_t id = 23; id <= 29; id++)
        assert_int_equal(first_entity(without_data(pair_from(id))), id);
}

TEST(another_server_is_told_of_none)
{
    blueprint_shelf_open(&shelf, NULL, &(PublicKey){{1}});
    assert_int_equal(first_entity(pair_from(20)), 20);
    blueprint_shelf_open(&shelf, NULL, &(PublicKey){{1}});
    assert_int_equal(shelf.held.count, 1);
    blueprint_shelf_open(&shelf, NULL, &(PublicKey){{2}});
    assert_int_equal(shelf.held.count, 0);
}

TEST(damaged_ones_are_refused)
{
    BlueprintEvent event = pair_from(20);
    event.omitted.items = (int32_t[]){20, 99};
    event.omitted.count = 1;
    assert_int_equal(first_entity(event), 21);
    event.omitted.count = 2;
    assert_int_equal(first_entity(event), 0);

    event = pair_from(20);
    event.data = pair_from(30).data;
    assert_int_equal(first_entity(event), 0);
    event.hash = "../file";
    assert_int_equal(first_entity(event), 0);
    assert_int_equal(first_entity(with_data("not base64")), 0);
    assert_int_equal(first_entity(with_data("AAAA")), 0);
    assert_int_equal(first_entity(with_data("")), 0);
}

TEST(rows_that_make_no_sense_are_refused)
{
    static const int32_t ROWS[][2 * ENTITY_ROW] = {
        {0, 20, 0, 0, 0, 1, 1, 0, 0, 0},         {-1, 20, 0, 0, 0, 1, 1, 0, 0, 0},
        {0, 20, 0, 0, 0, 0, 0, 0, 0, 0},         {0, 20, MAX_COORDINATE, 0, 0, 0, 1, 1, 0, 0},
        {0, 20, 1, 0, 0, 0, 1, INT32_MAX, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        assert_int_equal(first_entity(of_entities(ROWS[i], COUNT_OF(ROWS[i]))), 0);
        assert_non_null(strstr(error.message, "out of"));
    }
    assert_int_equal(first_entity(of_entities(ROWS[0], ENTITY_ROW)), 20);
    assert_int_equal(first_entity(of_entities(ROWS[0], ENTITY_ROW - 1)), 0);
}

TEST(a_large_pattern_cannot_be_repeated_without_end)
{
    enum { LEGS = 1000, FITTING = 2000, TOO_MANY = 2100 };
    Collider pattern = {.route = {ARENA_ARRAY(&arena, Leg, LEGS), LEGS}};
    Blueprint blueprint = {
        .collider_patterns = {&pattern, 1},
        .colliders = {ARENA_ARRAY(&arena, int32_t, (size_t)TOO_MANY * COLLIDER_ROW),
                      (size_t)FITTING * COLLIDER_ROW}};
    assert_true(blueprint_from_wire(&blueprint, &error));
    blueprint.colliders.count = (size_t)TOO_MANY * COLLIDER_ROW;
    assert_false(blueprint_from_wire(&blueprint, &error));
    assert_non_null(strstr(error.message, "over 16 MiB"));
}

TEST(what_a_blueprint_placed_is_shown_and_can_move_change_and_vanish)
{
    static SbClient client;
    Scenery *scenery = &client.scenery;
    char item[] = "coin";
    int32_t colliders[] = {0, 0, 0, 0, UNIT, 2 * UNIT, UNIT};
    int32_t entities[] = {0, 20, UNIT, 0, 0, 0, 21, 2 * UNIT, 0, 0, 0, 22, 3 * UNIT, 0, 0};
    Blueprint blueprint = {{&(Collider){.kind = COLLIDER_SOLID, .entity = 22, .look = item}, 1},
                           {&(EntityInfo){.kind = ENTITY_ITEM, .item = item, .inside = -1}, 1},
                           {colliders, COUNT_OF(colliders)},
                           {entities, COUNT_OF(entities)}};
    scenery_apply_event(scenery, &(Event){.type = EVENT_MAP}, 1);
    scenery_furnish(scenery, &blueprint, 100);
    item[0] = 'j';
    entities[2] = 0;

    const SbEntity *first = sb_entity_at(&client, 0);
    assert_true(sb_entity_at(&client, 1)->position.x == 2 && first->position.x == 1);
    assert_true(first->id == 20 && first->kind == SB_ENTITY_ITEM && first->inside == -1);
    assert_string_equal(first->item, "coin");
    assert_string_equal(first->name, "");
    assert_string_equal(sb_collider_at(&client, 0)->look, "coin");
    assert_true(sb_collider_at(&client, 0)->max.y == 2 && scenery->exists[22]);
    assert_true(!sb_worn(&client, 20, "weapon") && !sb_sprite(&client, 20));

    EntityRow moved = {.id = 20, .x = 2 * UNIT / ROW_GRAIN};
    scenery_apply_view(scenery, &(View){.frame = 104, .rows = &moved, .row_count = 1}, false);
    EntityInfo told[] = {{.id = 21, .item = "key", .position.x = 4 * UNIT}, {.id = 1}};
    scenery_apply_event(scenery, &(Event){EVENT_ENTITIES, 104, .entities = {told, 2}}, 1);
    scenery_apply_event(scenery, &(Event){EVENT_VANISHED, .vanished = 22}, 1);
    client.stats.clock = 102 + TRACK_DELAY_FRAMES;
    assert_true(sb_find_entity(&client, 20)->position.x == 1.5F);
    assert_true(sb_find_entity(&client, 21)->position.x == 3);
    assert_string_equal(sb_entity_at(&client, 1)->item, "coin");
    assert_string_equal(sb_entity_at(&client, 2)->item, "key");
    assert_true(!sb_entity_at(&client, 3) && !scenery->exists[22]);
    scenery_free(scenery);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_eight_used_last_are_held, tidy_up),
        cmocka_unit_test_teardown(another_server_is_told_of_none, tidy_up),
        cmocka_unit_test_teardown(damaged_ones_are_refused, tidy_up),
        cmocka_unit_test_teardown(rows_that_make_no_sense_are_refused, tidy_up),
        cmocka_unit_test_teardown(a_large_pattern_cannot_be_repeated_without_end, tidy_up),
        cmocka_unit_test(what_a_blueprint_placed_is_shown_and_can_move_change_and_vanish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
