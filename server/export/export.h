/* One session as a JSON document, as docs/saves.md describes it. Nothing here does any I/O. */
#pragma once

#include "base/file.h"
#include "persistence/tools/transfer.h"
#include "server/content/diagnostics.h"

#define EXPORT_FORMAT "springberry-session"
enum { EXPORT_VERSION = 1, MAX_EXPORT_BYTES = 64 << 20, MAX_EXPORT_ROWS = 200000 };

/* Equal sessions give equal bytes. */
void export_write(TextBuffer *out, const WholeSession *session);

/* Reports every fault to `origin`, with its place, and returns whether there was none. */
bool export_parse(FileBytes bytes, Origin origin, Arena *arena, WholeSession *session);
