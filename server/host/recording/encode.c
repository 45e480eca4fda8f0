#include <string.h>

#include "server/host/recording/layout.h"

/* clang-format off */
const Shape RECORDING_HEADER_SHAPE = {.size = sizeof(RecordingHeader), .fields = FIELDS(
    FIELD(RecordingHeader, rules, "rules", FIELD_INT, .optional = true),
    FIELD(RecordingHeader, program, "program", FIELD_TEXT),
    FIELD(RecordingHeader, world, "world", FIELD_TEXT),
    FIELD(RecordingHeader, world_digest, "world_digest", FIELD_LONG),
    FIELD(RecordingHeader, session, "session", FIELD_TEXT),
    FIELD(RecordingHeader, frame, "frame", FIELD_LONG),
    FIELD(RecordingHeader, seed, "seed", FIELD_LONG),
    FIELD(RecordingHeader, save, "save", FIELD_STRUCT, .shape = &SAVE_RECORD_SHAPE, .list = true))};
/* clang-format on */

static void put_number(Bytes *out, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ARRAY_PUSH(*out, (uint8_t)(number >> (8 * i)));
}

static void put_bytes(Bytes *out, const void *bytes, size_t size)
{
    ARRAY_RESERVE(*out, out->count + size);
    if (size > 0)
        memcpy(out->items + out->count, bytes, size);
    out->count += size;
}

static void put_message(Bytes *out, const Shape *shape, const void *value)
{
    put_number(out, 0, WORD_SIZE);
    size_t start = out->count;
    message_encode(out, shape, value);
    size_t size = out->count - start;
    out->count = start - WORD_SIZE;
    put_number(out, size, WORD_SIZE);
    out->count += size;
}

static void put_block(Bytes *out, const Bytes *block)
{
    put_number(out, block->count, WORD_SIZE);
    put_number(out, ~block->count, WORD_SIZE);
    put_number(out, block_checksum((Slice){block->items, block->count}), WORD_SIZE);
    put_bytes(out, block->items, block->count);
}

void encode_header(Bytes *out, const RecordingHeader *header)
{
    put_bytes(out, RECORDING_MAGIC, MAGIC_SIZE);
    put_number(out, RECORDING_VERSION, WORD_SIZE);
    Bytes block = {0};
    message_encode(&block, &RECORDING_HEADER_SHAPE, header);
    put_block(out, &block);
    ARRAY_FREE(block);
}

static void put_code(Bytes *out, int code, int32_t seat)
{
    ARRAY_PUSH(*out, (uint8_t)(code << SEAT_BITS | (seat & SEAT_MASK)));
}

static void put_input(Bytes *out, const Input *input)
{
    switch (input->type) {
    case INPUT_JOIN:
        put_code(out, CODE_JOIN, input->seat);
        put_bytes(out, input->name, strlen(input->name) + 1);
        break;
    case INPUT_LEAVE:
        put_code(out, CODE_LEAVE, input->seat);
        break;
    case INPUT_COMMAND:
        put_code(out, CODE_COMMAND, input->seat);
        ARRAY_PUSH(*out, (uint8_t)input->command.x);
        ARRAY_PUSH(*out, (uint8_t)input->command.z);
        ARRAY_PUSH(*out, input->command.buttons);
        break;
    case INPUT_REQUEST:
        if (input->request->type == REQUEST_JOIN) /* it holds secrets, and the rules ignore it */
            break;
        put_code(out, CODE_REQUEST, input->seat);
        put_message(out, &REQUEST_SHAPE, input->request);
        break;
    case INPUT_ADMIN:
        put_code(out, CODE_ADMIN, 0);
        put_message(out, &ORDER_SHAPE, input->order);
        break;
    }
}

static void add_step(Encoder *encoder, const RecordingEntry *step)
{
    Bytes inputs = encoder->inputs;
    Bytes last = encoder->last_inputs;
    inputs.count = 0;
    ARRAY_EACH (const Input, input, step->inputs)
        put_input(&inputs, input);
    put_code(&inputs, CODE_DONE, 0);

    bool same = inputs.count == last.count && memcmp(inputs.items, last.items, last.count) == 0;
    ARRAY_PUSH(encoder->block, same ? TAG_SAME_STEP : TAG_STEP);
    if (!same)
        put_bytes(&encoder->block, inputs.items, inputs.count);
    put_number(&encoder->block, step->check, CHECK_SIZE);
    encoder->inputs = last;
    encoder->last_inputs = inputs;
}

void encoder_add(Encoder *encoder, const RecordingEntry *entry)
{
    if (entry->type == ENTRY_STEP) {
        add_step(encoder, entry);
    } else if (entry->type == ENTRY_HASH) {
        ARRAY_PUSH(encoder->block, TAG_HASH);
        put_number(&encoder->block, entry->hash, HASH_SIZE);
    } else {
        ARRAY_PUSH(encoder->block, entry->type == ENTRY_END ? TAG_END : TAG_STOPPED);
    }
}

void encoder_take_block(Encoder *encoder, Bytes *out)
{
    put_block(out, &encoder->block);
    encoder->block.count = 0;
}

void encoder_free(Encoder *encoder)
{
    ARRAY_FREE(encoder->block);
    ARRAY_FREE(encoder->inputs);
    ARRAY_FREE(encoder->last_inputs);
}
