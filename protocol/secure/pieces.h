/* Events in pieces, each small enough for a Noise library that keeps to the specification. */
#pragma once

#include "protocol/secure/cipher.h"

enum {
    MAX_NOISE_BYTES = 65535,
    MAX_PIECE_BYTES = MAX_NOISE_BYTES - TAG_BYTES, /* before sealing; a larger event is cut */
};

/* Puts the next piece of `rest`, which must not be empty, in `piece`, and moves `rest` past it. */
void pieces_cut(Slice *rest, Bytes *piece);

typedef struct Pieces {
    Bytes gathered;
    bool unfinished;
} Pieces;

typedef enum PiecesResult { PIECES_WHOLE, PIECES_WAITING, PIECES_MALFORMED } PiecesResult;

/* Takes each opened payload of CHANNEL_ORDERED. With PIECES_WHOLE, `message` is an event, which
 * lasts until the next call. */
PiecesResult pieces_gather(Pieces *pieces, Slice *message);

void pieces_free(Pieces *pieces);
