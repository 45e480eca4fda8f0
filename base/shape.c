#include "base/shape.h"

#include <inttypes.h>
#include <string.h>

#include "base/vec.h"

const ShapeCase *shape_case(const Shape *shape, const void *value)
{
    unsigned tag = *(const unsigned *)value;
    return &shape->cases[tag < shape->case_count ? tag : 0];
}

int shape_find_case(const Shape *shape, const char *name, size_t length)
{
    for (size_t tag = 1; tag < shape->case_count; tag++)
        if (text_equal_slice(shape->cases[tag].name, name, length))
            return (int)tag;
    return 0;
}

FieldWalk shape_walk(const Shape *shape, const void *value)
{
    return (FieldWalk){shape->cases ? shape_case(shape, value)->fields : NULL, shape->fields};
}

const Field *shape_next_field(FieldWalk *walk)
{
    if (!walk->next || !walk->next->name)
        *walk = (FieldWalk){walk->then, NULL};
    return walk->next && walk->next->name ? walk->next++ : NULL;
}

size_t field_element_size(const Field *field)
{
    switch (field->type) {
    case FIELD_BOOL:
        return sizeof(bool);
    case FIELD_INT:
    case FIELD_ENUM:
        return sizeof(int32_t);
    case FIELD_LONG:
        return sizeof(int64_t);
    case FIELD_TEXT:
        return sizeof(const char *);
    case FIELD_VEC:
        return sizeof(Vec3);
    case FIELD_STRUCT:
        break;
    }
    return field->shape->size;
}

AnyList field_elements(const Field *field, const void *value)
{
    AnyList elements = {(const char *)value + field->offset, 1};
    if (field->list)
        memcpy(&elements, (const char *)value + field->offset, sizeof elements);
    return elements;
}

const void *field_element(const Field *field, AnyList elements, size_t index)
{
    return (const char *)elements.items + index * field_element_size(field);
}

void field_set_list(const Field *field, void *value, AnyList elements)
{
    memcpy((char *)value + field->offset, &elements, sizeof elements);
}

const char *field_enum_name(const Field *field, const void *element)
{
    unsigned number = *(const unsigned *)element;
    for (unsigned i = 0; field->names[i]; i++)
        if (i == number)
            return field->names[i];
    return field->names[0];
}

static bool field_is_zero(const Field *field, const void *value);

static bool struct_is_zero(const Shape *shape, const void *value)
{
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));)
        if (!field_is_zero(field, value))
            return false;
    return !shape->cases || shape_case(shape, value) == shape->cases;
}

static bool field_is_zero(const Field *field, const void *value)
{
    AnyList elements = field_elements(field, value);
    if (field->list)
        return elements.count == 0;
    switch (field->type) {
    case FIELD_BOOL:
        return !*(const bool *)elements.items;
    case FIELD_INT:
    case FIELD_ENUM:
        return *(const int32_t *)elements.items == 0;
    case FIELD_LONG:
        return *(const int64_t *)elements.items == 0;
    case FIELD_VEC:
        return vec_equal(*(const Vec3 *)elements.items, (Vec3){0});
    case FIELD_STRUCT:
        return struct_is_zero(field->shape, elements.items);
    case FIELD_TEXT:
        break;
    }
    const char *text = *(const char *const *)elements.items;
    return !text || !*text;
}

bool field_is_absent(const Field *field, const void *value)
{
    if (field->optional)
        return field_is_zero(field, value);
    return field->type == FIELD_TEXT && !field->list &&
           !*(const char *const *)field_elements(field, value).items;
}

/* Replaces all that `value` borrows with copies in `arena`. */
static void take_contents(const Shape *shape, char *value, Arena *arena)
{
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));) {
        if (!field->list && field->type != FIELD_TEXT && field->type != FIELD_STRUCT)
            continue;
        AnyList elements = field_elements(field, value);
        size_t size = field_element_size(field);
        char *element = value + field->offset;
        if (field->list) {
            element =
                elements.count ? arena_copy(arena, elements.items, elements.count, size) : NULL;
            field_set_list(field, value, (AnyList){element, elements.count});
        }
        for (size_t i = 0; i < elements.count; i++, element += size) {
            if (field->type == FIELD_TEXT)
                *(const char **)element = arena_text(arena, *(const char **)element);
            else if (field->type == FIELD_STRUCT)
                take_contents(field->shape, element, arena);
        }
    }
}

