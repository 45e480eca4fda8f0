/* The faults found while reading content. Readers report one and go on, to list them all. */
#pragma once

#include <stdio.h>

#include "base/arena.h"
#include "base/name_table.h"
#include "base/text.h"

typedef enum Severity { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
    Severity severity;
    const char *file;
    const char *place; /* such as "entities[3].item" or "line 4, column 2"; may be empty */
    const char *cause;
} Diagnostic;

/* Errors past this many are counted but not kept, and so are warnings. */
enum { MAX_DIAGNOSTICS = 1000 };

/* All zeroes is an empty list. */
typedef struct Diagnostics {
    ARRAY(Diagnostic) list;
    size_t errors, warnings;
    NameTable files;   /* those that have been read; see source.h */
    NameTable allowed; /* the findings that the author means; see findings.h */
    Arena arena;
} Diagnostics;

/* Where something was read, and whom to tell about it. */
typedef struct Origin {
    Diagnostics *diagnostics;
    const char *file;
    const char *place;
} Origin;

/* The same, as a loaded world remembers it. */
typedef struct Written {
    const char *file, *place;
} Written;

static inline Origin origin_at(Diagnostics *diagnostics, Written written)
{
    return (Origin){diagnostics, written.file, written.place};
}

void report_error(Origin origin, const char *format, ...) __attribute__((format(printf, 2, 3)));
void report_warning(Origin origin, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints a line for each: "FILE: PLACE: error: CAUSE", with control characters escaped. */
void diagnostics_print(const Diagnostics *diagnostics, FILE *stream);
void diagnostics_append(TextBuffer *out, const Diagnostics *diagnostics);

void diagnostics_free(Diagnostics *diagnostics);
