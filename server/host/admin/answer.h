/* Answers to an operator, as text or as JSON. Either way, no text in them can reach a terminal as
 * anything but text. */
#pragma once

#include "base/shape.h"
#include "server/content/diagnostics.h"

/* How something went. `faults` may be NULL. */
void answer_outcome(TextBuffer *out, bool json, bool succeeded, const char *message,
                    const Diagnostics *faults);

/* One struct, a field to a line. */
void answer_record(TextBuffer *out, bool json, const Shape *shape, const void *record);

typedef struct Listing {
    const char *name;
    const Shape *shape;
    AnyList rows;
    const char *scope; /* what it covers, if not everything; or NULL */
} Listing;

/* Structs in columns; in JSON, a list under the name. */
void answer_table(TextBuffer *out, bool json, Listing listing);
