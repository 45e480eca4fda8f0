/* The export that is left behind before a session loses anything. */
#pragma once

#include "persistence/amend/amendment.h"

/* Exports the session of an amendment that would lose something, to a new file in the folder
 * SAVE.exports, and gives its path, or else NULL. `save` is open at `save_path`, within a
 * transaction. It waits for the disk. */
bool export_keep(Database *save, const char *save_path, const Amendment *amendment, Arena *arena,
                 const char **path, Error *error);
