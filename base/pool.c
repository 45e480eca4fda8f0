#include "base/pool.h"

#include <stdatomic.h>

#include "base/memory.h"

typedef struct PoolPart {
    atomic_int holders;
    struct PoolPart *older;
    Arena arena;
} PoolPart;

Arena *pool_arena(Pool *pool)
{
    if (!pool->newest || pool->borrowed) {
        PoolPart *part = NEW(PoolPart);
        part->holders = 1;
        part->older = pool->newest;
        *pool = (Pool){part, false};
    }
    return &pool->newest->arena;
}

Pool pool_share(const Pool *pool)
{
    if (pool->newest)
        pool->newest->holders++;
    return (Pool){pool->newest, true};
}

void pool_release(Pool *pool)
{
    for (PoolPart *part = pool->newest, *older; part && --part->holders == 0; part = older) {
        older = part->older;
        arena_free(&part->arena);
        free(part);
    }
    *pool = (Pool){0};
}
