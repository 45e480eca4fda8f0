/* The decoders agree with the published test vectors. */
#include "tests/test.h"

#include <string.h>

#include "client-sample/lib/world/blueprints.h"
#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "protocol/wire/replicated.h"
#include "protocol/wire/snapshot.h"
#include "tests/unit/vectors/vectors.h"

static Arena arena;
static json_object *vectors;

/* Returns the vector's meaning, if it has one. */
static json_object *assert_outcome(json_object *vector, Decoded decoded)
{
    static const char *const OUTCOMES[] = {
        [DECODED_OK] = "ok", [DECODED_IGNORED] = "ignored", [DECODED_MALFORMED] = "malformed"};
    if (strcmp(string_of(member(vector, "outcome")), OUTCOMES[decoded]) != 0)
        fail_msg("\"%s\" was %s", string_of(member(vector, "name")), OUTCOMES[decoded]);
    return member(vector, "means");
}

static void assert_number(int64_t number, json_object *expected)
{
    assert_int_equal(number, json_object_get_int64(expected));
}

static void assert_struct(const Shape *shape, const void *value, json_object *expected);

static void assert_element(const Field *field, const void *element, json_object *expected)
{
    switch (field->type) {
    case FIELD_BOOL:
        assert_number(*(const bool *)element, expected);
        break;
    case FIELD_INT:
        assert_number(*(const int32_t *)element, expected);
        break;
    case FIELD_LONG:
        assert_number(*(const int64_t *)element, expected);
        break;
    case FIELD_TEXT: {
        const char *text = *(const char *const *)element;
        assert_string_equal(text ? text : "", string_of(expected));
        break;
    }
    case FIELD_VEC:
        assert_number(((const Vec3 *)element)->x, at(expected, 0));
        assert_number(((const Vec3 *)element)->y, at(expected, 1));
        assert_number(((const Vec3 *)element)->z, at(expected, 2));
        break;
    case FIELD_ENUM:
        assert_string_equal(field_enum_name(field, element),
                            expected ? string_of(expected) : field->names[0]);
        break;
    case FIELD_STRUCT:
        assert_struct(field->shape, element, expected);
        break;
    }
}

static void assert_list(const Field *field, AnyList elements, json_object *expected)
{
    const Shape *shape = field->shape;
    size_t known = 0;
    for (size_t i = 0; i < elements.count; i++) {
        const void *element = field_element(field, elements, i);
        if (field->type != FIELD_STRUCT || !shape->cases ||
            shape_case(shape, element) != &shape->cases[0])
            assert_element(field, element, at(expected, known++));
    }
    assert_int_equal(known, length_of(expected));
}

static void assert_struct(const Shape *shape, const void *value, json_object *expected)
{
    int keys = shape->cases != NULL;
    if (shape->cases)
        assert_string_equal(shape_case(shape, value)->name, string_of(member(expected, "type")));
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));) {
        json_object *wanted = member(expected, field->name);
        AnyList elements = field_elements(field, value);
        keys += wanted != NULL;
        if (field->list)
            assert_list(field, elements, wanted);
        else
            assert_element(field, elements.items, wanted);
    }
    assert_int_equal(keys, expected ? json_object_object_length(expected) : 0);
}

static void assert_messages(const char *group, const Shape *shape)
{
    json_object *list = member(vectors, group);
    bool *covered = ARENA_ARRAY(&arena, bool, shape->case_count);
    for (size_t i = 0; i < length_of(list); i++) {
        void *value = arena_alloc(&arena, 1, shape->size);
        Error error;
        Decoded decoded =
            message_decode(bytes_of(at(list, i), "hex", &arena), shape, value, &arena, &error);
        json_object *means = assert_outcome(at(list, i), decoded);
        if (decoded == DECODED_OK) {
            assert_struct(shape, value, means);
            covered[shape_case(shape, value) - shape->cases] = true;
        }
    }
    for (size_t tag = 1; tag < shape->case_count; tag++)
        if (!covered[tag])
            fail_msg("wire.json has no \"%s\" among its %s", shape->cases[tag].name, group);
}

TEST(requests_decode_as_published)
{
    assert_messages("requests", &REQUEST_SHAPE);
}

TEST(events_decode_as_published)
{
    assert_messages("events", &EVENT_SHAPE);
}

