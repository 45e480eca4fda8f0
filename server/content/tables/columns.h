/* The columns that the game's tables are known to have. A binary table stores only their hashes. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef enum ColumnType { COLUMN_ANY, COLUMN_INTEGER, COLUMN_FLOAT, COLUMN_TEXT } ColumnType;

typedef struct Column {
    const char *name; /* a known column's own spelling, "[HEX]", or else as it was written */
    uint32_t hash;
    ColumnType type;
    bool recognised; /* it is known, or was given by its hash */
} Column;

uint32_t column_hash(const char *name);

Column column_hashed(uint32_t hash, Arena *arena);

/* `name` is a name in any case and spacing, or a hash as "[HEX]". It may be borrowed. */
Column column_named(const char *name, Arena *arena);

/* For qsort on pointers to columns: known ones in their usual order, then the rest by name. */
int column_compare(const void *first, const void *second);

/* The known name that `name` is most likely a misspelling of, or NULL. */
const char *column_nearest(const char *name);
