#include "server/export/pieces.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <json.h>
#include <string.h>

#include "server/export/parse.h"

enum { BLOCK_BYTES = 16 * 1024 };

typedef struct Cutter {
    FILE *stream;
    Origin origin;
    PieceVisit *visit;
    void *context;
    bool failed;

    bool is_utf16;
    iconv_t from_utf16;
    char raw[BLOCK_BYTES]; /* read, and not yet in `block` */
    size_t raw_size;
    char block[2 * BLOCK_BYTES];
    size_t at, size;
    size_t line, column; /* of `at`, from 0 */

    TextBuffer text; /* of the piece being read */
} Cutter;

/* Only the first fault is worth telling: the others follow from it. */
static bool fail(Cutter *cutter, const char *cause)
{
    char place[64];
    snprintf(place, sizeof place, "line %zu, column %zu", cutter->line + 1, cutter->column + 1);
    if (!cutter->failed)
        report_error((Origin){cutter->origin.diagnostics, cutter->origin.file, place}, "%s", cause);
    cutter->failed = true;
    return false;
}

static bool read_raw(Cutter *cutter)
{
    if (!feof(cutter->stream) && !ferror(cutter->stream))
        cutter->raw_size += fread(cutter->raw + cutter->raw_size, 1, BLOCK_BYTES - cutter->raw_size,
                                  cutter->stream);
    return !ferror(cutter->stream) || fail(cutter, strerror(errno));
}

/* A character that the end of `raw` has cut in two stays there. */
static bool convert_raw(Cutter *cutter)
{
    char *from = cutter->raw;
    char *to = cutter->block;
    size_t room = sizeof cutter->block;
    iconv(cutter->from_utf16, &from, &cutter->raw_size, &to, &room);
    memmove(cutter->raw, from, cutter->raw_size);
    cutter->size = (size_t)(to - cutter->block);
    return cutter->size > 0 || cutter->raw_size == 0 || fail(cutter, "this is not valid UTF-16");
}

/* False at the end of the stream, and after a fault. */
static bool fill_block(Cutter *cutter)
{
    if (cutter->at < cutter->size)
        return true;
    cutter->at = cutter->size = 0;
    if (cutter->failed || !read_raw(cutter))
        return false;
    if (!parse_has_memory(cutter->text.count + BLOCK_BYTES))
        return fail(cutter, "out of memory");
    if (cutter->is_utf16)
        return convert_raw(cutter) && cutter->size > 0;
    memcpy(cutter->block, cutter->raw, cutter->raw_size);
    cutter->size = cutter->raw_size;
    cutter->raw_size = 0;
    return cutter->size > 0;
}

static bool starts_with(const Cutter *cutter, const char *mark)
{
    return strncmp(cutter->raw, mark, strlen(mark)) == 0;
}

static bool choose_encoding(Cutter *cutter)
{
    static const char UTF8_MARK[] = "\xEF\xBB\xBF";
    if (!read_raw(cutter))
        return false;
    if (starts_with(cutter, "\xFF\xFE") || starts_with(cutter, "\xFE\xFF")) {
        cutter->from_utf16 = iconv_open("UTF-8", "UTF-16");
        cutter->is_utf16 = (intptr_t)cutter->from_utf16 != -1;
        return cutter->is_utf16 || fail(cutter, "cannot read UTF-16 here; save the file as UTF-8");
    }
    if (starts_with(cutter, UTF8_MARK) && fill_block(cutter))
        cutter->at = strlen(UTF8_MARK);
    return true;
}

static void advance(Cutter *cutter, size_t count)
{
    for (; count > 0; count--) {
        unsigned char byte = (unsigned char)cutter->block[cutter->at++];
        cutter->line += byte == '\n';
        cutter->column = byte == '\n' ? 0 : cutter->column + ((byte & 0xC0) != 0x80);
    }
}

static int peek(Cutter *cutter)
{
    return fill_block(cutter) ? (unsigned char)cutter->block[cutter->at] : EOF;
}

static int take(Cutter *cutter)
{
    int byte = peek(cutter);
    advance(cutter, byte != EOF);
    return byte;
}

