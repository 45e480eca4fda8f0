/* Exports as files. */
#pragma once

#include "persistence/database.h"

/* Writes the session `name` to `path`, for its owner only. On success the file is whole, durable
 * and known to import; it is never left half written. Only an export is ever replaced.
 *
 * Call it within a transaction of database.h, on any thread. It waits for the disk and prints
 * nothing. */
bool export_to_file(Database *database, const char *name, const char *path, Error *error);