void *shape_copy(const Shape *shape, const void *values, size_t count, Arena *arena)
{
    char *copies = arena_copy(arena, values, count, shape->size);
    for (size_t i = 0; i < count; i++)
        take_contents(shape, copies + i * shape->size, arena);
    return copies;
}

static bool elements_equal(const Field *field, const void *a, const void *b)
{
    if (field->type == FIELD_STRUCT)
        return shape_equal(field->shape, a, b);
    if (field->type == FIELD_TEXT)
        return text_equal(*(const char *const *)a, *(const char *const *)b);
    return memcmp(a, b, field_element_size(field)) == 0;
}

bool shape_equal(const Shape *shape, const void *a, const void *b)
{
    if (shape->cases && shape_case(shape, a) != shape_case(shape, b))
        return false;
    FieldWalk walk = shape_walk(shape, a);
    for (const Field *field; (field = shape_next_field(&walk));) {
        AnyList left = field_elements(field, a);
        AnyList right = field_elements(field, b);
        if (left.count != right.count)
            return false;
        for (size_t i = 0; i < left.count; i++)
            if (!elements_equal(field, field_element(field, left, i),
                                field_element(field, right, i)))
                return false;
    }
    return true;
}

/* Four decimals tell every subunit apart. Integers keep the locale's decimal comma out. */
static void append_units(TextBuffer *out, int32_t subunits)
{
    int64_t scaled = (imaxabs(subunits) * 10000 + UNIT / 2) / UNIT;
    text_append_format(out, "%s%" PRId64 ".%04" PRId64, subunits < 0 ? "-" : "", scaled / 10000,
                       scaled % 10000);
    while (out->items[out->count - 1] == '0')
        out->count--;
    if (out->items[out->count - 1] == '.')
        out->count--;
}

static void append_vec(TextBuffer *out, const Vec3 *vec, AppendLength *append_length)
{
    text_append(out, "[");
    append_length(out, vec->x);
    text_append(out, ", ");
    append_length(out, vec->y);
    text_append(out, ", ");
    append_length(out, vec->z);
    text_append(out, "]");
}

static void append_element(TextBuffer *out, const Field *field, const void *element,
                           AppendLength *append_length)
{
    switch (field->type) {
    case FIELD_BOOL:
        text_append(out, *(const bool *)element ? "true" : "false");
        break;
    case FIELD_INT:
        text_append_format(out, "%" PRId32, *(const int32_t *)element);
        break;
    case FIELD_LONG:
        text_append_format(out, "%" PRId64, *(const int64_t *)element);
        break;
    case FIELD_TEXT:
        if (*(const char *const *)element)
            text_append_json(out, *(const char *const *)element);
        else
            text_append(out, "null");
        break;
    case FIELD_VEC:
        append_vec(out, element, append_length);
        break;
    case FIELD_ENUM:
        text_append_json(out, field_enum_name(field, element));
        break;
    case FIELD_STRUCT:
        shape_append_json_with(out, field->shape, element, append_length);
        break;
    }
}

void field_append_json(TextBuffer *out, const Field *field, const void *value,
                       AppendLength *append_length)
{
    text_append_format(out, "\"%s\": %s", field->name, field->list ? "[" : "");
    AnyList elements = field_elements(field, value);
    for (size_t i = 0; i < elements.count; i++) {
        text_append(out, i ? ", " : "");
        append_element(out, field, field_element(field, elements, i), append_length);
    }
    text_append(out, field->list ? "]" : "");
}

void shape_append_json_with(TextBuffer *out, const Shape *shape, const void *value,
                            AppendLength *append_length)
{
    const char *separator = shape->cases ? ", " : "";
    text_append(out, "{");
    if (shape->cases)
        text_append_format(out, "\"type\": \"%s\"", shape_case(shape, value)->name);
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));) {
        if (field_is_absent(field, value))
            continue;
        text_append(out, separator);
        field_append_json(out, field, value, append_length);
        separator = ", ";
    }
    text_append(out, "}");
}

void shape_append_json(TextBuffer *out, const Shape *shape, const void *value)
{
    shape_append_json_with(out, shape, value, append_units);
}
