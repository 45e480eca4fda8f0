#include "server/content/schema/form.h"

#include "base/text.h"

static bool has_key(const KeyArray *keys, const char *name)
{
    ARRAY_EACH (const Key, key, *keys)
        if (text_equal(key->name, name))
            return true;
    return false;
}

static void add_keys(KeyArray *keys, const Key *row, bool json_only)
{
    for (; row->name || row->group; row++) {
        Key key = *row;
        key.json_only |= json_only;
        if (key.group)
            add_keys(keys, key.group, key.json_only);
        else if (!has_key(keys, key.name))
            ARRAY_PUSH(*keys, key);
    }
}

KeyArray form_keys(const Form *object)
{
    KeyArray keys = {0};
    add_keys(&keys, object->keys, false);
    return keys;
}
