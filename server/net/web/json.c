#include "server/net/web/json.h"

#include <inttypes.h>
#include <json.h>
#include <msgpack.h>

static int append_bytes(void *context, const char *bytes, size_t size)
{
    Bytes *out = context;
    ARRAY_RESERVE(*out, out->count + size);
    memcpy(out->items + out->count, bytes, size);
    out->count += size;
    return 0;
}

/* Some engines write every number with a fraction, which must not count against the size limit. */
static void pack_real(msgpack_packer *packer, double real)
{
    if (real > -0x1p63 && real < 0x1p63 && real == (double)(int64_t)real)
        msgpack_pack_int64(packer, (int64_t)real);
    else
        msgpack_pack_double(packer, real);
}

static void pack_value(msgpack_packer *packer, json_object *value)
{
    switch (json_object_get_type(value)) {
    case json_type_null:
        msgpack_pack_nil(packer);
        break;
    case json_type_boolean:
        (json_object_get_boolean(value) ? msgpack_pack_true : msgpack_pack_false)(packer);
        break;
    case json_type_int:
        msgpack_pack_int64(packer, json_object_get_int64(value));
        break;
    case json_type_double:
        pack_real(packer, json_object_get_double(value));
        break;
    case json_type_string:
        msgpack_pack_str_with_body(packer, json_object_get_string(value),
                                   (size_t)json_object_get_string_len(value));
        break;
    case json_type_array:
        msgpack_pack_array(packer, json_object_array_length(value));
        for (size_t i = 0; i < json_object_array_length(value); i++)
            pack_value(packer, json_object_array_get_idx(value, i));
        break;
    case json_type_object: {
        msgpack_pack_map(packer, (size_t)json_object_object_length(value));
        json_object_iter member;
        json_object_object_foreachC(value, member)
        {
            msgpack_pack_str_with_body(packer, member.key, strlen(member.key));
            pack_value(packer, member.val);
        }
    }
    }
}

bool json_to_message(Slice text, Bytes *message, uint8_t *channel, Error *error)
{
    json_tokener *tokener = json_tokener_new_ex(MAX_NESTING);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *value = json_tokener_parse_ex(tokener, (const char *)text.bytes, (int)text.size);
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);

    bool is_input = json_object_is_type(value, json_type_array);
    bool valid = (is_input || json_object_is_type(value, json_type_object)) && end == text.size;
    if (valid)
        pack_value(&(msgpack_packer){message, append_bytes}, value);
    else if (fault == json_tokener_success || fault == json_tokener_continue)
        error_set(error, "bad JSON: a text message is one whole object or array");
    else
        error_set(error, "bad JSON at byte %zu: %s", end, json_tokener_error_desc(fault));
    json_object_put(value);
    *channel = is_input ? CHANNEL_LATEST : CHANNEL_ORDERED;
    return valid;
}

static void append_string(TextBuffer *text, msgpack_object_str string)
{
    TextBuffer terminated = {0};
    text_append_slice(&terminated, string.size ? string.ptr : "", string.size);
    text_append_json(text, text_of(&terminated));
    ARRAY_FREE(terminated);
}

static void append_bin(TextBuffer *text, msgpack_object_bin bytes)
{
    text_append(text, "[");
    for (size_t i = 0; i < bytes.size; i++)
        text_append_format(text, i ? ",%d" : "%d", (uint8_t)bytes.ptr[i]);
    text_append(text, "]");
}

static void append_value(TextBuffer *text, const msgpack_object *value);

static void append_array(TextBuffer *text, msgpack_object_array array)
{
    text_append(text, "[");
    for (size_t i = 0; i < array.size; i++) {
        text_append(text, i ? "," : "");
        append_value(text, &array.ptr[i]);
    }
    text_append(text, "]");
}

static void append_map(TextBuffer *text, msgpack_object_map map)
{
    text_append(text, "{");
    for (size_t i = 0; i < map.size; i++) {
        text_append(text, i ? "," : "");
        append_value(text, &map.ptr[i].key);
        text_append(text, ":");
        append_value(text, &map.ptr[i].val);
    }
    text_append(text, "}");
}

static void append_value(TextBuffer *text, const msgpack_object *value)
{
    if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        text_append_format(text, "%" PRIu64, value->via.u64);
    else if (value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
        text_append_format(text, "%" PRId64, value->via.i64);
    else if (value->type == MSGPACK_OBJECT_BOOLEAN)
        text_append(text, value->via.boolean ? "true" : "false");
    else if (value->type == MSGPACK_OBJECT_STR)
        append_string(text, value->via.str);
    else if (value->type == MSGPACK_OBJECT_BIN)
        append_bin(text, value->via.bin);
    else if (value->type == MSGPACK_OBJECT_ARRAY)
        append_array(text, value->via.array);
    else if (value->type == MSGPACK_OBJECT_MAP)
        append_map(text, value->via.map);
    else
        text_append(text, "null"); /* the protocol has no other kind of value */
}

bool json_from_message(Slice message, TextBuffer *text)
{
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    bool whole = msgpack_unpack_next(&unpacked, (const char *)message.bytes, message.size, NULL) ==
                 MSGPACK_UNPACK_SUCCESS;
    if (whole)
        append_value(text, &unpacked.data);
    msgpack_unpacked_destroy(&unpacked);
    return whole;
}
