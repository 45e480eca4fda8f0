/* Which fields differ, as a mask, for both encoders of snapshots. Private to the wire layer. */
#pragma once

#include <string.h>

#include "protocol/wire/replicated.h"

static inline int64_t delta(const Replicated *field, const void *value, const void *base)
{
    return (int64_t)replicated_get(field, value) - replicated_get(field, base);
}

static inline uint32_t changed(const Replicated *fields, size_t count, const void *value,
                               const void *base)
{
    uint32_t mask = 0;
#pragma GCC unroll 32
    for (size_t i = 0; i < count; i++)
        mask |= (uint32_t)(delta(&fields[i], value, base) != 0) << i;
    return mask;
}

static inline uint32_t row_changed(const EntityRow *row, const EntityRow *base)
{
    if (memcmp(&row->clip, &base->clip, sizeof row->clip) == 0)
        return changed(ROW_FIELDS, COMMON_ROW_FIELDS, row, base);
    return changed(ROW_FIELDS, COUNT_OF(ROW_FIELDS), row, base);
}
