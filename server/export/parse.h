/* The pieces of an export as structs: each entry of its lists, and the heading that is left. */
#pragma once

#include "server/export/checks.h"
#include "server/export/export.h"

/* Set `origin` and leave the rest zero. Free the checker afterwards. */
typedef struct Parser {
    Origin origin;
    ExportChecker checker;
    size_t state_bytes; /* of the entries so far, but for the ledger's */
} Parser;

/* The ledger, as if it were a list of WHOLE_SESSION_SHAPE. */
extern const Field LEDGER_FIELD;

/* Reads an entry of one of the session's lists into `value`, which is zeroed and of the list's
 * shape. False if it had a fault. */
bool parse_entry(Parser *parser, const Field *list, size_t index, TextBuffer *text, Arena *arena,
                 void *value);

/* Reads an export whose lists are empty. False unless its format and version are known, in which
 * case its entries mean something. */
bool parse_heading(Parser *parser, TextBuffer *text, Arena *arena, WholeSession *session);

/* Whether there is memory for the values of that much JSON. It has to be asked first, since json-c
 * leaves out what it cannot allocate, which would look like a fault of the file. */
bool parse_has_memory(size_t bytes);
