#include "protocol/wire/cursor.h"

#include <string.h>

typedef enum TokenKind {
    TOKEN_OTHER, /* nil, an extension, or a number that is no int64_t */
    TOKEN_BOOL,
    TOKEN_INT,
    TOKEN_STRING,
    TOKEN_ARRAY,
    TOKEN_MAP,
} TokenKind;

/* A whole scalar, or the header of an array or map. */
typedef struct Token {
    TokenKind kind;
    int64_t number;
    size_t count; /* of bytes, elements or pairs */
} Token;

enum { FORMAT_NIL = 0xC0 };

Cursor cursor_open(Slice message, Error *error)
{
    return (Cursor){.message = message, .subject = "message", .error = error};
}

bool cursor_fail(Cursor *cursor, const char *cause)
{
    error_set(cursor->error, "%s, at byte %zu: %s", cursor->subject, cursor->at, cause);
    return false;
}

static bool has_left(Cursor *cursor, uint64_t size)
{
    return size <= cursor->message.size - cursor->at || cursor_fail(cursor, "cut short");
}

static bool read_big_endian(Cursor *cursor, unsigned width, uint64_t *value)
{
    if (!has_left(cursor, width))
        return false;
    for (*value = 0; width > 0; width--)
        *value = *value << 8 | cursor->message.bytes[cursor->at++];
    return true;
}

/* Finishes a token of `count` bytes, elements or pairs. Every element takes at least a byte. */
static bool read_counted(Cursor *cursor, TokenKind kind, uint64_t count, Token *token)
{
    if (!has_left(cursor, kind == TOKEN_MAP ? 2 * count : count))
        return false;
    *token = (Token){.kind = kind, .count = (size_t)count};
    if (kind != TOKEN_ARRAY && kind != TOKEN_MAP)
        cursor->at += token->count;
    return true;
}

static bool read_prefixed(Cursor *cursor, TokenKind kind, unsigned width, Token *token)
{
    uint64_t count = 0;
    size_t extension_type = kind == TOKEN_OTHER;
    return read_big_endian(cursor, width, &count) &&
           read_counted(cursor, kind, count + extension_type, token);
}

static bool read_integer(Cursor *cursor, unsigned width, bool is_signed, Token *token)
{
    static const uint64_t sign_bits[] = {
        [1] = 0x80, [2] = 0x8000, [4] = 0x80000000, [8] = 1ULL << 63};
    uint64_t bits = 0;
    if (!read_big_endian(cursor, width, &bits))
        return false;
    uint64_t sign = is_signed ? sign_bits[width] : 0;
    if (is_signed || bits <= INT64_MAX)
        *token = (Token){.kind = TOKEN_INT, .number = (int64_t)((bits ^ sign) - sign)};
    return true;
}

static bool read_float(Cursor *cursor, unsigned width, Token *token)
{
    uint64_t bits = 0;
    if (!read_big_endian(cursor, width, &bits))
        return false;
    uint32_t narrow_bits = (uint32_t)bits;
    float narrow = 0;
    double wide = 0;
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    double real = width == sizeof narrow ? narrow : wide;
    if (real >= -0x1p63 && real < 0x1p63 && (double)(int64_t)real == real)
        *token = (Token){.kind = TOKEN_INT, .number = (int64_t)real};
    return true;
}

/* The formats from 0xC0 to 0xDF, which come in runs of doubling width. */
static bool read_long_form(Cursor *cursor, unsigned format, Token *token)
{
    if (format >= 0xDE)
        return read_prefixed(cursor, TOKEN_MAP, 2U << (format - 0xDE), token);
    if (format >= 0xDC)
        return read_prefixed(cursor, TOKEN_ARRAY, 2U << (format - 0xDC), token);
    if (format >= 0xD9) /* str */
        return read_prefixed(cursor, TOKEN_STRING, 1U << (format - 0xD9), token);
    if (format >= 0xD4) /* fixext */
        return read_counted(cursor, TOKEN_OTHER, 1 + (1U << (format - 0xD4)), token);
    if (format >= 0xCC) /* uint, then int */
        return read_integer(cursor, 1U << (format % 4), format >= 0xD0, token);
    if (format >= 0xCA)
        return read_float(cursor, 4U << (format - 0xCA), token);
    if (format >= 0xC7) /* ext */
        return read_prefixed(cursor, TOKEN_OTHER, 1U << (format - 0xC7), token);
    if (format >= 0xC4) /* bin */
        return read_prefixed(cursor, TOKEN_STRING, 1U << (format - 0xC4), token);
    if (format < 0xC2)
        return format == FORMAT_NIL || cursor_fail(cursor, "not MessagePack");
    *token = (Token){.kind = TOKEN_BOOL, .number = format - 0xC2};
    return true;
}

