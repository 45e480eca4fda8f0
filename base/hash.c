#include "base/hash.h"

#include <string.h>

#include "base/random.h"
#include "base/vec.h"

uint64_t hash_number(uint64_t hash, uint64_t number)
{
    return random_next(&(Random){hash ^ number});
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    hash = hash_number(hash, size);
    for (size_t start = 0; start < size; start += sizeof(uint64_t)) {
        uint64_t word = 0;
        for (size_t i = start; i < size && i < start + sizeof word; i++)
            word = word << 8 | ((const uint8_t *)bytes)[i];
        hash = hash_number(hash, word);
    }
    return hash;
}

uint64_t hash_text(uint64_t hash, const char *text)
{
    return text ? hash_bytes(hash, text, strlen(text)) : hash_number(hash, UINT64_MAX);
}

static uint64_t hash_vec(uint64_t hash, const Vec3 *vec)
{
    hash = hash_number(hash, (uint32_t)vec->x);
    hash = hash_number(hash, (uint32_t)vec->y);
    return hash_number(hash, (uint32_t)vec->z);
}

static uint64_t hash_element(uint64_t hash, const Field *field, const void *element)
{
    switch (field->type) {
    case FIELD_BOOL:
        return hash_number(hash, *(const bool *)element);
    case FIELD_INT:
        return hash_number(hash, (uint32_t) * (const int32_t *)element);
    case FIELD_LONG:
        return hash_number(hash, (uint64_t) * (const int64_t *)element);
    case FIELD_TEXT:
        return hash_text(hash, *(const char *const *)element);
    case FIELD_VEC:
        return hash_vec(hash, element);
    case FIELD_ENUM:
        return hash_text(hash, field_enum_name(field, element));
    case FIELD_STRUCT:
        break;
    }
    return hash_shape(hash, field->shape, element);
}

uint64_t hash_shape(uint64_t hash, const Shape *shape, const void *value)
{
    if (shape->cases)
        hash = hash_text(hash, shape_case(shape, value)->name);
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));) {
        if (field->unhashed || field_is_absent(field, value))
            continue;
        AnyList elements = field_elements(field, value);
        hash = hash_number(hash_text(hash, field->name), elements.count);
        for (size_t i = 0; i < elements.count; i++)
            hash = hash_element(hash, field, field_element(field, elements, i));
    }
    return hash_text(hash, NULL);
}
