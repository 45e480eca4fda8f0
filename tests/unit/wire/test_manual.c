/* docs/client/protocol.md has to name everything that can be on the wire. */
#include "tests/test.h"

#include <string.h>

#include "base/file.h"
#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "protocol/wire/replicated.h"

static Arena arena;

static void assert_mentioned(const char *text)
{
    static FileBytes manual;
    Error error;
    if (!manual.bytes &&
        !file_read(SOURCE_ROOT "/docs/client/protocol.md", 1 << 20, &arena, &manual, &error))
        fail_msg("docs/client/protocol.md: %s", error.message);
    else if (!strstr(manual.bytes, text))
        fail_msg("docs/client/protocol.md does not mention %s", text);
}

static void assert_named(const char *name)
{
    assert_mentioned(arena_format(&arena, "`%s`", name));
}

static void assert_shape_named(const Shape *shape);

static void assert_fields_named(const Field *fields)
{
    for (const Field *field = fields; field && field->name; field++) {
        assert_named(field->name);
        for (const char *const *name = field->names; name && *name; name++)
            assert_named(*name);
        if (field->shape)
            assert_shape_named(field->shape);
    }
}

static void assert_shape_named(const Shape *shape)
{
    assert_fields_named(shape->fields);
    for (size_t tag = 1; tag < shape->case_count; tag++) {
        assert_named(shape->cases[tag].name);
        assert_fields_named(shape->cases[tag].fields);
    }
}

TEST(every_message_record_field_and_name_is_described)
{
    assert_shape_named(&REQUEST_SHAPE);
    assert_shape_named(&EVENT_SHAPE);
}

TEST(every_reason_is_listed_with_its_number)
{
    for (int i = 0; REASON_NAMES[i]; i++)
        assert_mentioned(arena_format(&arena, "| %d | `%s` |", i, REASON_NAMES[i]));
}

TEST(every_replicated_field_is_listed_with_its_bit)
{
    for (size_t i = 0; i < COUNT_OF(ROW_FIELDS); i++)
        assert_mentioned(arena_format(&arena, "| %zu | `%s` |", i, ROW_FIELDS[i].name));
    for (size_t i = 0; i < COUNT_OF(SELF_FIELDS); i++)
        assert_mentioned(arena_format(&arena, "| %zu | `%s` |", i, SELF_FIELDS[i].name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_record_field_and_name_is_described),
        cmocka_unit_test(every_reason_is_listed_with_its_number),
        cmocka_unit_test(every_replicated_field_is_listed_with_its_bit),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
