/* Save records as rows. `session` is a session's id in the file. */
#pragma once

#include "persistence/database.h"
#include "protocol/model/save.h"

/* Replaces the record with the same key. A blank one deletes it. */
bool record_write(Database *database, int64_t session, const SaveRecord *record, Error *error);

/* Reads all of a session's records, in order of type and then key. */
bool records_read(Database *database, int64_t session, Arena *arena, SaveRecords *records,
                  Error *error);
