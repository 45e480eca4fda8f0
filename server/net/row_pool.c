#include "server/net/row_pool.h"

#include <string.h>

#include "base/memory.h"

enum {
    MAX_SPARE_BYTES = 1024 * 1024,
    CAPACITY_STEP = 16, /* so that a copy still serves when a few more entities wake */
};

static size_t copy_size(size_t capacity)
{
    return sizeof(RowCopy) + capacity * sizeof(EntityRow);
}

static RowCopy *take_spare(RowPool *pool)
{
    RowCopy *copy = pool->spare;
    if (copy) {
        pool->spare = copy->next_spare;
        pool->spare_bytes -= copy_size(copy->capacity);
    }
    return copy;
}

RowCopy *row_pool_copy(RowPool *pool, const EntityRow *rows, size_t count)
{
    RowCopy *copy = take_spare(pool);
    if (!copy || copy->capacity < count) {
        free(copy);
        size_t capacity = (count / CAPACITY_STEP + 1) * CAPACITY_STEP;
        copy = memory_alloc(1, copy_size(capacity));
        copy->capacity = capacity;
    }
    copy->references = 1;
    copy->count = count;
    if (count > 0)
        memcpy(copy->rows, rows, count * sizeof(*rows));
    pool->in_use++;
    return copy;
}

void row_pool_release(RowPool *pool, RowCopy *copy)
{
    if (--copy->references > 0)
        return;
    pool->in_use--;
    size_t size = copy_size(copy->capacity);
    if (pool->spare_bytes + size > MAX_SPARE_BYTES) {
        free(copy);
        return;
    }
    copy->next_spare = pool->spare;
    pool->spare = copy;
    pool->spare_bytes += size;
}

void row_pool_free(RowPool *pool)
{
    while (pool->spare)
        free(take_spare(pool));
}
