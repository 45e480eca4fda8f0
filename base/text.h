/* Building, checking and comparing UTF-8 text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

/* Text under construction. All zeroes is empty; release it with ARRAY_FREE. */
typedef ARRAY(char) TextBuffer;

void text_append(TextBuffer *buffer, const char *text);
void text_append_slice(TextBuffer *buffer, const char *text, size_t length);
void text_append_format(TextBuffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Appends `text` as a quoted JSON string. Invalid UTF-8 becomes U+FFFD. */
void text_append_json(TextBuffer *buffer, const char *text);

/* Appends `text` with control characters and invalid bytes escaped, for logs and terminals. */
void text_append_printable(TextBuffer *buffer, const char *text);

/* A name in single quotes, with a backslash before each quote or backslash in it, so that it cannot
 * pose as the words around it. Far more than a name fits; the rest is cut off. */
typedef struct Quoted {
    char text[256];
} Quoted;
Quoted text_quote(const char *name);

/* The terminated contents, valid until the next append. */
const char *text_of(TextBuffer *buffer);

/* Decodes the character at the start of `length` bytes. Returns its size, or 0 if it is invalid. */
size_t text_decode(const char *text, size_t length, uint32_t *character);

/* Whether `length` bytes are valid UTF-8 without a NUL. */
bool text_is_utf8(const char *text, size_t length);

/* Whether `text` is valid UTF-8 with no control, line-break or direction override characters. */
bool text_is_printable(const char *text);

/* Equality in which NULL equals only NULL. */
bool text_equal(const char *a, const char *b);

/* Whether `text` is exactly these `length` unterminated bytes. */
bool text_equal_slice(const char *text, const char *bytes, size_t length);

/* Equality that ignores ASCII case, underscores, hyphens and spaces: ItemName is item_name. */
bool text_equal_loosely(const char *a, const char *b);

/* The index of the name that loosely equals `text` in a NULL-terminated list, or -1. */
int text_find_loosely(const char *const *names, const char *text);

/* The name that `text` is most likely a misspelling of in a NULL-terminated list, or NULL if none
 * is close: about one slip in four characters, and three at most. */
const char *text_nearest(const char *const *names, const char *text);

/* Parse a whole decimal number, allowing spaces around it. Infinities and NaN are refused. */
bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value);
bool text_to_real(const char *text, double *value);
