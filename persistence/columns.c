#include "persistence/columns.h"

#include <stdio.h>
#include <string.h>

#include "base/vec.h"

typedef struct Parameter {
    char name[64];
} Parameter;

static Parameter parameter_of(const Field *field, const char *suffix)
{
    Parameter parameter;
    snprintf(parameter.name, sizeof parameter.name, ":%s%s", field->name, suffix);
    return parameter;
}

static void bind_integer(Statement *statement, const Field *field, const char *suffix,
                         int64_t value)
{
    Parameter parameter = parameter_of(field, suffix);
    sql_bind_integer(statement, parameter.name, value);
}

static void bind_text(Statement *statement, const Field *field, const char *text)
{
    Parameter parameter = parameter_of(field, "");
    sql_bind_text(statement, parameter.name, text);
}

static void bind_field(Statement *statement, const Field *field, const void *member)
{
    switch (field->type) {
    case FIELD_BOOL:
        bind_integer(statement, field, "", *(const bool *)member);
        break;
    case FIELD_INT:
        bind_integer(statement, field, "", *(const int32_t *)member);
        break;
    case FIELD_LONG:
        bind_integer(statement, field, "", *(const int64_t *)member);
        break;
    case FIELD_TEXT:
        bind_text(statement, field, *(const char *const *)member);
        break;
    case FIELD_VEC:
        bind_integer(statement, field, "_x", ((const Vec3 *)member)->x);
        bind_integer(statement, field, "_y", ((const Vec3 *)member)->y);
        bind_integer(statement, field, "_z", ((const Vec3 *)member)->z);
        break;
    case FIELD_ENUM:
        bind_text(statement, field, field->names[*(const int *)member]);
        break;
    case FIELD_STRUCT:
        columns_bind(statement, field->shape, member);
        break;
    }
}

void columns_bind(Statement *statement, const Shape *shape, const void *value)
{
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));)
        if (!field->list)
            bind_field(statement, field, (const char *)value + field->offset);
}

static int find_column(Statement *statement, const Field *field, const char *suffix)
{
    size_t length = strlen(field->name);
    for (int column = 0; column < sql_column_count(statement); column++) {
        const char *name = sql_column_name(statement, column);
        if (strncmp(name, field->name, length) == 0 && strcmp(name + length, suffix) == 0)
            return column;
    }
    return -1;
}

static int64_t read_integer(Statement *statement, const Field *field, const char *suffix)
{
    int column = find_column(statement, field, suffix);
    return column < 0 ? 0 : sql_integer(statement, column);
}

/* A save edited by hand must not carry a player beyond what the rules can add up. */
static int32_t read_coordinate(Statement *statement, const Field *field, const char *suffix)
{
    return clamp_int(read_integer(statement, field, suffix), -MAX_COORDINATE, MAX_COORDINATE);
}

static const char *read_text(Statement *statement, const Field *field)
{
    int column = find_column(statement, field, "");
    return column < 0 ? NULL : sql_text(statement, column);
}

static int read_enum(Statement *statement, const Field *field)
{
    const char *name = read_text(statement, field);
    int index = name ? text_find_loosely(field->names, name) : 0;
    return index < 0 ? 0 : index;
}

static void read_field(Statement *statement, const Field *field, void *member, Arena *arena)
{
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)member = read_integer(statement, field, "") != 0;
        break;
    case FIELD_INT:
        *(int32_t *)member = clamp_int(read_integer(statement, field, ""), INT32_MIN, INT32_MAX);
        break;
    case FIELD_LONG:
        *(int64_t *)member = read_integer(statement, field, "");
        break;
    case FIELD_TEXT:
        *(const char **)member = arena_text(arena, read_text(statement, field));
        break;
    case FIELD_VEC:
        *(Vec3 *)member =
            (Vec3){read_coordinate(statement, field, "_x"), read_coordinate(statement, field, "_y"),
                   read_coordinate(statement, field, "_z")};
        break;
    case FIELD_ENUM:
        *(int *)member = read_enum(statement, field);
        break;
    case FIELD_STRUCT:
        columns_read(statement, field->shape, member, arena);
        break;
    }
}

void columns_read(Statement *statement, const Shape *shape, void *value, Arena *arena)
{
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));)
        if (!field->list)
            read_field(statement, field, (char *)value + field->offset, arena);
}