static void assert_input(const InputPacket *input, json_object *means)
{
    json_object *commands = member(means, "commands");
    assert_number(input->snapshot, member(means, "ack"));
    assert_number(input->first, member(means, "first"));
    assert_int_equal(input->count, length_of(commands));
    for (size_t i = 0; i < input->count; i++) {
        assert_number(input->commands[i].x, at(at(commands, i), 0));
        assert_number(input->commands[i].z, at(at(commands, i), 1));
        assert_number(input->commands[i].buttons, at(at(commands, i), 2));
    }
}

TEST(inputs_decode_as_published)
{
    json_object *list = member(vectors, "inputs");
    assert_true(length_of(list) > 0);
    for (size_t i = 0; i < length_of(list); i++) {
        InputPacket input;
        Error error;
        Decoded decoded = input_decode(bytes_of(at(list, i), "hex", &arena), &input, &error);
        json_object *means = assert_outcome(at(list, i), decoded);
        if (decoded == DECODED_OK)
            assert_input(&input, means);
    }
}

static void assert_replicated(const Replicated *fields, size_t count, const void *value,
                              json_object *expected)
{
    for (size_t i = 0; i < count; i++)
        assert_number(replicated_get(&fields[i], value), member(expected, fields[i].name));
}

static void assert_view(const View *view, json_object *means)
{
    json_object *rows = member(means, "rows");
    assert_number(view->frame, member(means, "frame"));
    assert_replicated(SELF_FIELDS, COUNT_OF(SELF_FIELDS), &view->self, member(means, "self"));
    assert_int_equal(view->row_count, length_of(rows));
    for (size_t i = 0; i < view->row_count; i++) {
        assert_number(view->rows[i].id, member(at(rows, i), "id"));
        assert_replicated(ROW_FIELDS, COUNT_OF(ROW_FIELDS), &view->rows[i], at(rows, i));
    }
}

static void assert_chain(const char *group)
{
    json_object *list = member(vectors, group);
    SnapshotHistory history = {0};
    assert_true(length_of(list) > 0);
    for (size_t i = 0; i < length_of(list); i++) {
        const View *view = NULL;
        Error error;
        Decoded decoded =
            snapshot_decode(bytes_of(at(list, i), "hex", &arena), &history, &view, &error);
        json_object *means = assert_outcome(at(list, i), decoded);
        if (decoded == DECODED_OK) {
            assert_view(view, means);
            assert_number(history.withheld, member(means, "withheld"));
        }
    }
    snapshot_history_free(&history);
}

TEST(the_chains_of_snapshots_decode_as_published)
{
    assert_chain("snapshots");
    assert_chain("lean_snapshots");
}

static void assert_blueprint(const Blueprint *blueprint, json_object *means)
{
    json_object *colliders = member(means, "colliders");
    assert_int_equal(blueprint_collider_count(blueprint), length_of(colliders));
    for (size_t i = 0; i < length_of(colliders); i++) {
        Collider collider = blueprint_collider(blueprint, i);
        assert_struct(&COLLIDER_SHAPE, &collider, at(colliders, i));
    }
    json_object *entities = member(means, "entities");
    assert_int_equal(blueprint_entity_count(blueprint), length_of(entities));
    for (size_t i = 0; i < length_of(entities); i++) {
        EntityInfo entity = blueprint_entity(blueprint, i);
        assert_struct(&ENTITY_SHAPE, &entity, at(entities, i));
    }
}

TEST(blueprints_unpack_as_published)
{
    json_object *list = member(vectors, "blueprints");
    BlueprintShelf shelf = {0};
    assert_true(length_of(list) > 0);
    for (size_t i = 0; i < length_of(list); i++) {
        Blueprint blueprint = {0};
        Error error;
        bool sound = blueprint_shelf_take(&shelf, bytes_of(at(list, i), "hex", &arena), &error) &&
                     blueprint_shelf_unpack(&shelf, &blueprint, &arena, &error);
        json_object *means = assert_outcome(at(list, i), sound ? DECODED_OK : DECODED_MALFORMED);
        if (sound)
            assert_blueprint(&blueprint, means);
    }
    blueprint_shelf_free(&shelf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(requests_decode_as_published),
        cmocka_unit_test(events_decode_as_published),
        cmocka_unit_test(inputs_decode_as_published),
        cmocka_unit_test(the_chains_of_snapshots_decode_as_published),
        cmocka_unit_test(blueprints_unpack_as_published),
    };
    vectors = json_object_from_file(SOURCE_ROOT "/protocol/vectors/wire.json");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_object_put(vectors);
    arena_free(&arena);
    return failures;
}
