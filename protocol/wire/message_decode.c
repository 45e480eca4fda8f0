#include "protocol/wire/message.h"

#include <stdalign.h>
#include <string.h>

#include "protocol/wire/cursor.h"

/* A one-byte empty map stands for a whole struct, so checking counts alone would not bound memory.
 * Real messages grow less than fourfold. */
enum { BUDGET_BASE = 64 * 1024, BUDGET_PER_BYTE = 8 };

typedef struct Decoder {
    Cursor cursor;
    Arena *arena;
    size_t budget;
} Decoder;

static bool read_struct(Decoder *decoder, const Shape *shape, void *value, int depth);

static bool spend(Decoder *decoder, size_t count, size_t size)
{
    uint64_t cost = (uint64_t)count * size + alignof(max_align_t);
    if (cost > decoder->budget)
        return cursor_fail(&decoder->cursor, "takes too much memory for its size");
    decoder->budget -= (size_t)cost;
    return true;
}

/* The first letter tells most names apart, so this is quicker than the C library. */
static bool is_named(Slice string, const char *name)
{
    size_t same = 0;
    while (same < string.size && name[same] && name[same] == (char)string.bytes[same])
        same++;
    return same == string.size && !name[same];
}

static bool read_int32(Cursor *cursor, int32_t min, int32_t max, int32_t *value)
{
    int64_t number = 0;
    bool read = cursor_int(cursor, min, max, &number);
    *value = (int32_t)number;
    return read;
}

static bool read_vec(Cursor *cursor, Vec3 *vec)
{
    size_t count = 0;
    return cursor_array(cursor, &count) &&
           (count == 3 || cursor_fail(cursor, "expected [x, y, z]")) &&
           read_int32(cursor, -MAX_COORDINATE, MAX_COORDINATE, &vec->x) &&
           read_int32(cursor, -MAX_COORDINATE, MAX_COORDINATE, &vec->y) &&
           read_int32(cursor, -MAX_COORDINATE, MAX_COORDINATE, &vec->z);
}

static bool read_text(Decoder *decoder, const char **text)
{
    Slice string;
    if (!cursor_string(&decoder->cursor, &string) || !spend(decoder, string.size, 1))
        return false;
    if (!text_is_utf8((const char *)string.bytes, string.size))
        return cursor_fail(&decoder->cursor, "expected UTF-8 without a NUL");
    *text = arena_slice(decoder->arena, (const char *)string.bytes, string.size);
    return true;
}

static bool read_enum(Cursor *cursor, const char *const *names, int *value)
{
    Slice name;
    if (!cursor_string(cursor, &name))
        return false;
    *value = 0;
    for (int i = 0; names[i] && *value == 0; i++)
        if (is_named(name, names[i]))
            *value = i;
    return true;
}

static bool read_element(Decoder *decoder, const Field *field, void *element, int depth)
{
    Cursor *cursor = &decoder->cursor;
    cursor->subject = field->name;
    switch (field->type) {
    case FIELD_BOOL:
        return cursor_bool(cursor, element);
    case FIELD_INT:
        return read_int32(cursor, INT32_MIN, INT32_MAX, element);
    case FIELD_LONG:
        return cursor_int(cursor, INT64_MIN, INT64_MAX, element);
    case FIELD_TEXT:
        return read_text(decoder, element);
    case FIELD_VEC:
        return read_vec(cursor, element);
    case FIELD_ENUM:
        return read_enum(cursor, field->names, element);
    case FIELD_STRUCT:
        break;
    }
    return read_struct(decoder, field->shape, element, depth);
}

static bool read_field(Decoder *decoder, const Field *field, void *value, int depth)
{
    if (cursor_take_nil(&decoder->cursor))
        return true;
    if (!field->list)
        return read_element(decoder, field, (char *)value + field->offset, depth);

    size_t count = 0;
    size_t size = field_element_size(field);
    decoder->cursor.subject = field->name;
    if (!cursor_array(&decoder->cursor, &count) || !spend(decoder, count, size))
        return false;
    char *elements = count ? arena_alloc(decoder->arena, count, size) : NULL;
    field_set_list(field, value, (AnyList){elements, count});
    for (size_t i = 0; i < count; i++)
        if (!read_element(decoder, field, elements + i * size, depth + 1))
            return false;
    return true;
}

/* Looks ahead with a cursor of its own, because the type decides what the keys before it mean. */
static bool find_tag(Cursor cursor, const Shape *shape, size_t pairs, int depth, int *tag)
{
    for (Slice key; pairs > 0; pairs--) {
        if (!cursor_key(&cursor, depth, &key))
            return false;
        if (is_named(key, "type")) {
            Slice name;
            cursor.subject = "type";
            if (!cursor_string(&cursor, &name))
                return false;
            *tag = shape_find_case(shape, (const char *)name.bytes, name.size);
            return true;
        }
        if (!cursor_skip(&cursor, 1, depth))
            return false;
    }
    return cursor_fail(&cursor, "has no type");
}

static const Field *walk_to(FieldWalk *walk, Slice key)
{
    const Field *field = shape_next_field(walk);
    while (field && !is_named(key, field->name))
        field = shape_next_field(walk);
    return field;
}

/* Keys mostly come in the shape's order, so the search goes on from the last one's field. */
static const Field *find_field(const Shape *shape, const void *value, Slice key, FieldWalk *walk)
{
    const Field *field = walk_to(walk, key);
    if (field)
        return field;
    *walk = shape_walk(shape, value);
    return walk_to(walk, key);
}

static bool is_unknown(const Shape *shape, const void *value)
{
    return shape->cases && shape_case(shape, value) == &shape->cases[0];
}

static bool read_struct(Decoder *decoder, const Shape *shape, void *value, int depth)
{
    Cursor *cursor = &decoder->cursor;
    const char *subject = cursor->subject;
    size_t pairs = 0;
    memset(value, 0, shape->size);
    if (!cursor_map(cursor, &pairs))
        return false;
    if (shape->cases && !find_tag(*cursor, shape, pairs, depth + 1, value))
        return false;
    if (is_unknown(shape, value))
        return cursor_skip(cursor, 2 * pairs, depth + 1);
    FieldWalk walk = shape_walk(shape, value);
    for (Slice key; pairs > 0; pairs--) {
        cursor->subject = subject;
        if (!cursor_key(cursor, depth + 1, &key))
            return false;
        const Field *field = find_field(shape, value, key, &walk);
        if (field ? !read_field(decoder, field, value, depth + 1)
                  : !cursor_skip(cursor, 1, depth + 1))
            return false;
    }
    return true;
}

Decoded message_decode(Slice message, const Shape *shape, void *value, Arena *arena, Error *error)
{
    if (message.size > MAX_SERVER_MESSAGE) {
        error_set(error, "message: larger than %d bytes", MAX_SERVER_MESSAGE);
        return DECODED_MALFORMED;
    }
    Decoder decoder = {cursor_open(message, error), arena,
                       BUDGET_BASE + BUDGET_PER_BYTE * message.size};
    if (!read_struct(&decoder, shape, value, 0) || !cursor_finish(&decoder.cursor))
        return DECODED_MALFORMED;
    return is_unknown(shape, value) ? DECODED_IGNORED : DECODED_OK;
}
