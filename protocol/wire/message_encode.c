#include "protocol/wire/message.h"

#include "protocol/wire/pack.h"

static void pack_vec(Bytes *out, const Vec3 *vec)
{
    pack_array(out, 3);
    pack_int(out, vec->x);
    pack_int(out, vec->y);
    pack_int(out, vec->z);
}

static void pack_element(Bytes *out, const Field *field, const void *element)
{
    switch (field->type) {
    case FIELD_BOOL:
        pack_bool(out, *(const bool *)element);
        break;
    case FIELD_INT:
        pack_int(out, *(const int32_t *)element);
        break;
    case FIELD_LONG:
        pack_int(out, *(const int64_t *)element);
        break;
    case FIELD_TEXT: {
        const char *text = *(const char *const *)element;
        pack_text(out, text ? text : ""); /* a list has no way to leave one out */
        break;
    }
    case FIELD_VEC:
        pack_vec(out, element);
        break;
    case FIELD_ENUM:
        pack_text(out, field_enum_name(field, element));
        break;
    case FIELD_STRUCT:
        message_encode(out, field->shape, element);
        break;
    }
}

void message_encode(Bytes *out, const Shape *shape, const void *value)
{
    size_t start = out->count;
    size_t keys = shape->cases ? 1 : 0;
    if (shape->cases) {
        pack_text(out, "type");
        pack_text(out, shape_case(shape, value)->name);
    }
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));) {
        if (field_is_absent(field, value))
            continue;
        keys++;
        pack_text(out, field->name);
        AnyList elements = field_elements(field, value);
        if (field->list)
            pack_array(out, elements.count);
        for (size_t i = 0; i < elements.count; i++)
            pack_element(out, field, field_element(field, elements, i));
    }
    pack_wrap_map(out, start, keys);
}
