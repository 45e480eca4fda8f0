/* A text box's spans, wrapped into pages and revealed a letter at a time. */
#pragma once

#include "client-sample/play/ui/widgets.h"

enum { TYPEWRITER_MAX_PIECES = 8192, TYPEWRITER_PIECE_BYTES = 64 };

typedef enum PieceKind {
    PIECE_WORD,
    PIECE_LINE,
    PIECE_HALF_LINE,
    PIECE_BLANK,
    PIECE_BOX_STYLE,
    PIECE_SPEED,
    PIECE_PAUSE,
    PIECE_STOP_SKIPPING,
    PIECE_CENTRE,
    PIECE_ANIMATE,
    PIECE_TAIL,
    PIECE_CLOSE_DESCRIPTION,
} PieceKind;

typedef struct Piece {
    PieceKind kind;
    char text[TYPEWRITER_PIECE_BYTES]; /* a word and the space after it */
    int32_t value;                     /* a word's colour, or a cue's value */
    int32_t entity;
    Point at;       /* within the page */
    bool ends_word; /* a line may break after it */
} Piece;

/* What the cues have set so far. It lasts until the dialogue ends. */
typedef struct Manner {
    int32_t box_style, speaker;
    double letter_seconds;
    double animated_at; /* when the speaker last changed pose */
    bool centred;
    bool page_starts_centred;
    bool closed_description; /* for the owner of the description to take and clear */
} Manner;

typedef struct Typewriter {
    Piece pieces[TYPEWRITER_MAX_PIECES];
    size_t count;
    size_t page_start, page_end;
    size_t cursor, cursor_bytes; /* the piece being typed, and how much of it shows */
    double due;                  /* when the next letter comes */
    double paused_until;
    bool skipping;
    float height; /* of the page */
    Manner manner;
} Typewriter;

/* Forgets the text and the manner. */
void typewriter_reset(Typewriter *writer);

/* Takes the client's open box, carrying on from what is already shown of it. */
void typewriter_load(Typewriter *writer, const Ui *ui, const SbDialogue *box);
void typewriter_load_plain(Typewriter *writer, const Ui *ui, const char *text);

/* Lays the page out for `width` and types what is due. */
void typewriter_update(Typewriter *writer, const Ui *ui, float width);

/* Fast-forwards, or turns a full page. */
void typewriter_hurry(Typewriter *writer, const Ui *ui);

/* Whether typing has stopped, at the end of a page or of all the text. */
bool typewriter_is_resting(const Typewriter *writer);
bool typewriter_is_done(const Typewriter *writer);

void typewriter_draw(const Typewriter *writer, const Ui *ui, Point origin, bool on_dark);
