/* Unchanging copies of a view's rows, shared by all who were sent them and then recycled. */
#pragma once

#include "protocol/model/view.h"

typedef struct RowCopy {
    struct RowCopy *next_spare;
    size_t references;
    size_t count, capacity;
    EntityRow rows[];
} RowCopy;

/* All zeroes is an empty pool. */
typedef struct RowPool {
    RowCopy *spare;
    size_t spare_bytes;
    size_t in_use;
} RowPool;

/* A copy with one reference. */
RowCopy *row_pool_copy(RowPool *pool, const EntityRow *rows, size_t count);

static inline RowCopy *row_copy_share(RowCopy *copy)
{
    copy->references++;
    return copy;
}

void row_pool_release(RowPool *pool, RowCopy *copy);

/* Every copy must have been released. */
void row_pool_free(RowPool *pool);