static void skip_comment(Cutter *cutter)
{
    int kind = take(cutter) == '#' ? '/' : take(cutter);
    if (kind != '/' && kind != '*')
        fail(cutter, "a comment starts with // or /*");
    for (int byte = 0, before = 0; byte != EOF && !cutter->failed; before = byte) {
        byte = take(cutter);
        if (kind == '/' ? byte == '\n' : before == '*' && byte == '/')
            return;
    }
}

/* Skips spaces and comments, and shows what follows them. */
static int peek_symbol(Cutter *cutter)
{
    for (int byte; isspace(byte = peek(cutter)) || byte == '/' || byte == '#';)
        isspace(byte) ? advance(cutter, 1) : skip_comment(cutter);
    return peek(cutter);
}

static bool accept(Cutter *cutter, char symbol)
{
    return peek_symbol(cutter) == symbol && take(cutter) == symbol;
}

static bool unexpected(Cutter *cutter, const char *cause)
{
    return fail(cutter, peek(cutter) == EOF ? "the file is cut short" : cause);
}

/* Leaves the next key or value in `text`. Only its end is found here: parse.c judges it. */
static bool read_value(Cutter *cutter)
{
    cutter->text.count = 0;
    int depth = 0, quote = 0;
    bool escaped = false;
    for (int byte = peek_symbol(cutter); byte != EOF; byte = peek(cutter)) {
        if (!quote && depth == 0 && (isspace(byte) || strchr(",:]}/#", byte)))
            return cutter->text.count > 0 || fail(cutter, "expected a value before this");
        if (quote && byte == '\n')
            return fail(cutter, "this text has no closing quote on its line");
        if (cutter->text.count > MAX_EXPORT_ENTRY_BYTES)
            return fail(cutter, "this is over the 4 MiB that one entry may have");
        bool is_comment = !quote && (byte == '/' || byte == '#');
        is_comment ? skip_comment(cutter) : advance(cutter, 1);
        text_append_slice(&cutter->text, &(char){is_comment ? ' ' : (char)byte}, 1);
        if (!quote)
            depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
        if (!escaped && (quote ? byte == quote : byte == '"' || byte == '\''))
            quote = quote ? 0 : byte;
        escaped = !escaped && byte == '\\';
    }
    return fail(cutter, "the file is cut short");
}

static bool cut_piece(Cutter *cutter, PieceType type, const char *key)
{
    return read_value(cutter) && cutter->visit(cutter->context, (Piece){type, key, &cutter->text});
}

static bool cut_list(Cutter *cutter, const char *key)
{
    if (!cutter->visit(cutter->context, (Piece){PIECE_LIST, key, NULL}))
        return false;
    while (!accept(cutter, ']')) {
        if (!cut_piece(cutter, PIECE_ENTRY, key))
            return false;
        if (!accept(cutter, ',') && peek(cutter) != ']')
            return unexpected(cutter, "expected a comma or ] before this");
    }
    return true;
}

static bool cut_member(Cutter *cutter)
{
    if (!read_value(cutter) || !accept(cutter, ':'))
        return unexpected(cutter, "expected a key and a colon");
    const char *text = text_of(&cutter->text);
    json_object *key =
        strchr("\"'", *text) ? json_tokener_parse(text) : json_object_new_string(text);
    const char *name = json_object_get_string(key);
    bool ok = !name                 ? fail(cutter, "cannot read the key before this")
              : accept(cutter, '[') ? cut_list(cutter, name)
                                    : cut_piece(cutter, PIECE_VALUE, name);
    json_object_put(key);
    return ok;
}

static bool cut_object(Cutter *cutter)
{
    if (!accept(cutter, '{'))
        return true;
    while (!accept(cutter, '}')) {
        if (!cut_member(cutter))
            return false;
        if (!accept(cutter, ',') && peek(cutter) != '}')
            return unexpected(cutter, "expected a comma or } before this");
    }
    return peek_symbol(cutter) == EOF ||
           fail(cutter, "more follows the file's value; check the brackets");
}

bool pieces_walk(FILE *stream, Origin origin, PieceVisit *visit, void *context)
{
    Cutter *cutter = NEW(Cutter);
    cutter->stream = stream;
    cutter->origin = origin;
    cutter->visit = visit;
    cutter->context = context;
    bool ok = choose_encoding(cutter) && cut_object(cutter) && !cutter->failed;
    if (cutter->is_utf16)
        iconv_close(cutter->from_utf16);
    ARRAY_FREE(cutter->text);
    free(cutter);
    return ok;
}