static bool read_token(Cursor *cursor, Token *token)
{
    *token = (Token){0};
    if (!has_left(cursor, 1))
        return false;
    unsigned format = cursor->message.bytes[cursor->at++];
    if (format < 0x80 || format >= 0xE0) {
        *token = (Token){.kind = TOKEN_INT, .number = (int64_t)(format ^ 0x80) - 0x80};
        return true;
    }
    if (format < 0x90)
        return read_counted(cursor, TOKEN_MAP, format - 0x80, token);
    if (format < 0xA0)
        return read_counted(cursor, TOKEN_ARRAY, format - 0x90, token);
    if (format < 0xC0)
        return read_counted(cursor, TOKEN_STRING, format - 0xA0, token);
    return read_long_form(cursor, format, token);
}

static bool expect(Cursor *cursor, TokenKind kind, const char *otherwise, Token *token)
{
    return read_token(cursor, token) && (token->kind == kind || cursor_fail(cursor, otherwise));
}

bool cursor_take_nil(Cursor *cursor)
{
    bool nil = cursor->at < cursor->message.size && cursor->message.bytes[cursor->at] == FORMAT_NIL;
    cursor->at += nil;
    return nil;
}

bool cursor_bool(Cursor *cursor, bool *value)
{
    Token token;
    if (!expect(cursor, TOKEN_BOOL, "expected true or false", &token))
        return false;
    *value = token.number != 0;
    return true;
}

bool cursor_wide_int(Cursor *cursor, int64_t min, int64_t max, int64_t *value)
{
    Token token;
    if (!expect(cursor, TOKEN_INT, "expected a whole number", &token))
        return false;
    if (token.number < min || token.number > max)
        return cursor_fail(cursor, "number out of range");
    *value = token.number;
    return true;
}

static Slice bytes_just_read(const Cursor *cursor, size_t size)
{
    return (Slice){cursor->message.bytes + cursor->at - size, size};
}

bool cursor_string(Cursor *cursor, Slice *string)
{
    Token token;
    if (!expect(cursor, TOKEN_STRING, "expected a string", &token))
        return false;
    *string = bytes_just_read(cursor, token.count);
    return true;
}

static bool skip_contents(Cursor *cursor, Token token, int depth)
{
    if (token.kind != TOKEN_ARRAY && token.kind != TOKEN_MAP)
        return true;
    if (depth >= MAX_NESTING)
        return cursor_fail(cursor, "nested too deeply");
    return cursor_skip(cursor, token.kind == TOKEN_MAP ? 2 * token.count : token.count, depth + 1);
}

bool cursor_skip(Cursor *cursor, size_t count, int depth)
{
    for (Token token; count > 0; count--)
        if (!read_token(cursor, &token) || !skip_contents(cursor, token, depth))
            return false;
    return true;
}

bool cursor_key(Cursor *cursor, int depth, Slice *key)
{
    Token token;
    if (!read_token(cursor, &token))
        return false;
    *key = bytes_just_read(cursor, token.kind == TOKEN_STRING ? token.count : 0);
    return skip_contents(cursor, token, depth);
}

bool cursor_array(Cursor *cursor, size_t *count)
{
    Token token;
    if (!expect(cursor, TOKEN_ARRAY, "expected an array", &token))
        return false;
    *count = token.count;
    return true;
}

bool cursor_map(Cursor *cursor, size_t *count)
{
    Token token;
    if (!read_token(cursor, &token))
        return false;
    if (token.kind != TOKEN_MAP && (token.kind != TOKEN_ARRAY || token.count > 0))
        return cursor_fail(cursor, "expected a map");
    *count = token.count;
    return true;
}

bool cursor_finish(Cursor *cursor)
{
    cursor->subject = "message";
    return cursor->at == cursor->message.size || cursor_fail(cursor, "bytes after the end");
}

Decoded cursor_numbered(Cursor *cursor, int64_t type, size_t known, size_t *extra)
{
    size_t count = 0;
    int64_t found = 0;
    if (!cursor_array(cursor, &count) || !(count > 0 || cursor_fail(cursor, "has no type")) ||
        !cursor_int(cursor, INT64_MIN, INT64_MAX, &found))
        return DECODED_MALFORMED;
    count--;
    if (found != type)
        return cursor_skip(cursor, count, 1) && cursor_finish(cursor) ? DECODED_IGNORED
                                                                      : DECODED_MALFORMED;
    if (count < known) {
        cursor_fail(cursor, "too few elements");
        return DECODED_MALFORMED;
    }
    *extra = count - known;
    return DECODED_OK;
}
