/* Descriptions of plain structs, so that each message and save record lists its fields once and
 * copying, comparing, MessagePack and JSON all follow from that list. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/text.h"

typedef enum FieldType {
    FIELD_BOOL,   /* bool */
    FIELD_INT,    /* int32_t */
    FIELD_LONG,   /* int64_t */
    FIELD_TEXT,   /* const char *; NULL is absent */
    FIELD_VEC,    /* Vec3 */
    FIELD_ENUM,   /* an enum, written as one of `names`; an unknown name reads as 0 */
    FIELD_STRUCT, /* a struct of `shape` */
} FieldType;

typedef struct Field {
    const char *name; /* NULL ends a list of fields */
    FieldType type;
    size_t offset;
    const struct Shape *shape;
    const char *const *names; /* NULL-terminated */
    bool optional;            /* left out of messages when zero or empty */
    bool unhashed;            /* follows from the world alone, and older recordings lack it */
    bool list;                /* the member is a LIST of `type` */
} Field;

/* One alternative of a tagged union. Its offsets count from the start of the whole struct. */
typedef struct ShapeCase {
    const char *name;
    const Field *fields; /* NULL if it has none */
} ShapeCase;

/* A struct with `cases` starts with an enum that indexes them, written under the key "type".
 * Case 0 stands for every type that this program does not know. */
typedef struct Shape {
    size_t size;
    const Field *fields; /* NULL if it has none outside its cases */
    const ShapeCase *cases;
    size_t case_count;
} Shape;

/* A borrowed run of elements. Every LIST has the layout of AnyList. */
#define LIST(Type)         \
    struct {               \
        Type const *items; \
        size_t count;      \
    }
typedef LIST(void) AnyList;

/* One row of a field table: FIELD(Event, cue.name, "name", FIELD_TEXT, .optional = true). */
#define FIELD(Struct, member, key, ...)                                        \
    {                                                                          \
        .name = (key), .offset = offsetof(Struct, member), .type = __VA_ARGS__ \
    }
#define FIELDS(...) ((const Field[]){__VA_ARGS__, {0}})

/* Walks the fields that apply to one value: those of its case, then the common ones. */
typedef struct FieldWalk {
    const Field *next;
    const Field *then;
} FieldWalk;

FieldWalk shape_walk(const Shape *shape, const void *value);
const Field *shape_next_field(FieldWalk *walk);

/* The case that a tagged value holds, and the tag of the case called `name` (0 if none is). */
const ShapeCase *shape_case(const Shape *shape, const void *value);
int shape_find_case(const Shape *shape, const char *name, size_t length);

/* The size of the field's value, or of one element if it is a list. */
size_t field_element_size(const Field *field);

/* The field's elements within `value`: those of a list, or else the one member itself. */
AnyList field_elements(const Field *field, const void *value);
const void *field_element(const Field *field, AnyList elements, size_t index);
void field_set_list(const Field *field, void *value, AnyList elements);

/* The name of an enum field's element; the first name if the number has none. */
const char *field_enum_name(const Field *field, const void *element);

/* Whether the field is left out when `value` is written: NULL text, or optional and zero. */
bool field_is_absent(const Field *field, const void *value);

/* Copies `count` values, with all their texts and lists, into `arena`. */
void *shape_copy(const Shape *shape, const void *values, size_t count, Arena *arena);

bool shape_equal(const Shape *shape, const void *a, const void *b);

/* Appends the value as a JSON object on one line. Vectors are written in units. */
void shape_append_json(TextBuffer *out, const Shape *shape, const void *value);

/* The same with another way to write a vector's parts, for a whole value or one `"key": value`. */
typedef void AppendLength(TextBuffer *out, int32_t subunits);
void shape_append_json_with(TextBuffer *out, const Shape *shape, const void *value,
                            AppendLength *append_length);
void field_append_json(TextBuffer *out, const Field *field, const void *value,
                       AppendLength *append_length);
