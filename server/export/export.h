/* One session as a JSON document, as docs/host/saves.md describes it. The ledger passes through a
 * row at a time, so its length costs no memory. */
#pragma once

#include "persistence/tools/transfer.h"
#include "server/content/diagnostics.h"

#define EXPORT_FORMAT "springberry-session"
#define EXPORT_LEDGER_KEY "ledger"

enum {
    EXPORT_VERSION = 2,
    MAX_EXPORT_STATE_BYTES = 64 << 20, /* of all but the ledger */
    MAX_EXPORT_ENTRY_BYTES = 4 << 20,  /* of one entry of a list */
};

/* Writes nothing unless export_read would accept it. Equal sessions give equal bytes. Errors call
 * the stream `label`. */
bool export_write(FILE *stream, const char *label, const WholeSession *session, Error *error);

typedef struct Imported {
    WholeSession session;
    size_t ledger_rows;
    Arena arena;
} Imported;

/* Reports every fault to `origin`, with its place, and returns whether there was none. Free the
 * result either way. */
bool export_read(FILE *stream, Origin origin, Imported *imported);
void imported_free(Imported *imported);

/* Whether the stream says that it is an export. */
bool export_recognise(FILE *stream);
