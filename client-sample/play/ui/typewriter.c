#include "client-sample/play/ui/typewriter.h"

#include "client-sample/play/draw/runs.h"

#include <math.h>

#define USUAL_LETTER_SECONDS 0.02

enum { TEXT_SIZE = 20, LINE_HEIGHT = 29, PAGE_LINES = 5, CUT_WORD_BYTES = 20 };

static const uint32_t PALETTE[] = {0x3b2a2a, 0xd2344f, 0x2e8b3d, 0x2a6fd0, 0x8c8478,
                                   0xb98300, 0x8a4bc9, 0xdd6a1a, 0x14908f, 0xd9569f};

static const char *const CUES[] = {
    [PIECE_HALF_LINE] = "halfline", [PIECE_BLANK] = "blank",
    [PIECE_BOX_STYLE] = "boxstyle", [PIECE_SPEED] = "spd",
    [PIECE_PAUSE] = "fwait",        [PIECE_STOP_SKIPPING] = "stopskip",
    [PIECE_CENTRE] = "center",      [PIECE_ANIMATE] = "anim",
    [PIECE_TAIL] = "tail",          [PIECE_CLOSE_DESCRIPTION] = "destroydescbox",
};

static void add_piece(Typewriter *writer, Piece piece)
{
    if (writer->count < TYPEWRITER_MAX_PIECES)
        writer->pieces[writer->count++] = piece;
}

/* Chinese and Japanese have no spaces: a line may break between any two of their letters. */
static bool is_unspaced(const char *text)
{
    return (unsigned char)*text >= 0xe3 && (unsigned char)*text <= 0xe9; /* U+3000 to U+9FFF */
}

static bool may_start_line(const char *text)
{
    char letter[8] = "";
    SDL_memcpy(letter, text, ui_letter_size(text));
    return !strstr("、。，．！？：；）」』】〉》…ー々ゃゅょっャュョッ", letter);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    for (bool unspaced = false; !strchr(" \n", text[length]);) {
        const char *letter = text + length;
        if (length > 0 && (unspaced || is_unspaced(letter)) && may_start_line(letter))
            break;
        if (length >= TYPEWRITER_PIECE_BYTES)
            break;
        unspaced |= is_unspaced(letter);
        length += ui_letter_size(letter);
    }
    return length + (text[length] == ' ');
}

static void add_text(Typewriter *writer, const char *text, int32_t color)
{
    while (*text) {
        Piece piece = {.kind = *text == '\n' ? PIECE_LINE : PIECE_WORD, .value = color};
        size_t room = word_length(text) < sizeof piece.text ? sizeof piece.text : CUT_WORD_BYTES;
        size_t length = SDL_utf8strlcpy(piece.text, text, SDL_min(word_length(text) + 1, room));
        piece.ends_word =
            strchr(piece.text, ' ') || is_unspaced(text) || is_unspaced(text + length);
        add_piece(writer, piece);
        text += SDL_max(length, 1);
    }
}

static void add_span(Typewriter *writer, const SbSpan *span)
{
    add_text(writer, span->text, span->color);
    for (size_t kind = 0; kind < SDL_arraysize(CUES); kind++)
        if (CUES[kind] && strcmp(CUES[kind], span->cue) == 0)
            add_piece(
                writer,
                (Piece){.kind = (PieceKind)kind, .value = span->value, .entity = span->entity});
}

static void start_page(Typewriter *writer, size_t piece)
{
    writer->page_start = writer->cursor = piece;
    writer->page_end = writer->count;
    writer->cursor_bytes = 0;
    writer->manner.page_starts_centred = writer->manner.centred;
}

void typewriter_reset(Typewriter *writer)
{
    writer->count = 0;
    writer->paused_until = 0;
    writer->manner = (Manner){.letter_seconds = USUAL_LETTER_SECONDS};
    start_page(writer, 0);
}

void typewriter_load(Typewriter *writer, const Ui *ui, const SbDialogue *box)
{
    size_t kept = 0;
    writer->count = 0;
    const SbSpan *span;
    for (size_t i = 0; (span = sb_span_at(ui->client, i)); i++) {
        add_span(writer, span);
        if (i < (size_t)box->spans_shown)
            kept = writer->count;
    }
    if (kept == 0 || writer->cursor > kept)
        start_page(writer, 0);
    if (writer->cursor == kept)
        writer->cursor_bytes = 0;
    writer->page_end = writer->count;
    writer->manner.speaker = box->speaker;
    writer->skipping = false;
    writer->due = ui->now;
}

