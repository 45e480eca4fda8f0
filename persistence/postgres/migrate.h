/* Brings a PostgreSQL database to this program's version, however many programs start at once. */
#pragma once

#include "persistence/database.h"

/* Refuses a save that is newer. One that is only to be read must be up to date already. */
bool postgres_migrate(Database *database, const DatabaseOptions *options, Error *error);
