/* The bytes of a recording, as docs/develop/replay.md lays them out. Nothing here does I/O.
 *
 * A file is a signature and then checksummed blocks. The first block is the header, and each of
 * the rest holds whole entries. */
#pragma once

#include "protocol/wire/message.h"
#include "server/sim/session.h"

#define RECORDING_MAGIC "SBREPLAY"
enum { RECORDING_VERSION = 2, MAX_RECORDING_MIB = 1024, MIB = 1024 * 1024 };

typedef struct RecordingHeader {
    const char *program; /* the version of the server */
    const char *world;   /* its folder, as an absolute path */
    int64_t world_digest;
    const char *session;
    int64_t frame, seed;
    SaveRecords save;
    int32_t rules; /* their version; format 1 has none, and reads as the first */
} RecordingHeader;

typedef enum RecordingEntryType {
    ENTRY_STEP,
    ENTRY_HASH,    /* session_hash after the steps so far */
    ENTRY_END,     /* the session was unloaded */
    ENTRY_STOPPED, /* the file reached its size limit */
    ENTRY_CUT,     /* never written: the bytes ran out before either ending */
} RecordingEntryType;

typedef struct RecordingEntry {
    RecordingEntryType type;
    LIST(Input) inputs; /* of a step */
    uint16_t check;     /* of a step: the low bits of session_hash_step */
    uint64_t hash;
} RecordingEntry;

/* Gathers entries into blocks. All zeroes is a new one. */
typedef struct Encoder {
    Bytes block;
    Bytes inputs, last_inputs;
} Encoder;

void encode_header(Bytes *out, const RecordingHeader *header);
void encoder_add(Encoder *encoder, const RecordingEntry *entry);

/* Appends the entries added since the last call, as one block. */
void encoder_take_block(Encoder *encoder, Bytes *out);
void encoder_free(Encoder *encoder);

typedef struct Decoder {
    RecordingHeader header;
    Slice file;
    Slice blocks, block; /* what is left of each */
    Slice spelled;       /* starts with the bytes of `inputs`, which later steps may repeat */
    ARRAY(Input) inputs;
    Arena header_data, input_data;
} Decoder;

/* Checks every block and reads the header. `file` may hold anything, and must outlive the decoder,
 * which is to be freed whatever the result. */
bool decoder_open(Decoder *decoder, Slice file, Error *error);

/* The entry lasts until the next call. Every type but a step or a hash is the last. */
bool decoder_next(Decoder *decoder, RecordingEntry *entry, Error *error);
void decoder_free(Decoder *decoder);

/* A place between two entries. */
typedef struct DecoderMark {
    Slice blocks, block, spelled;
} DecoderMark;

DecoderMark decoder_mark(const Decoder *decoder);

/* Goes to a mark that any decoder of `file` made. This one may be all zeroes. */
void decoder_resume(Decoder *decoder, Slice file, DecoderMark mark);