void typewriter_load_plain(Typewriter *writer, const Ui *ui, const char *text)
{
    writer->count = 0;
    add_text(writer, text, 0);
    start_page(writer, 0);
    writer->skipping = false;
    writer->due = ui->now;
}

static bool ends_word(const Piece *piece)
{
    return piece->kind != PIECE_WORD || piece->ends_word;
}

/* A word can be several pieces, as when its colour changes before a full stop. */
static float word_width(const Typewriter *writer, const Ui *ui, size_t first, float limit)
{
    float width = 0;
    for (size_t i = first; i < writer->count && width <= limit; i++) {
        width += canvas_text_width(ui->canvas, writer->pieces[i].text, TEXT_SIZE);
        if (ends_word(&writer->pieces[i]))
            break;
    }
    return width;
}

typedef struct Pen {
    Point at;
    size_t line_start;
    bool centred, line_centred;
} Pen;

static size_t length_without_space(const Piece *word)
{
    return strcspn(word->text, " ");
}

static float bare_width(const Ui *ui, Piece word)
{
    word.text[length_without_space(&word)] = '\0';
    return canvas_text_width(ui->canvas, word.text, TEXT_SIZE);
}

/* Places a line's words afresh if some read from the right, as Arabic and Hebrew do. One letter
 * stands for each word, and one for its space. Returns whether the whole line does. */
static bool reorder_line(Piece *first, const Piece *end, const Ui *ui)
{
    uint32_t letters[RUNS_MAX_LETTERS];
    Piece *words[RUNS_MAX_LETTERS];
    size_t count = 0;
    bool mixed = false;
    for (Piece *word = first; word < end && count + 2 <= RUNS_MAX_LETTERS; word++) {
        if (word->kind != PIECE_WORD)
            continue;
        words[count] = word;
        letters[count] = runs_leading_letter(word->text);
        mixed |= runs_reads_from_right(letters[count++]);
        if (strchr(word->text, ' ')) {
            words[count] = NULL;
            letters[count++] = ' ';
        }
    }
    if (!mixed)
        return false;
    int order[RUNS_MAX_LETTERS];
    bool from_right = runs_order(letters, count, order);
    float x = 0;
    for (size_t i = 0; i < count; i++) {
        Piece *word = words[order[i]];
        if (word)
            word->at.x = x;
        x += word ? bare_width(ui, *word) : canvas_text_width(ui->canvas, " ", TEXT_SIZE);
    }
    return from_right;
}

static void end_line(Typewriter *writer, const Ui *ui, Pen *pen, size_t end, float width,
                     float drop)
{
    bool from_right = reorder_line(&writer->pieces[pen->line_start], &writer->pieces[end], ui);
    float indent = (width - pen->at.x) * (pen->line_centred ? 0.5f : from_right ? 1 : 0);
    for (size_t i = pen->line_start; i < end; i++)
        writer->pieces[i].at.x += indent;
    *pen = (Pen){.at = {0, pen->at.y + drop}, .line_start = end, .centred = pen->centred};
}

static void move_pen(Typewriter *writer, const Ui *ui, Pen *pen, size_t index, float width)
{
    const Piece *piece = &writer->pieces[index];
    if (piece->kind == PIECE_LINE) {
        end_line(writer, ui, pen, index, width, LINE_HEIGHT);
    } else if (piece->kind == PIECE_HALF_LINE) {
        end_line(writer, ui, pen, index, width, LINE_HEIGHT / 2.0f);
    } else if (piece->kind == PIECE_CENTRE) {
        pen->centred = !pen->centred;
        if (piece->value == 1)
            end_line(writer, ui, pen, index, width, -pen->at.y);
    } else if (piece->kind == PIECE_WORD && pen->at.x > 0) {
        float needed = word_width(writer, ui, index, width);
        if (needed > width)
            needed = canvas_text_width(ui->canvas, piece->text, TEXT_SIZE);
        if (pen->at.x + needed > width)
            end_line(writer, ui, pen, index, width, LINE_HEIGHT);
    }
}

/* The page ends with the first `blank`, or before the first word that is too far down. */
static void lay_out(Typewriter *writer, const Ui *ui, float width)
{
    Pen pen = {.line_start = writer->page_start, .centred = writer->manner.page_starts_centred};
    writer->height = 0;
    size_t end = writer->page_start;
    while (end < writer->count) {
        Piece *piece = &writer->pieces[end];
        move_pen(writer, ui, &pen, end, width);
        if (piece->kind == PIECE_WORD) {
            if (pen.at.y >= PAGE_LINES * LINE_HEIGHT)
                break;
            piece->at = pen.at;
            pen.at.x += canvas_text_width(ui->canvas, piece->text, TEXT_SIZE);
            pen.line_centred |= pen.centred;
            writer->height = fmaxf(writer->height, pen.at.y + LINE_HEIGHT);
        }
        end++;
        if (piece->kind == PIECE_BLANK)
            break;
    }
    end_line(writer, ui, &pen, end, width, 0);
    writer->page_end = end;
}

