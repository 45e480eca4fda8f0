#include "protocol/wire/message.h"

#include "protocol/wire/cursor.h"
#include "protocol/wire/pack.h"

/* [type, snapshot, first, [x, z, buttons, ...]] */
enum { INPUT_TYPE = 1, INPUT_PARTS = 3, COMMAND_NUMBERS = 3 };

void input_encode(Bytes *out, const InputPacket *input)
{
    pack_array(out, 1 + INPUT_PARTS);
    pack_int(out, INPUT_TYPE);
    pack_int(out, input->snapshot);
    pack_int(out, input->first);
    pack_array(out, input->count * COMMAND_NUMBERS);
    for (size_t i = 0; i < input->count; i++) {
        pack_int(out, input->commands[i].x);
        pack_int(out, input->commands[i].z);
        pack_int(out, input->commands[i].buttons);
    }
}

static bool read_command(Cursor *cursor, Command *command)
{
    int64_t x = 0;
    int64_t z = 0;
    int64_t buttons = 0;
    if (!cursor_int(cursor, INT8_MIN, INT8_MAX, &x) ||
        !cursor_int(cursor, INT8_MIN, INT8_MAX, &z) || !cursor_int(cursor, 0, UINT32_MAX, &buttons))
        return false;
    /* Buttons that this version has no room for fall away. */
    *command = (Command){(int8_t)x, (int8_t)z, (uint8_t)buttons};
    return true;
}

static bool read_commands(Cursor *cursor, InputPacket *input)
{
    size_t numbers = 0;
    cursor->subject = "commands";
    if (!cursor_array(cursor, &numbers))
        return false;
    if (numbers % COMMAND_NUMBERS != 0)
        return cursor_fail(cursor, "expected x, z and buttons for each");
    if (numbers / COMMAND_NUMBERS > MAX_INPUT_COMMANDS)
        return cursor_fail(cursor, "too many in one message");
    input->count = numbers / COMMAND_NUMBERS;
    if (input->count > 0 && input->first == 0)
        return cursor_fail(cursor, "they are numbered from 1");
    for (size_t i = 0; i < input->count; i++)
        if (!read_command(cursor, &input->commands[i]))
            return false;
    return true;
}

static bool read_input(Cursor *cursor, InputPacket *input)
{
    int64_t first = 0;
    input->snapshot = 0;
    cursor->subject = "ack";
    if (!cursor_take_nil(cursor) && !cursor_int(cursor, 0, INT64_MAX, &input->snapshot))
        return false;
    cursor->subject = "first";
    if (!cursor_int(cursor, 0, INT32_MAX - MAX_INPUT_COMMANDS, &first))
        return false;
    input->first = (int32_t)first;
    return read_commands(cursor, input);
}

Decoded input_decode(Slice message, InputPacket *input, Error *error)
{
    Cursor cursor = cursor_open(message, error);
    size_t extra = 0;
    Decoded opened = cursor_numbered(&cursor, INPUT_TYPE, INPUT_PARTS, &extra);
    if (opened != DECODED_OK)
        return opened;
    return read_input(&cursor, input) && cursor_skip(&cursor, extra, 1) && cursor_finish(&cursor)
               ? DECODED_OK
               : DECODED_MALFORMED;
}
