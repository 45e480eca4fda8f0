/* Short ways to build json-c values. Private to schema/. */
#pragma once

#include <json.h>

#include "server/content/json/node.h"

/* Each takes over `value`, and returns it. */
static inline Json *put(Json *object, const char *key, Json *value)
{
    json_object_object_add(object, key, value);
    return value;
}

static inline Json *append(Json *list, Json *value)
{
    json_object_array_add(list, value);
    return value;
}

static inline void put_text(Json *object, const char *key, const char *text)
{
    put(object, key, json_object_new_string(text));
}

/* An object of one member. */
static inline Json *pair(const char *key, Json *value)
{
    Json *object = json_object_new_object();
    put(object, key, value);
    return object;
}

static inline Json *list_of_texts(const char *const *texts)
{
    Json *list = json_object_new_array();
    for (; *texts; texts++)
        append(list, json_object_new_string(*texts));
    return list;
}