static void obey(Typewriter *writer, const Ui *ui, const Piece *cue)
{
    Manner *manner = &writer->manner;
    switch (cue->kind) {
    case PIECE_BLANK:
        start_page(writer, writer->cursor);
        break;
    case PIECE_BOX_STYLE:
        manner->box_style = cue->value;
        break;
    case PIECE_SPEED:
        manner->letter_seconds = cue->value / 1000.0;
        break;
    case PIECE_PAUSE:
        writer->due = writer->paused_until = ui->now + cue->value / 1000.0;
        break;
    case PIECE_STOP_SKIPPING:
        writer->skipping = false;
        writer->due = ui->now;
        break;
    case PIECE_CENTRE:
        manner->centred = !manner->centred;
        break;
    case PIECE_ANIMATE:
        if (cue->entity == manner->speaker)
            manner->animated_at = ui->now;
        break;
    case PIECE_TAIL:
        manner->speaker = cue->entity;
        break;
    case PIECE_CLOSE_DESCRIPTION:
        manner->closed_description = true;
        break;
    default:
        break;
    }
}

static void type_letter(Typewriter *writer, const Ui *ui, const Piece *word)
{
    if (writer->cursor_bytes == 0 && !writer->skipping && writer->manner.letter_seconds > 0)
        sound_play(ui->sound, "letter");
    if (word->text[writer->cursor_bytes] != '\0')
        writer->cursor_bytes += ui_letter_size(word->text + writer->cursor_bytes);
    writer->due += writer->manner.letter_seconds;
    if (word->text[writer->cursor_bytes] == '\0') {
        writer->cursor++;
        writer->cursor_bytes = 0;
    }
}

void typewriter_update(Typewriter *writer, const Ui *ui, float width)
{
    lay_out(writer, ui, width);
    while (!typewriter_is_resting(writer) && ui->now >= writer->paused_until &&
           (writer->skipping || ui->now >= writer->due)) {
        const Piece *piece = &writer->pieces[writer->cursor];
        if (piece->kind == PIECE_WORD) {
            type_letter(writer, ui, piece);
            continue;
        }
        writer->cursor++;
        obey(writer, ui, piece);
        if (piece->kind == PIECE_BLANK)
            lay_out(writer, ui, width);
    }
}

void typewriter_hurry(Typewriter *writer, const Ui *ui)
{
    writer->skipping = !typewriter_is_resting(writer);
    if (!writer->skipping && !typewriter_is_done(writer)) {
        start_page(writer, writer->cursor);
        writer->due = ui->now;
    }
}

bool typewriter_is_resting(const Typewriter *writer)
{
    return writer->cursor >= writer->page_end;
}

bool typewriter_is_done(const Typewriter *writer)
{
    return writer->cursor >= writer->count;
}

static Color color_of(int32_t index, bool on_dark)
{
    if (index <= 0 || (size_t)index >= SDL_arraysize(PALETTE))
        return on_dark ? PAPER : color_rgb(PALETTE[0]);
    return color_shade(color_rgb(PALETTE[index]), on_dark ? 0.45f : 0);
}

void typewriter_draw(const Typewriter *writer, const Ui *ui, Point origin, bool on_dark)
{
    for (size_t i = writer->page_start; i < writer->page_end && i <= writer->cursor; i++) {
        Piece piece = writer->pieces[i];
        if (piece.kind != PIECE_WORD)
            continue;
        TextStyle style = {.size = TEXT_SIZE, .color = color_of(piece.value, on_dark)};
        if (writer->manner.box_style < 0)
            style.outline = NIGHT;
        Point at = {origin.x + piece.at.x, origin.y + piece.at.y + LINE_HEIGHT / 2.0f};
        if (runs_reads_from_right(runs_leading_letter(piece.text))) {
            at.x += bare_width(ui, piece);
            style.align = TEXT_RIGHT;
        }
        piece.text[length_without_space(&piece)] = '\0';
        if (i == writer->cursor)
            piece.text[writer->cursor_bytes] = '\0';
        canvas_text(ui->canvas, at, piece.text, style);
    }
}
