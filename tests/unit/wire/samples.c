#include "tests/unit/wire/samples.h"

#include <string.h>

int64_t sample_number(Random *random, int64_t min, int64_t max)
{
    int64_t number = (int64_t)(random_next(random) >> (1 + random_below(random, 63)));
    if (random_below(random, 2))
        number = -number - 1;
    return number < min ? min : number > max ? max : number;
}

static int32_t sample_coordinate(Random *random)
{
    return (int32_t)sample_number(random, -MAX_COORDINATE, MAX_COORDINATE);
}

static const char *sample_text(Random *random, bool may_be_empty, Arena *arena)
{
    static const char *const pieces[] = {"a", "type", " ", "\n", "\"", "é", "莓", "🍓"};
    TextBuffer buffer = {0};
    uint32_t length = random_below(random, random_below(random, 8) ? 6 : 200) + !may_be_empty;
    while (length-- > 0)
        text_append(&buffer, pieces[random_below(random, COUNT_OF(pieces))]);
    const char *text = arena_text(arena, text_of(&buffer));
    ARRAY_FREE(buffer);
    return text;
}

static int sample_enum(Random *random, const char *const *names)
{
    uint32_t count = 0;
    while (names[count])
        count++;
    return (int)random_below(random, count);
}

static void fill_element(Random *random, const Field *field, void *element, Arena *arena)
{
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)element = random_below(random, 2);
        break;
    case FIELD_INT:
        *(int32_t *)element = (int32_t)sample_number(random, INT32_MIN, INT32_MAX);
        break;
    case FIELD_LONG:
        *(int64_t *)element = sample_number(random, INT64_MIN, INT64_MAX);
        break;
    case FIELD_TEXT:
        *(const char **)element = sample_text(random, !field->optional, arena);
        break;
    case FIELD_VEC:
        *(Vec3 *)element =
            (Vec3){sample_coordinate(random), sample_coordinate(random), sample_coordinate(random)};
        break;
    case FIELD_ENUM:
        *(int *)element = sample_enum(random, field->names);
        break;
    case FIELD_STRUCT: {
        size_t tag = random_below(random, (uint32_t)field->shape->case_count);
        memcpy(element, sample_value(random, field->shape, tag, arena), field->shape->size);
        break;
    }
    }
}

void *sample_value(Random *random, const Shape *shape, size_t tag, Arena *arena)
{
    char *value = arena_alloc(arena, 1, shape->size);
    if (shape->cases)
        *(int *)value = (int)tag;
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));) {
        if (random_below(random, 4) == 0)
            continue;
        size_t count = field->list ? random_below(random, random_below(random, 8) ? 4 : 20) : 1;
        size_t size = field_element_size(field);
        char *elements = field->list ? arena_alloc(arena, count, size) : value + field->offset;
        if (field->list)
            field_set_list(field, value, (AnyList){elements, count});
        for (size_t i = 0; i < count; i++)
            fill_element(random, field, elements + i * size, arena);
    }
    return value;
}

Bytes sample_damaged(Random *random, const Bytes *message, size_t size, int damage)
{
    Bytes copy = {NEW_ARRAY(uint8_t, size), size, size};
    memcpy(copy.items, message->items, size);
    while (damage-- > 0)
        copy.items[random_below(random, (uint32_t)size)] = (uint8_t)random_next(random);
    return copy;
}
