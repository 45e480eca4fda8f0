/* Cutting a save's line into fields and reading them. Private to this folder. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"

enum {
    BUGFABLES_MAX_LIST = 4096,        /* entries in any one list */
    BUGFABLES_MAX_FIELD_BYTES = 4096, /* of a flagstring or the file name */
};

typedef struct Line {
    const char *text;
    size_t number;
    const char *subject; /* what the line holds, for errors */
    size_t field;        /* how many fields have been read */
    Arena *arena;
    Error *error;
} Line;

typedef struct Fields {
    const char **items;
    size_t count;
} Fields;

/* Sets the error, with the line's place, and returns false. */
bool line_fail(const Line *line, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Cuts `text` at each `separator`, in any letter case. Blank text has no fields. */
bool line_split(const Line *line, const char *text, const char *separator, Fields *fields);

/* The same, where there must be `count` fields, or `older_count` as earlier versions wrote. */
bool line_split_exactly(const Line *line, const char *text, const char *separator, size_t count,
                        size_t older_count, Fields *fields);

/* Each of these reads the line's next field. */
bool field_integer(Line *line, const char *text, int32_t min, int32_t *value);
bool field_real(Line *line, const char *text, double *value);
bool field_boolean(Line *line, const char *text, bool *value);
bool field_text(Line *line, const char *text, const char **value);
