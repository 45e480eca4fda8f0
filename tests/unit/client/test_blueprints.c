#include <sodium.h>
#include <string.h>
#include <zlib.h>

#include "client-sample/lib/world/blueprints.h"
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

/* A map of two entities, with the ids `first` and the next. */
static BlueprintEvent pair_from(int32_t first)
{
    EntityInfo entities[] = {{.id = first}, {.id = first + 1}};
    Bytes plain = {0};
    message_encode(&plain, &BLUEPRINT_SHAPE, &(Blueprint){.entities = {entities, 2}});
    uint8_t deflated[256];
    uLongf size = sizeof deflated;
    assert_int_equal(compress(deflated, &size, plain.items, plain.count), Z_OK);
    ARRAY_FREE(plain);
    size_t room = 2 * sizeof deflated;
    return with_data(sodium_bin2base64(arena_alloc(&arena, room, 1), room, deflated, size,
                                       sodium_base64_VARIANT_ORIGINAL));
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
    Event map = {.type = EVENT_MAP};
    Event entities;
    bool sound = blueprint_shelf_take(&shelf, (Slice){bytes.items, bytes.count}, &error) &&
                 blueprint_shelf_complete(&shelf, &map, &entities, &arena, &error);
    ARRAY_FREE(bytes);
    return sound ? entities.entities.items[0].id : 0;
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_eight_used_last_are_held, tidy_up),
        cmocka_unit_test_teardown(another_server_is_told_of_none, tidy_up),
        cmocka_unit_test_teardown(damaged_ones_are_refused, tidy_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
