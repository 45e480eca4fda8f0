/* Keeps the ledger short. Old rows are folded into one `carried_forward` row for each session,
 * player, kind, item and container, so every sum over those stays as it was. */
#pragma once

#include <stdint.h>

#include "persistence/database.h"

enum { RETENTION_BATCH_ROWS = 256 };

/* Looks at the next batch of rows after the id `*cursor` and folds those from before `cutoff`, in
 * a transaction of its own. `*cursor` starts at 0, and is 0 again after the last or a failure. */
bool retention_step(Database *database, int64_t cutoff, int64_t *cursor, Error *error);
