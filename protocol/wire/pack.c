#include "protocol/wire/pack.h"

#include <msgpack.h>
#include <string.h>

static int append(void *bytes, const char *data, size_t size)
{
    Bytes *out = bytes;
    ARRAY_RESERVE(*out, out->count + size);
    memcpy(out->items + out->count, data, size);
    out->count += size;
    return 0;
}

#define PACKER(out) (&(msgpack_packer){.data = (out), .callback = append})

void pack_bool(Bytes *out, bool value)
{
    if (value)
        msgpack_pack_true(PACKER(out));
    else
        msgpack_pack_false(PACKER(out));
}

void pack_text(Bytes *out, const char *text)
{
    size_t length = strlen(text);
    msgpack_pack_str(PACKER(out), length);
    msgpack_pack_str_body(PACKER(out), text, length);
}

void pack_array(Bytes *out, size_t count)
{
    msgpack_pack_array(PACKER(out), count);
}

/* Moves the header that has just been appended at `end` back to `start`. */
static void move_header(Bytes *out, size_t start, size_t end)
{
    uint8_t header[LONGEST_ARRAY_HEADER];
    size_t size = out->count - end;
    memcpy(header, out->items + end, size);
    memmove(out->items + start + size, out->items + start, end - start);
    memcpy(out->items + start, header, size);
}

void pack_wrap_array(Bytes *out, size_t start, size_t count)
{
    size_t end = out->count;
    pack_array(out, count);
    move_header(out, start, end);
}

void pack_wrap_map(Bytes *out, size_t start, size_t count)
{
    size_t end = out->count;
    msgpack_pack_map(PACKER(out), count);
    move_header(out, start, end);
}

void pack_wrap_bytes(Bytes *out, size_t start)
{
    size_t end = out->count;
    msgpack_pack_bin(PACKER(out), end - start);
    move_header(out, start, end);
}

void pack_wide_int(Bytes *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

size_t packed_int_size(int64_t value)
{
    if (value >= -32 && value <= INT8_MAX)
        return 1;
    if (value >= INT8_MIN && value <= UINT8_MAX)
        return 2;
    if (value >= INT16_MIN && value <= UINT16_MAX)
        return 3;
    return value >= INT32_MIN && value <= UINT32_MAX ? 5 : 9;
}
