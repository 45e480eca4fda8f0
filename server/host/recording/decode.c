#include <inttypes.h>
#include <string.h>

#include "server/host/recording/layout.h"

/* Far more than a full session's queued requests, and than a session's lifetime in frames. */
enum { MAX_STEP_INPUTS = 65536 };
static const int64_t LATEST_START = INT64_MAX / 4;

static bool take(Slice *from, size_t size, Slice *taken)
{
    if (size > from->size)
        return false;
    *taken = (Slice){from->bytes, size};
    *from = (Slice){from->bytes + size, from->size - size};
    return true;
}

static bool take_number(Slice *from, size_t size, uint64_t *number)
{
    Slice taken;
    if (!take(from, size, &taken))
        return false;
    *number = 0;
    for (size_t i = 0; i < size; i++)
        *number |= (uint64_t)taken.bytes[i] << (8 * i);
    return true;
}

static bool damaged(const Decoder *decoder, Slice place, const char *cause, Error *error)
{
    return error_set(error, "damaged at byte %td: %s", place.bytes - decoder->file.bytes, cause);
}

/* After a power cut, a file system may show the part that never reached the disk as zeroes. */
static bool is_blank(Slice bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        if (bytes.bytes[i])
            return false;
    return true;
}

typedef enum BlockState { BLOCK_WHOLE, BLOCK_CUT, BLOCK_DAMAGED } BlockState;

static BlockState take_block(Slice *from, Slice *block)
{
    uint64_t size;
    uint64_t inverted;
    uint64_t checksum;
    if (is_blank(*from) || !take_number(from, WORD_SIZE, &size) ||
        !take_number(from, WORD_SIZE, &inverted) || !take_number(from, WORD_SIZE, &checksum))
        return BLOCK_CUT;
    if ((size ^ inverted) != UINT32_MAX)
        return BLOCK_DAMAGED;
    if (!take(from, size, block))
        return BLOCK_CUT;
    return block_checksum(*block) == checksum ? BLOCK_WHOLE : BLOCK_DAMAGED;
}

static bool check_blocks(const Decoder *decoder, Error *error)
{
    Slice block;
    for (Slice left = decoder->blocks;;) {
        Slice place = left;
        BlockState state = take_block(&left, &block);
        if (state != BLOCK_WHOLE)
            return state == BLOCK_CUT ||
                   damaged(decoder, place, "the block that starts there fails its checksum", error);
    }
}

/* The database gives these texts with every record, and the rules count on it. */
static bool record_is_whole(const SaveRecord *record)
{
    switch (record->type) {
    case RECORD_PLAYER:
        return record->player.name && record->player.map;
    case RECORD_LATCH:
        return record->latch.kind && record->latch.name;
    case RECORD_TIMER:
        return record->timer.name && record->timer.until >= 0;
    case RECORD_OBJECT:
        return record->object.map && record->object.id && record->object.item;
    case RECORD_GROUND:
        return record->ground.map && record->ground.stack.item;
    case RECORD_CONTAINER:
        ARRAY_EACH (const ItemStack, stack, record->container.stacks)
            if (!stack->item)
                return false;
        return record->container.name != NULL;
    default:
        return record->type != RECORD_UNKNOWN;
    }
}

static bool read_header(Decoder *decoder, Slice block, Error *error)
{
    RecordingHeader *header = &decoder->header;
    Error cause = {"the header is incomplete"};
    if (message_decode(block, &RECORDING_HEADER_SHAPE, header, &decoder->header_data, &cause) !=
            DECODED_OK ||
        !header->program || !header->world || !header->session)
        return damaged(decoder, block, cause.message, error);
    header->rules = header->rules < FIRST_RULES ? FIRST_RULES : header->rules;
    if (header->rules > CURRENT_RULES)
        return error_set(error, "recorded with version %d of the rules, and this program has %d",
                         header->rules, CURRENT_RULES);
    if (header->frame < 0 || header->frame > LATEST_START)
        return damaged(decoder, block, "the starting frame is out of range", error);
    ARRAY_EACH (const SaveRecord, record, header->save)
        if (!record_is_whole(record))
            return damaged(decoder, block, "the starting save has an incomplete record", error);
    return true;
}

bool decoder_open(Decoder *decoder, Slice file, Error *error)
{
    *decoder = (Decoder){.file = file, .blocks = file};
    Slice part;
    uint64_t version = RECORDING_VERSION;
    if (!take(&decoder->blocks, MAGIC_SIZE, &part) ||
        memcmp(part.bytes, RECORDING_MAGIC, MAGIC_SIZE) != 0)
        return error_set(error, "not a Springberry recording");
    if (take_number(&decoder->blocks, WORD_SIZE, &version) &&
        (version < 1 || version > RECORDING_VERSION))
        return error_set(error,
                         "the recording has format %" PRIu64 ", and this program reads up to %d",
                         version, RECORDING_VERSION);
    if (!check_blocks(decoder, error))
        return false;
    if (take_block(&decoder->blocks, &part) != BLOCK_WHOLE)
        return error_set(error, "cut short within its header, so there is nothing to replay");
    return read_header(decoder, part, error);
}

