/* Reading the files of protocol/vectors. */
#pragma once

#include <json.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "protocol/wire/message.h"

/* NULL if it is absent, which json-c reads as zero or false. */
static inline json_object *member(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

static inline const char *string_of(json_object *value)
{
    return value ? json_object_get_string(value) : "";
}

static inline size_t length_of(json_object *array)
{
    return array ? json_object_array_length(array) : 0;
}

static inline json_object *at(json_object *array, size_t index)
{
    return index < length_of(array) ? json_object_array_get_idx(array, index) : NULL;
}

static inline Slice bytes_of(json_object *vector, const char *key, Arena *arena)
{
    const char *hex = string_of(member(vector, key));
    size_t size = strlen(hex) / 2;
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, size + 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return (Slice){bytes, size};
}
