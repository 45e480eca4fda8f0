/* Gettext's PO files, through libgettextpo. */
#pragma once

#include "server/content/source.h"
#include "server/content/texts/texts.h"

#define PAGE_CONTEXT "page"

typedef struct PoEntry {
    const char *context; /* or NULL */
    const char *source;
    const char *translation; /* "" if it is missing or marked as needing work */
} PoEntry;

typedef struct PoFile {
    LIST(PoEntry) entries; /* without the header and the obsolete ones */
    bool machine_made;
} PoFile;

/* Reports every fault of syntax, and gives no entries if there was one. */
PoFile po_parse(const Source *source, Arena *arena);

/* Writes a template of all the texts. False after an error. */
bool po_write_template(const Texts *texts, const char *project, Origin file);
