#include <string.h>

#include "server/content/json/value.h"
#include "server/export/checks.h"
#include "server/export/export.h"

/* Far above any frame, time or total, and exact as a double. */
static const double MAX_LONG = 1e13;
enum { MAX_SAVED_TEXT_BYTES = 1 << 16 };

typedef struct Parser {
    Arena *arena;
    const Diagnostics *diagnostics;
    ExportChecker checker;
} Parser;

static void read_struct(Parser *parser, Node node, const Shape *shape, void *value);

static int64_t read_long(Node node)
{
    double number = node_real(node, -MAX_LONG, MAX_LONG, 0);
    if (number != (double)(int64_t)number)
        node_expected(node, "a whole number");
    return (int64_t)number;
}

static Vec3 read_vector(Node node)
{
    int32_t parts[3] = {0};
    if (node_is_list(node) && node_count(node, MAX_EXPORT_ROWS) == COUNT_OF(parts))
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            Node part = node_at(node, i);
            if (!node_given(part))
                report_error(node_origin(part), "cannot be null");
            parts[i] = node_int(part, -MAX_COORDINATE, MAX_COORDINATE, 0);
        }
    else if (node_given(node))
        node_expected(node, "[x, y, z] in %dths of a unit", UNIT);
    return (Vec3){parts[0], parts[1], parts[2]};
}

static void read_element(Parser *parser, Node node, const Field *field, void *element)
{
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)element = node_bool(node, false);
        break;
    case FIELD_INT:
        *(int32_t *)element = node_int(node, INT32_MIN, INT32_MAX, 0);
        break;
    case FIELD_LONG:
        *(int64_t *)element = read_long(node);
        break;
    case FIELD_TEXT:
        *(const char **)element = node_text(node, MAX_SAVED_TEXT_BYTES, NULL);
        break;
    case FIELD_VEC:
        *(Vec3 *)element = read_vector(node);
        break;
    case FIELD_ENUM:
        *(int *)element = node_choice(node, field->names, 0);
        break;
    case FIELD_STRUCT:
        read_struct(parser, node, field->shape, element);
        break;
    }
}

static void read_field(Parser *parser, Node object, const Field *field, void *value)
{
    bool may_be_absent = field->optional || field->type == FIELD_TEXT;
    Node node = (may_be_absent ? node_get : node_require)(object, field->name);
    if (!field->list) {
        read_element(parser, node, field, (char *)value + field->offset);
        return;
    }
    size_t count = node_count(node, MAX_EXPORT_ROWS);
    size_t size = field_element_size(field);
    char *items = arena_alloc(parser->arena, count, size);
    for (size_t i = 0; i < count; i++) {
        Node item = node_at(node, i);
        if (!node_given(item))
            report_error(node_origin(item), "cannot be null");
        read_element(parser, item, field, items + i * size);
    }
    field_set_list(field, value, (AnyList){items, count});
}

static bool read_tag(Node object, const Shape *shape, int *tag)
{
    Node node = node_require(object, "type");
    const char *name = node_name(node, NULL);
    for (size_t i = 1; name && i < shape->case_count; i++)
        if (text_equal_loosely(shape->cases[i].name, name))
            *tag = (int)i;
    if (name && !*tag)
        node_expected(node, "a type of record that this Springberry knows");
    return *tag != 0;
}

/* A field that could not be read holds a stand-in, which is not worth checking. */
static void read_struct(Parser *parser, Node node, const Shape *shape, void *value)
{
    if (!node_object(node) || (shape->cases && !read_tag(node, shape, value)))
        return;
    size_t errors = parser->diagnostics->errors;
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));)
        read_field(parser, node, field, value);
    if (parser->diagnostics->errors == errors)
        export_check(&parser->checker, node, shape, value);
    node_finish(node);
}

static bool read_heading(Node root)
{
    if (!node_is_object(root) ||
        !text_equal(node_name(node_get(root, "format"), NULL), EXPORT_FORMAT)) {
        report_error(root.file->origin, "not a session from `springberry save export`: it lacks "
                                        "\"format\": \"" EXPORT_FORMAT "\"");
        return false;
    }
    Node node = node_require(root, "version");
    int version = node_int(node, 1, INT32_MAX, 0);
    if (version > EXPORT_VERSION)
        report_error(node_origin(node), "version %d is from a newer Springberry; this one reads %d",
                     version, EXPORT_VERSION);
    return version == EXPORT_VERSION;
}

bool export_parse(FileBytes bytes, Origin origin, Arena *arena, WholeSession *session)
{
    *session = (WholeSession){0};
    const Diagnostics *diagnostics = origin.diagnostics;
    size_t errors = diagnostics->errors;
    size_t warnings = diagnostics->warnings;
    Source source;
    JsonFile file;
    if (!source_decode(&source, bytes, origin, arena) || !json_file_parse(&file, &source, arena))
        return false;
    Parser parser = {.arena = arena, .diagnostics = diagnostics};
    if (read_heading(json_file_root(&file)))
        read_struct(&parser, json_file_root(&file), &WHOLE_SESSION_SHAPE, session);
    export_checker_free(&parser.checker);
    json_file_close(&file);
    /* A misspelt "password_hash" must not leave a session open. */
    if (diagnostics->errors == errors && diagnostics->warnings > warnings)
        report_error(origin, "what the warnings name would be lost; correct or remove it");
    return diagnostics->errors == errors;
}
