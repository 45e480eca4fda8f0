#include <inttypes.h>

#include "server/export/export.h"

static void write_struct(TextBuffer *out, const Shape *shape, const void *value);

/* Vectors stay in subunits, which no rounding can touch. */
static void write_element(TextBuffer *out, const Field *field, const void *element)
{
    switch (field->type) {
    case FIELD_BOOL:
        text_append(out, *(const bool *)element ? "true" : "false");
        break;
    case FIELD_INT:
        text_append_format(out, "%d", *(const int32_t *)element);
        break;
    case FIELD_LONG:
        text_append_format(out, "%" PRId64, *(const int64_t *)element);
        break;
    case FIELD_TEXT:
        text_append_json(out, *(const char *const *)element);
        break;
    case FIELD_VEC: {
        const Vec3 *vector = element;
        text_append_format(out, "[%d, %d, %d]", vector->x, vector->y, vector->z);
        break;
    }
    case FIELD_ENUM:
        text_append_json(out, field_enum_name(field, element));
        break;
    case FIELD_STRUCT:
        write_struct(out, field->shape, element);
        break;
    }
}

static void write_field(TextBuffer *out, const Field *field, const void *value, bool line_each)
{
    AnyList elements = field_elements(field, value);
    line_each = line_each && field->list && elements.count > 0;
    text_append_format(out, "\"%s\": %s", field->name, field->list ? "[" : "");
    for (size_t i = 0; i < elements.count; i++) {
        text_append(out, i ? "," : "");
        text_append(out, line_each ? "\n    " : i ? " " : "");
        write_element(out, field, field_element(field, elements, i));
    }
    text_append(out, line_each ? "\n  ]" : field->list ? "]" : "");
}

static void write_struct(TextBuffer *out, const Shape *shape, const void *value)
{
    text_append(out, "{");
    if (shape->cases)
        text_append_format(out, "\"type\": \"%s\"", shape_case(shape, value)->name);
    bool first = !shape->cases;
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));) {
        if (field_is_absent(field, value))
            continue;
        text_append(out, first ? "" : ", ");
        write_field(out, field, value, false);
        first = false;
    }
    text_append(out, "}");
}

void export_write(TextBuffer *out, const WholeSession *session)
{
    text_append_format(out, "{\n  \"format\": \"" EXPORT_FORMAT "\",\n  \"version\": %d",
                       EXPORT_VERSION);
    FieldWalk walk = shape_walk(&WHOLE_SESSION_SHAPE, session);
    for (const Field *field; (field = shape_next_field(&walk));) {
        if (field_is_absent(field, session))
            continue;
        text_append(out, ",\n  ");
        write_field(out, field, session, true);
    }
    text_append(out, "\n}\n");
}
