/* What a file must pass before it is used as a save. Nothing here changes it. */
#pragma once

#include "persistence/sql.h"

/* Before opening: that the path names a plausible file, or for a writer a place to make one. */
bool check_path(const char *path, bool writes, Error *error);

/* Looks for damage, with a bound on the work so that a large save still starts quickly. */
bool check_integrity(Database *database, Error *error);
