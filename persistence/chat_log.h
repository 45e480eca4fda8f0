/* Deletes the lines of the chat log whose time is up. Each line carries its own end, so this goes
 * on when the log has been switched off, and servers of a fleet need not agree. */
#pragma once

#include <stdint.h>

#include "base/log.h"
#include "persistence/database.h"

enum { CHAT_BATCH_ROWS = 500 };

/* All zeroes is one that is due. */
typedef struct ChatPruner {
    uint64_t next_ns;
} ChatPruner;

/* Deletes one batch, in a transaction of its own, if one is due. `now_ns` is any monotonic clock.
 * `log`, which may be NULL, is told of a failure. */
void chat_prune_if_due(ChatPruner *pruner, Database *database, uint64_t now_ns, const Log *log);
