/* One session as a JSON document, as docs/host/saves.md describes it. The ledger passes through a
 * row at a time, so its length costs no memory. */
#pragma once

#include "persistence/amend/amendment.h"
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

/* Writes the session `name` to `path`, for its owner only. On success the file is whole, durable
 * and known to import; it is never left half written. Only an export is ever replaced.
 *
 * Call it within a transaction of database.h, on any thread. It waits for the disk and prints
 * nothing. */
bool export_to_file(Database *database, const char *name, const char *path, Error *error);

/* The folder for exports: `chosen`, or if that is NULL, SAVE.exports beside a file. */
typedef struct ExportPlace {
    const char *save_path, *chosen;
} ExportPlace;

/* Fails if the amendment needs an export, and a save in PostgreSQL has no folder for it. */
bool export_check_place(ExportPlace place, const Amendment *amendment, Error *error);

/* Exports the session of an amendment that would lose something, to a new file, and gives its path,
 * or else NULL. `save` is within a transaction. It waits for the disk. */
bool export_keep(Database *save, ExportPlace place, const Amendment *amendment, Arena *arena,
                 const char **path, Error *error);
