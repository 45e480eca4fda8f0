#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 64, CHARACTERS_PER_SLIP = 4, MOST_SLIPS = 3 };

void text_append(TextBuffer *buffer, const char *text)
{
    text_append_slice(buffer, text, strlen(text));
}

void text_append_slice(TextBuffer *buffer, const char *text, size_t length)
{
    ARRAY_RESERVE(*buffer, buffer->count + length + 1);
    memcpy(buffer->items + buffer->count, text, length);
    buffer->count += length;
}

void text_append_format(TextBuffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    ARRAY_RESERVE(*buffer, buffer->count + (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(buffer->items + buffer->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->count += (size_t)length;
}

const char *text_of(TextBuffer *buffer)
{
    ARRAY_RESERVE(*buffer, buffer->count + 1);
    buffer->items[buffer->count] = '\0';
    return buffer->items;
}

size_t text_decode(const char *text, size_t length, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (length == 0)
        return 0;
    *character = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > length)
        return 0;
    *character &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *character = *character << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = *character >= 0xD800 && *character <= 0xDFFF;
    return *character < smallest[size] || *character > 0x10FFFF || surrogate ? 0 : size;
}

static bool is_control(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

/* Right-to-left writing needs these, but they can reorder the line that it is shown in. */
static bool is_direction_mark(uint32_t c)
{
    return c == 0x061C || c == 0x200E || c == 0x200F;
}

static void append_escaped(TextBuffer *buffer, const char *text, bool json)
{
    for (size_t left = strlen(text); left > 0;) {
        uint32_t character = 0;
        size_t size = text_decode(text, left, &character);
        if (size == 0 && json)
            text_append(buffer, "\\ufffd");
        else if (size == 0)
            text_append_format(buffer, "\\x%02x", (unsigned char)*text);
        else if (character == '\n')
            text_append(buffer, "\\n");
        else if (is_control(character) || is_direction_mark(character))
            text_append_format(buffer, "\\u%04x", character);
        else if (json && (character == '"' || character == '\\'))
            text_append_format(buffer, "\\%c", *text);
        else
            text_append_slice(buffer, text, size);
        size = size ? size : 1;
        text += size;
        left -= size;
    }
}

void text_append_json(TextBuffer *buffer, const char *text)
{
    text_append(buffer, "\"");
    append_escaped(buffer, text, true);
    text_append(buffer, "\"");
}

void text_append_printable(TextBuffer *buffer, const char *text)
{
    append_escaped(buffer, text, false);
}

Quoted text_quote(const char *name)
{
    Quoted quoted = {"'"};
    size_t length = 1;
    for (; *name && length + sizeof "\\''" <= sizeof quoted.text; name++) {
        if (*name == '\'' || *name == '\\')
            quoted.text[length++] = '\\';
        quoted.text[length++] = *name;
    }
    quoted.text[length] = '\'';
    return quoted;
}

static bool is_valid(const char *text, size_t length, bool allow_controls)
{
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = text_decode(text + at, length - at, &character);
        if (size == 0 || character == 0 || (!allow_controls && is_control(character)))
            return false;
        at += size;
    }
    return true;
}

bool text_is_utf8(const char *text, size_t length)
{
    return is_valid(text, length, true);
}

bool text_is_printable(const char *text)
{
    return is_valid(text, strlen(text), false);
}

bool text_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool text_equal_slice(const char *text, const char *bytes, size_t length)
{
    return strlen(text) == length && memcmp(text, bytes, length) == 0;
}

/* Reads the next character that a loose comparison looks at. */
static int next_significant(const char **text)
{
    *text += strspn(*text, "_- ");
    return **text ? tolower((unsigned char)*(*text)++) : 0;
}

bool text_equal_loosely(const char *a, const char *b)
{
    for (;;) {
        int character = next_significant(&a);
        if (character != next_significant(&b))
            return false;
        if (character == 0)
            return true;
    }
}

int text_find_loosely(const char *const *names, const char *text)
{
    for (int i = 0; names[i]; i++)
        if (text_equal_loosely(names[i], text))
            return i;
    return -1;
}

/* The characters of a text that a loose comparison looks at. */
typedef struct Spelling {
    uint32_t characters[LONGEST_COMPARED];
    size_t count;
} Spelling;

static Spelling spelling_of(const char *text)
{
    Spelling spelling = {0};
    while (spelling.count < LONGEST_COMPARED && *(text += strspn(text, "_- "))) {
        uint32_t character = 0;
        size_t size = text_decode(text, strnlen(text, 4), &character);
        spelling.characters[spelling.count++] =
            size > 1 ? character : (uint32_t)tolower((unsigned char)*text);
        text += size ? size : 1;
    }
    return spelling;
}

static size_t fewer(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* A slip adds, drops or changes a character, or swaps two neighbours. */
static size_t slips_between(const Spelling *first, const Spelling *second)
{
    const uint32_t *a = first->characters;
    const uint32_t *b = second->characters;
    size_t rows[3][LONGEST_COMPARED + 1] = {0};
    for (size_t j = 0; j <= second->count; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= first->count; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= second->count; j++) {
            row[j] = fewer(above[j - 1] + (a[i - 1] != b[j - 1]), fewer(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = fewer(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[first->count % 3][second->count];
}

const char *text_nearest(const char *const *names, const char *text)
{
    const char *nearest = NULL;
    Spelling written = spelling_of(text);
    size_t best = fewer((written.count + 1) / CHARACTERS_PER_SLIP, MOST_SLIPS) + 1;
    for (; *names; names++) {
        Spelling known = spelling_of(*names);
        size_t slips = slips_between(&known, &written);
        if (slips < best) {
            best = slips;
            nearest = *names;
        }
    }
    return nearest;
}

static bool parsed_whole(const char *text, const char *end)
{
    return end != text && end[strspn(end, " \t\r\n")] == '\0';
}

bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (errno || !parsed_whole(text, end) || number < min || number > max)
        return false;
    *value = number;
    return true;
}

bool text_to_real(const char *text, double *value)
{
    char *end = NULL;
    double number = strtod(text, &end);
    if (!parsed_whole(text, end) || !isfinite(number) || strpbrk(text, "xX"))
        return false;
    *value = number;
    return true;
}
