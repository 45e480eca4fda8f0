/* Options from the environment and from a config file, for those that no flag has set.
 *
 * --max-players is SPRINGBERRY_MAX_PLAYERS in the environment, and `max-players = 8` in the file.
 */
#pragma once

#include "base/arena.h"
#include "server/cli/options.h"

/* Each sets the options that are not yet marked in `given`, and marks them. */
bool settings_read_environment(const Option *options, bool *given, Error *error);
bool settings_read_file(const char *path, const Option *options, bool *given, Arena *arena,
                        Error *error);
