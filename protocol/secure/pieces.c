#include "protocol/secure/pieces.h"

#include <string.h>

enum { PIECE_MARK = 0xC1, HEADER_BYTES = 2, MAX_SHARE = MAX_PIECE_BYTES - HEADER_BYTES };

static void append(Bytes *bytes, const uint8_t *more, size_t size)
{
    ARRAY_RESERVE(*bytes, bytes->count + size);
    memcpy(bytes->items + bytes->count, more, size);
    bytes->count += size;
}

void pieces_cut(Slice *rest, Bytes *piece)
{
    bool more = rest->size > MAX_SHARE;
    size_t share = more ? MAX_SHARE : rest->size;
    piece->count = 0;
    ARRAY_PUSH(*piece, PIECE_MARK);
    ARRAY_PUSH(*piece, more);
    append(piece, rest->bytes, share);
    *rest = (Slice){rest->bytes + share, rest->size - share};
}

PiecesResult pieces_gather(Pieces *pieces, Slice *message)
{
    if (!pieces->unfinished)
        pieces_free(pieces);
    if (message->size == 0 || message->bytes[0] != PIECE_MARK)
        return pieces->unfinished ? PIECES_MALFORMED : PIECES_WHOLE;
    if (message->size <= HEADER_BYTES || message->bytes[1] > 1 ||
        message->size - HEADER_BYTES > MAX_SERVER_MESSAGE - pieces->gathered.count)
        return PIECES_MALFORMED;

    append(&pieces->gathered, message->bytes + HEADER_BYTES, message->size - HEADER_BYTES);
    pieces->unfinished = message->bytes[1];
    *message = (Slice){pieces->gathered.items, pieces->gathered.count};
    return pieces->unfinished ? PIECES_WAITING : PIECES_WHOLE;
}

void pieces_free(Pieces *pieces)
{
    ARRAY_FREE(pieces->gathered);
    *pieces = (Pieces){0};
}