static const void *take_message(Decoder *decoder, const Shape *shape)
{
    uint64_t size;
    Slice message;
    if (!take_number(&decoder->block, WORD_SIZE, &size) || !take(&decoder->block, size, &message))
        return NULL;
    void *value = arena_alloc(&decoder->input_data, 1, shape->size);
    Decoded decoded = message_decode(message, shape, value, &decoder->input_data, &(Error){0});
    return decoded == DECODED_OK ? value : NULL;
}

static const char *take_name(Slice *from)
{
    Slice name;
    if (!take(from, strnlen((const char *)from->bytes, from->size) + 1, &name))
        return NULL;
    return name_is_valid((const char *)name.bytes) ? (const char *)name.bytes : NULL;
}

static bool take_input(Decoder *decoder, uint64_t code, Input *input)
{
    Slice held;
    switch (code) {
    case CODE_JOIN:
        input->type = INPUT_JOIN;
        input->name = take_name(&decoder->block);
        return input->name != NULL;
    case CODE_LEAVE:
        input->type = INPUT_LEAVE;
        return true;
    case CODE_COMMAND:
        if (!take(&decoder->block, 3, &held))
            return false;
        input->type = INPUT_COMMAND;
        input->command = (Command){(int8_t)held.bytes[0], (int8_t)held.bytes[1], held.bytes[2]};
        return true;
    case CODE_REQUEST:
        input->type = INPUT_REQUEST;
        input->request = take_message(decoder, &REQUEST_SHAPE);
        return input->request != NULL;
    case CODE_ADMIN:
        input->type = INPUT_ADMIN;
        input->order = take_message(decoder, &ORDER_SHAPE);
        return input->order != NULL;
    default:
        return false;
    }
}

static bool take_inputs(Decoder *decoder)
{
    decoder->spelled = decoder->block;
    decoder->inputs.count = 0;
    arena_reset(&decoder->input_data);
    for (uint64_t first; take_number(&decoder->block, 1, &first);) {
        if (first == CODE_DONE)
            return true;
        Input input = {.seat = (int32_t)(first & SEAT_MASK)};
        if (decoder->inputs.count == MAX_STEP_INPUTS ||
            !take_input(decoder, first >> SEAT_BITS, &input))
            return false;
        ARRAY_PUSH(decoder->inputs, input);
    }
    return false;
}

static bool take_entry(Decoder *decoder, RecordingEntry *entry)
{
    uint64_t tag = 0;
    take_number(&decoder->block, 1, &tag);
    if (tag == TAG_END || tag == TAG_STOPPED) {
        entry->type = tag == TAG_END ? ENTRY_END : ENTRY_STOPPED;
        return true;
    }
    if (tag == TAG_HASH) {
        entry->type = ENTRY_HASH;
        return take_number(&decoder->block, HASH_SIZE, &entry->hash);
    }
    uint64_t check;
    bool has_inputs = tag == TAG_SAME_STEP || (tag == TAG_STEP && take_inputs(decoder));
    if (!has_inputs || !take_number(&decoder->block, CHECK_SIZE, &check))
        return false;
    *entry = (RecordingEntry){.type = ENTRY_STEP,
                              .inputs = {decoder->inputs.items, decoder->inputs.count},
                              .check = (uint16_t)check};
    return true;
}

bool decoder_next(Decoder *decoder, RecordingEntry *entry, Error *error)
{
    *entry = (RecordingEntry){.type = ENTRY_CUT};
    if (decoder->block.size == 0 && take_block(&decoder->blocks, &decoder->block) != BLOCK_WHOLE)
        return true;
    Slice place = decoder->block;
    return take_entry(decoder, entry) ||
           damaged(decoder, place, "the entry that starts there cannot be read", error);
}

DecoderMark decoder_mark(const Decoder *decoder)
{
    return (DecoderMark){decoder->blocks, decoder->block, decoder->spelled};
}

void decoder_resume(Decoder *decoder, Slice file, DecoderMark mark)
{
    decoder->file = file;
    decoder->block = mark.spelled;
    take_inputs(decoder); /* before the first step there are none */
    decoder->blocks = mark.blocks;
    decoder->block = mark.block;
}

void decoder_free(Decoder *decoder)
{
    ARRAY_FREE(decoder->inputs);
    arena_free(&decoder->header_data);
    arena_free(&decoder->input_data);
}
