/* The files that teach editors about a world: JSON Schemas, the settings that tell Visual Studio
 * Code of them, and a Tiled project. */
#pragma once

#include "server/content/diagnostics.h"

/* Writes them into a world's folder, or brings them up to date. Only the schemas are replaced; the
 * others keep what the author has put there. False after an error. */
bool editor_files_write(const char *folder, Diagnostics *diagnostics);

/* The same, but after an error it removes the files and folders that it added. */
bool editor_files_write_or_undo(const char *folder, Diagnostics *diagnostics);
