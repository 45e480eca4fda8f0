/* MessagePack encoding of everything on the wire. docs/client/protocol.md is the specification.
 *
 * Decoders trust nothing: they check every count against the bytes that remain before they
 * allocate, bound nesting, and validate text. They skip fields and types that they do not know. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/shape.h"
#include "protocol/motion/body.h"

enum {
    CHANNEL_ORDERED, /* reliable: requests up, events down */
    CHANNEL_LATEST,  /* unreliable: inputs up, snapshots down */
    CHANNEL_COUNT,
};

enum {
    MAX_CLIENT_MESSAGE = 1024,
    MAX_SERVER_MESSAGE = 16 * 1024 * 1024,
    MAX_INPUT_COMMANDS = 64,
    MAX_NESTING = 32, /* arrays and maps within one another */
};

typedef ARRAY(uint8_t) Bytes;

typedef struct Slice {
    const uint8_t *bytes;
    size_t size;
} Slice;

typedef enum Decoded {
    DECODED_OK,
    DECODED_IGNORED,   /* well formed, but of an unknown type or otherwise of no use */
    DECODED_MALFORMED, /* the error says why */
} Decoded;

/* Appends a value, such as an Event or a Request, as a map with string keys. */
void message_encode(Bytes *out, const Shape *shape, const void *value);

/* Decodes one whole message. Absent fields are zero; texts and lists go into `arena`. */
Decoded message_decode(Slice message, const Shape *shape, void *value, Arena *arena, Error *error);

/* A client's unacknowledged commands, which are numbered from 1 on each connection. */
typedef struct InputPacket {
    int64_t snapshot; /* the frame of the newest snapshot decoded; 0 asks for whole ones */
    int32_t first;    /* the number of commands[0] */
    size_t count;
    Command commands[MAX_INPUT_COMMANDS];
} InputPacket;

void input_encode(Bytes *out, const InputPacket *input);
Decoded input_decode(Slice message, InputPacket *input, Error *error);
