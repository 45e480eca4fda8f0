/* Memory for things that never change once written, which copies of their owner can therefore
 * share, even across threads. All zeroes is an empty pool. */
#pragma once

#include "base/arena.h"

typedef struct Pool {
    struct PoolPart *newest;
    bool borrowed; /* `newest` is another pool's to add to */
} Pool;

/* Where to add to the pool. */
Arena *pool_arena(Pool *pool);

/* Another pool, which keeps alive all that this one holds now. */
Pool pool_share(const Pool *pool);
void pool_release(Pool *pool);
