/* Cuts a JSON object of any length into its members, and those that are lists into their entries.
 * json-c's tokener finds where each piece ends. */
#pragma once

#include "server/content/diagnostics.h"

typedef enum PieceType {
    PIECE_VALUE, /* a member that is no list */
    PIECE_LIST,  /* the start of a list, which has no text */
    PIECE_ENTRY,
} PieceType;

/* It lasts only for its visit. */
typedef struct Piece {
    PieceType type;
    const char *key;
    TextBuffer *text; /* as the file has it, but in UTF-8 */
} Piece;

/* False ends the walk. */
typedef bool PieceVisit(void *context, Piece piece);

/* Reads UTF-8, or UTF-16 with a byte order mark. A text that starts as no object has no pieces.
 * False if a visit was, or after a fault, which is reported. */
bool pieces_walk(FILE *stream, Origin origin, PieceVisit *visit, void *context);
